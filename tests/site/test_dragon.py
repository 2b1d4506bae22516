"""The fight on the front page, played with a die whose rolls are fixed in advance."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


@pytest.fixture
def game(visit):
    return visit("chapters/index.html", phone=True).locator("#dragon-fight")


def load_die(game, faces):
    game.page.evaluate("faces => { Math.random = () => (faces.shift() - 0.5) / 20; }", faces)


def hit_points(game):
    return game.get_by_role("progressbar").evaluate("bar => bar.value")


def test_each_face_does_what_the_rules_say(game):
    load_die(game, [2, 19, 20, 1, 7])
    for left, news in [
        (248, "2 damage"),
        (229, "19 damage"),
        (229, "glances off"),
        (229, "You die"),
        (243, "Roll 1: 7 damage"),
    ]:
        game.get_by_role("button", name="Roll the d20").tap()
        expect(game.get_by_role("status")).to_contain_text(news)
        assert hit_points(game) == left
    expect(game.get_by_role("status")).to_contain_text("0 wins in 1 fight ")


def test_whole_fights_are_tallied(game):
    exactly, one_short, too_much = [10] * 25, [10] * 24 + [9, 1], [19] * 14
    load_die(game, exactly + one_short + too_much)
    for left, tally in [
        (0, "1 win in 1 fight "),
        (1, "1 win in 2"),
        (0, "2 wins in 3 fights (67%)"),
    ]:
        game.get_by_role("button", name="Fight to the end").press("Enter")
        expect(game.get_by_role("status")).to_contain_text(tally)
        assert hit_points(game) == left


def test_the_buttons_stay_under_the_finger(game):
    load_die(game, [20, 19, *[18] * 13, 1])
    button = game.get_by_role("button", name="Roll the d20")
    button.scroll_into_view_if_needed()
    place = button.bounding_box()
    for _ in range(16):
        button.press("Space")
        assert button.bounding_box() == place


def test_it_is_left_out_of_print(game):
    expect(game).to_be_visible()
    game.page.emulate_media(media="print")
    expect(game).to_be_hidden()
