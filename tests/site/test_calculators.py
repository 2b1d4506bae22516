"""The calculators as a reader uses them: typing, mistyping and sharing."""

import re

import pytest
from bs4 import BeautifulSoup
from calculator_forms import PAGE, ask, assert_answered
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.chapter("calculators")]

HOMES = {
    "dragon": "04-recursion",
    "odds": "01-distributions",
    "fight": "14-your-own-fight",
    "luck": "11-clopper-pearson",
    "fair": "12-is-my-die-fair",
}
CLEAN = {
    "dragon": dict(hp="2500", sides="12", kill="1 2 3", miss="12"),
    "odds": dict(dice="4d6kh3-1", other="", least="-2"),
    "fight": {"bonus": "7", "damage": "1d8+4", "foe-ac": "16", "foe-hp": "52", "roll": "normal"},
    "luck": dict(hits="640", attacks="1000", chance="0.65"),
    "fair": dict(sides="4", counts="10 0 12 9"),
}
SAME = {
    ("dragon", "hp"): ["2,500", "2 500", "2\u202f500", "2'500", " 2500 ", "２５００", "2500.0"],
    ("dragon", "sides"): ["d12", "D12", "1d12", "W12"],
    ("dragon", "kill"): ["1-3", "1–3", "1 to 3", "1,2,3", "1, 2 and 3", "1, 2, or 3", "3 1 2 2"],
    ("dragon", "miss"): ["top", "Top ", "highest", "12-top"],
    ("odds", "dice"): ["4D6KH3 − 1", "4d6k3-1", "4d6dl1 + -1", "4W6d1-1", "-1 + 4 d6 kh3"],
    ("odds", "least"): ["−2", "- 2"],
    ("fight", "bonus"): ["+7", "+ 7"],
    ("fight", "damage"): ["d8 + 4", "1D8+4", "4+1d8", "1d8\u00a0+\u00a04"],
    ("luck", "chance"): ["65%", "65 %", "0,65", ".65", "13/20", "13 in 20", "65 percent", "0.650"],
    ("fair", "counts"): ["10,0,12,9", "[10, 0, 12, 9]", "10\t0\t12\t9", "10; 0; 12; 9"],
}
REFUSED = {
    ("dragon", "hp"): {"": "whole", "0": "from 1", "2.5": "whole", "2.500": "thousands"}
    | {"2,50": "whole", "1e9": "whole", "5²": "whole", "1000001": "notebook", "9" * 9999: "600"},
    ("dragon", "sides"): {"1": "from 2", "2d6": "whole", "1001": "notebook"},
    ("dragon", "kill"): {"13": "no 13", "0": "no 0", "odd": "List", "1-9999999999": "no 9999"},
    ("dragon", "miss"): {"3": "both", "<5": "List", "top 2": "11-top"},
    ("odds", "dice"): dict.fromkeys(
        ["d6!", "2d6ro1", "2*d6", "d6/2", "8d6 d4", "1d8 2", "2d6²", "d66", "(d6)"]
        + ["101d6", "d5001", "99999999d6", "40d100kh20", "4d6kh3dl1", "<img src=x onerror=a()>"]
        + ["6x4d6kh3", "6 × 4d6kh3", "2d6!=6", "4d6 [drop lowest]", "2d6+3 # reroll 1s"],
        "notebook",
    )
    | {
        "": "Give some",
        "2d6+": "after it",
        "2-12": "range",
        "1-8+2": "range",
        "d20 advantage": "2d20kh",
        "10 (2d6 + 3)": "inside the brackets",
        "d00": "d100",
        "2d6kh3": "keep 3 of 2",
        "d0": "from 1",
    },
    ("fight", "damage"): {"0": "never", "d4-9": "never", "d20-38": "over 2,000 rounds"},
    ("fight", "foe-hp"): {"2001": "notebook", "59 (7d10 + 21)": "alone", "hp 59": "alone"},
    ("fight", "roll"): {"lucky": "Choose"},
    ("luck", "hits"): {"1001": "to 1,000", "-1": "from 0"},
    ("luck", "chance"): {"65": "write 65%", "50/50": "write 50%", "1/1,296": "thousands"}
    | dict.fromkeys(["0", "100%", "3/2", "1/0", "-0.5", "13:7", "11+"], "between 0 and 1"),
    ("fair", "counts"): {"1 2 3": "needs 4", "1 2 3 x": "not a count", "1,200 900 950": "thousands"}
    | {"0.2 0.3 0.2 0.3": "not a count", "1 1 1 1000000": "million"},
}


@pytest.fixture(scope="module")
def shared_page(open_page):
    with open_page(PAGE, phone=True) as page:
        yield page
        assert page.problems == []


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.chapter(stem)) for name, stem in HOMES.items()]
)
def test_each_form_also_works_in_its_chapter(visit, name):
    page = visit(f"chapters/{HOMES[name]}.html")
    assert_answered(*ask(page, name, [CLEAN[name]]))


@pytest.mark.chapter(*HOMES.values())
def test_a_form_that_is_asked_too_much_links_to_a_notebook_that_exists(site):
    page = BeautifulSoup((site / PAGE).read_bytes(), "html.parser")
    links = [note.find("a") for note in page.select(".calculator template")]
    assert len(links) == len(page.select("form.calculator")) == len(HOMES)
    for link in links:
        app, notebook = link["href"].split("?path=")
        assert (site / "chapters" / app).is_file() and (site / "lite/files" / notebook).is_file()


@pytest.mark.parametrize(("name", "field"), SAME)
def test_other_ways_of_typing_give_the_same_answer(shared_page, name, field):
    cases = [CLEAN[name], *({field: text} for text in SAME[name, field])]
    clean, *others = ask(shared_page, name, cases)
    assert_answered(clean)
    assert [other.values for other in others] == [pytest.approx(clean.values)] * len(others)


@pytest.mark.chapter(*HOMES.values())
@pytest.mark.parametrize(("name", "field"), REFUSED)
def test_bad_input_gets_a_message_beside_its_field_and_no_answer(shared_page, name, field):
    for text, reason in REFUSED[name, field].items():
        _, bad, mended = ask(shared_page, name, [CLEAN[name], {field: text}, CLEAN[name]])
        assert list(bad.refused) == [field] and reason in bad.refused[field], text
        assert (bad.figures, bad.python, bad.drawn, bad.table) == ([], "", "", [])
        assert_answered(mended)


def test_a_player_types_in_a_fight_and_shares_it(visit):
    page = visit(PAGE, phone=True)
    page.get_by_label("Hit points", exact=True).fill("100")
    form = page.get_by_role("form", name="A fight")
    for label, text in [
        ("Your bonus to hit", "+7"),
        ("Your damage", "1d8+4"),
        ("Foe's armour class", "16"),
        ("Foe's hit points", "52"),
    ]:
        form.get_by_label(label).fill(text)
    expect(form).to_contain_text("You hit with chance 60%, and need 10.58 rounds")
    form.get_by_label("Your d20").select_option("advantage")
    expect(form).to_contain_text("You hit with chance 84%")
    form.get_by_label("The foe hits back").tap()
    form.get_by_label("Your hit points").fill("30")
    form.get_by_label("Your hit points").press("Enter")
    expect(form).to_contain_text("You win the duel")
    answer = form.locator(".words").inner_text()

    page.reload()
    expect(form.locator(".words")).to_have_text(answer, use_inner_text=True)
    expect(page.get_by_label("Hit points", exact=True)).to_have_value("100")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    form.get_by_role("button", name="Copy a link").tap()
    expect(form).to_contain_text("Copied.")
    link = page.evaluate("navigator.clipboard.readText()")
    assert "dragon" not in link
    friend = visit(link[link.index(PAGE) :]).get_by_role("form", name="A fight")
    expect(friend.locator(".words")).to_have_text(answer, use_inner_text=True)
    expect(friend).to_be_in_viewport()


def test_text_from_the_address_stays_text(visit):
    page = visit(f"{PAGE}?odds.dice=<b>bold</b>")
    expect(page.locator("#odds-dice-refusal")).to_contain_text("<b>bold</b>")


def test_a_refusal_moves_no_field_in_its_row(visit):
    page = visit(PAGE, phone=True)
    first, second = (page.locator(f"#dragon-{name}") for name in ("hp", "sides"))
    first.fill("many")
    assert first.bounding_box()["y"] == second.bounding_box()["y"]
    expect(first).to_have_accessible_description(re.compile("whole number"))


def test_no_label_of_a_chart_is_cut_off_or_overlaps_on_a_phone(shared_page):
    faults = """svgs => svgs.flatMap((svg) => {
        const edge = svg.getBoundingClientRect();
        const labels = [...svg.querySelectorAll("text")].map(x => [x, x.getBoundingClientRect()]);
        const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
            && a.top < b.bottom && b.top < a.bottom;
        return labels
            .filter(([, a]) => a.left < edge.left - 1 || a.right > edge.right + 1
                || labels.some(([, b]) => meet(a, b)))
            .map(([label]) => label.textContent);
    })"""
    for name, case in [
        ("dragon", dict(hp="1000000")),
        ("dragon", dict(hp="1")),
        ("odds", dict(dice="d1000-999999", other="5d1000")),
        ("odds", dict(dice="3")),
        ("luck", dict(hits="0", attacks="1000000")),
        ("luck", dict(hits="0", attacks="1000000", chance="0.000001")),
        ("fair", dict(sides="2", counts="600000 400000")),
    ]:
        assert_answered(*ask(shared_page, name, [CLEAN[name] | case]))
        assert shared_page.locator(".charts figure > svg").evaluate_all(faults) == [], case


def test_with_no_script_a_form_says_what_it_needs(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto((site / PAGE).as_uri())
        expect(page.locator("#dragon-calculator .waiting")).to_be_visible()
        expect(page.locator("#dragon-hp")).to_be_hidden()
