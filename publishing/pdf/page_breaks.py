"""Keep a chapter's last few lines from being stranded on a page of their own.

A chapter's ending is its last 80 mm or so, about a third of a page. Where a draft has split an
ending between two pages, all of it moves to the second. That adds no page and removes none, so the
draft's page numbers stay right. `break-before: avoid` would need no draft, but Chromium does not
always heed it, and least of all near a table.
"""

from playwright.sync_api import Page

# Gives the id of the block that starts each ending, and of the chapter after it.
MARK = """() => {
    const mm = 96 / 25.4;
    const style = box => getComputedStyle(box);
    // The blocks, at any depth, before which the style sheets let a page break.
    const breaksIn = box => style(box).breakInside === "avoid" ? [] : [...box.children]
        .filter(child => child.offsetHeight && !style(child).display.startsWith("inline"))
        .flatMap((block, index, blocks) => {
            const allowed = index > 0 && style(blocks[index - 1]).breakAfter !== "avoid"
                && style(block).breakBefore !== "avoid";
            return allowed ? [block, ...breaksIn(block)] : breaksIn(block);
        });
    const endings = [...document.querySelectorAll("nav, .chapter")].flatMap((chapter, index) => {
        const {bottom} = chapter.getBoundingClientRect();
        const rest = block => (bottom - block.getBoundingClientRect().top) / mm;
        const start = breaksIn(chapter).findLast(block => rest(block) >= 80);
        // A much longer ending might not fit on one page.
        if (!start || rest(start) > 200) return [];
        return [[start.id ||= `ending-${index}`, chapter.nextElementSibling?.id ?? null]];
    });
    // A PDF records the page of an id only if something links to it.
    for (const [id] of endings) {
        document.body.insertAdjacentHTML("beforeend", `<a hidden href="#${id}"></a>`);
    }
    return endings;
}"""
START_PAGES_AT = """ids => ids.forEach(id => {
    document.getElementById(id).style.breakBefore = "page";
})"""


def mark(page: Page) -> dict[str, str | None]:
    """Before the draft: map each ending's id to the next chapter's, or to None for the last."""
    return dict(page.evaluate(MARK))


def rejoin(page: Page, endings: dict[str, str | None], numbers: dict[str, int], total: int) -> None:
    """Mend the endings that a draft of `total` pages split. `numbers` has each id's page in it."""
    split = [
        ending
        for ending, following in endings.items()
        if numbers[ending] < (numbers[following] - 1 if following else total)
    ]
    page.evaluate(START_PAGES_AT, split)
