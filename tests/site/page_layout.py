"""Measuring a page, for the tests that go through many."""

SETTLE = """async () => {
    await document.fonts.ready;
    await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    document.getAnimations().forEach(animation => animation.finish());
}"""
# A link inside a sentence is as big as its words.
TOO_SMALL = """root => [...root.querySelectorAll("a[href], button, input, select, summary")]
    .filter(control => control.checkVisibility({visibilityProperty: true}))
    .filter(control => !control.closest(".answer-box"))
    .filter(control => !control.matches("a") || getComputedStyle(control).display !== "inline"
        || control.closest("p, li, dt, td, div").innerText.trim() === control.innerText.trim())
    .map(control => control.type === "checkbox" && control.closest("label") || control)
    .map(control => [control, control.getBoundingClientRect()])
    .filter(([, {width, height}]) => Math.round(Math.min(width, height)) < 44)
    .map(([control, box]) => `${box.width} by ${box.height}: ${control.outerHTML.slice(0, 150)}`)"""


def unfold(page):
    page.locator("details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    page.evaluate(SETTLE)


def small_controls(area):
    """The links, buttons and fields in `area` that are under 44 pixels either way."""
    return area.evaluate(TOO_SMALL)
