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
    load_die(game, [2, 19, 20, 1])
    for left, news in [
        (248, "2 damage"),
        (229, "19 damage"),
        (229, "glances off"),
        (229, "You die"),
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
        game.get_by_role("button", name="New dragon").press("Enter")


@pytest.mark.parametrize(
    ("name", "faces", "ending"),
    [("Roll the d20", [5, 1], "You die"), ("Fight to the end", [19] * 14, "You win in 14")],
)
def test_the_ending_outlasts_taps_until_a_new_dragon_is_asked_for(game, name, faces, ending):
    load_die(game, [*faces, 7])
    button, status = game.get_by_role("button", name=name), game.get_by_role("status")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for _ in range(len(faces) + 3):
        game.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert ending in status.inner_text()
    expect(button).to_be_disabled()

    game.get_by_role("button", name="New dragon").tap()
    assert hit_points(game) == 250
    game.get_by_role("button", name="Roll the d20").tap()
    expect(status).to_contain_text("Roll 1: 7 damage")
    expect(status).to_contain_text("in 1 fight ")


def test_a_held_key_stops_at_the_ending_and_the_focus_is_never_lost(game):
    load_die(game, [5, 1, 7, 7, 7])
    roll, keyboard = game.get_by_role("button", name="Roll the d20"), game.page.keyboard
    roll.focus()
    for _ in range(5):
        keyboard.down("Enter")
    keyboard.up("Enter")
    assert "A 1 on roll 2" in game.get_by_role("status").inner_text()
    expect(roll).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        keyboard.press(key)
    assert hit_points(game) == 250
    expect(roll).to_be_focused()


def test_a_fight_cannot_be_left_out_of_the_tally_by_running_away(game):
    load_die(game, [5])
    game.get_by_role("button", name="Roll the d20").tap()
    game.get_by_role("button", name="New dragon").tap(force=True)
    assert hit_points(game) == 245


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
