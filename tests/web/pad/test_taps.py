"""Double taps on a small phone, where the next screen's buttons come up under the finger."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import IS_FIREFOX

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(IS_FIREFOX, reason="The touches are sent by Chromium's own protocol."),
]


@pytest.fixture
def phone(scan):
    phone = scan("/pad/")
    phone.page.set_viewport_size({"width": 375, "height": 553})
    for number, name in enumerate(("Ana", "Bo", "Cy"), 1):
        phone.page.get_by_label(f"Player {number}").fill(name)
    phone.double_tap("Start")
    return phone


def test_a_total_goes_to_one_player_and_a_finished_game_is_erased_only_when_asked(phone):
    phone.double_tap(9)
    assert [box.input_value() for box in phone.page.locator(".totals input").all()] == ["9", "", ""]
    phone.tap(9, 4)
    phone.double_tap("Finish the game")
    expect(phone.page.get_by_role("button", name="Correct")).to_be_visible()
    phone.shows_totals(9, 9, 4)

    phone.double_tap("New game")
    phone.says("Erase these scores")
    phone.tap("Cancel")
    phone.shows_totals(9, 9, 4)
    phone.tap("New game", "New game")
    expect(phone.page.get_by_label("Player 1")).to_have_value("Ana")


def test_a_round_s_hearts_stay_chosen_and_no_round_is_skipped(phone):
    phone.tap("Hearts by round", "Ana")
    phone.double_tap(3)
    phone.says("Ana3 ♥ in all")
    phone.double_tap("Next round")
    phone.says("Round 2: Bo starts")
    expect(phone.page.locator(".player [aria-pressed=true]")).to_have_count(0)
