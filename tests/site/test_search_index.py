"""What goes into the search index, and what stays out."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from publishing import contents
from publishing.search import maths, passages


def collect(html):
    return passages.collect(BeautifulSoup(f"<article>{html}</article>", "html.parser").article)


def texts(html):
    return [passage.text for section in collect(html) for passage in section.passages]


@pytest.fixture(scope="module")
def index(site):
    return json.loads((site / "search-index.json").read_bytes())


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\(T \le 0\)", "T ≤ 0"),
        (r"\[\frac{n + 1}{2} \approx \tfrac12 \sigma^2.\]", "(n + 1)/2 ≈ 1/2 σ²."),
        (r"\sqrt{np(1 - p)}", "√(np(1 − p))"),
        (r"\frac{1}{2g}", "1/(2g)"),
        (r"\frac{P(A \text{ and } B)}{P(B)}", "P(A and B)/P(B)"),
        (r"\binom{n}{k} p^k (1-p)^{n-k}", "C(n, k) pᵏ (1−p)ⁿ⁻ᵏ"),
        (r"e^{\theta X} + p_\text{low} + p_*", "e^(θ X) + p[low] + p*"),
        (r"\begin{aligned} a &= 1 \\ &= b \\ c &= 2 \end{aligned}", "a = 1 = b; c = 2"),
        (r"\log x \text{ one-sided}", "log x one-sided"),
        (r"x^", "x"),
    ],
)
def test_a_formula_becomes_text(tex, text):
    assert maths.plain(tex) == text


@pytest.mark.parametrize(
    "hidden",
    [
        "<details><summary>Hint</summary><p>No</p></details>",
        '<div class="solution"><p>No</p></div>',
        '<form class="answer-box"><p>No</p></form>',
        '<div class="calculator"><h2>No</h2></div>',
        "<p><!-- No --><script>No</script></p>",
    ],
)
def test_folds_and_forms_are_left_out(hidden):
    assert texts(f"<h1>Title</h1>{hidden}<p>Yes</p>") == ["Title", "Yes"]


def test_a_passage_keeps_its_id_when_others_are_added():
    (before,) = collect("<h1>Title</h1><p>Same</p><p>Same</p>")
    (after,) = collect("<h1>Title</h1><p>New</p><p>Same</p><p>Same</p>")
    assert after.passages[2:] == before.passages[1:]
    assert len({passage.id for passage in after.passages}) == 4


def test_the_index_holds_the_listed_pages_and_no_others(index):
    listed = [f"chapters/{page.stem}.html" for page in contents.read().pages]
    assert [page["address"] for page in index] == listed


def test_every_passage_is_on_its_page_unfolded_and_free_of_tex(site, index):
    for page in index:
        soup = BeautifulSoup((site / page["address"]).read_bytes(), "html.parser")
        tags = {tag["id"]: tag for tag in soup.find_all(id=True)}
        for passage in (passage for section in page["sections"] for passage in section["passages"]):
            assert not tags[passage["id"]].find_parent(["details", "form"])
            if passage["kind"] != "code":
                assert not re.search(r"\\[a-zA-Z(\[]|[_^]\{", passage["text"])


def test_nothing_is_left_of_the_search_that_comes_with_sphinx(site):
    old = re.compile("searchindex|searchtools|language_data|sphinx_highlight")
    assert [
        path for path in [*site.iterdir(), *site.glob("_static/*")] if old.match(path.name)
    ] == []
