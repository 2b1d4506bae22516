"""Print a notebook with a checksum in place of each picture, as git's `textconv` for diffs.

This needs only the standard library, and reads no JSON, so a half-merged notebook does no harm.
"""

import re
import sys
from hashlib import sha256
from pathlib import Path

# A figure's output, or a picture inside HTML, as in a slider. Some editors wrap the base64.
PICTURE = re.compile(
    rb'("image/(?:png|jpeg|gif)": ?"|;base64,)([A-Za-z0-9+/=]{40,}(?:\\n[A-Za-z0-9+/=]*)*)'
)


def hide_pictures(notebook: bytes) -> bytes:
    def checksum(found: re.Match[bytes]) -> bytes:
        payload = found[2].replace(rb"\n", b"")
        return found[1] + f"[picture {sha256(payload).hexdigest()[:8]}]".encode()

    return PICTURE.sub(checksum, notebook)


if __name__ == "__main__":
    sys.stdout.buffer.write(hide_pictures(Path(sys.argv[1]).read_bytes()))
