"""Print the whole book as a PDF: `make pdf`."""

import sys
import tempfile
from pathlib import Path

from publishing import ROOT, chromium
from publishing.pdf.printing import lay_out, print_book
from publishing.site.build import build

OUTPUT = ROOT / "_build" / "pdf" / "probability-with-dice.pdf"


def main() -> None:
    executable = chromium.find() or sys.exit(chromium.MISSING)
    with tempfile.TemporaryDirectory() as scratch:
        site = build(Path(scratch))
        with chromium.launch(executable) as browser, lay_out(browser, site) as page:
            printed = print_book(page)
    OUTPUT.parent.mkdir(parents=True, exist_ok=True)
    OUTPUT.write_bytes(printed)
    print(f"Wrote {OUTPUT.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
