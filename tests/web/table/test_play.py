import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import PHONE, at_turn, play_until

FIRST_CARD, LAST_CARD_OF_ROUND = 4, 27  # turns, with three players


@pytest.fixture
def trio(guest):
    return [guest(name) for name in ("Ana", "Ben", "Chloé")]


@pytest.fixture
def game(trio):
    return trio[0].open_game(*trio[1:])


@pytest.fixture
def visit_frozen(visit):
    """Opens a game with the page's timers stopped, so nothing goes away by itself on a slow machine."""

    def open_game(game, **options):
        person = visit("#/rules", **options)
        person.page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=5))
        person.open(f"#/game/{game}")
        return person

    return open_game


def test_only_free_places_are_offered_and_a_bet_waits_for_its_confirmation(visit, trio, game):
    ana, ben, chloe = trio
    ana.bet(game, 11, 25, edge="left")
    ben.bet(game, 0, 0)
    person = visit(f"#/game/{game}", player=chloe, screen=PHONE)
    expect(person.button("Confirm")).to_be_disabled()
    expect(person.page.get_by_role("radio", name="No trick")).to_be_disabled()

    person.choose("2 rows")
    legal = [bet for bet in chloe.view(game)["you"]["legal_bets"] if bet["hearts"] == 4]
    offered = person.page.locator("option:not([disabled])").all_text_contents()
    assert sorted(offered) == sorted(f"{bet['low']}–{bet['high']}, {bet['edge']}" for bet in legal)

    person.touch_board(0.1, 10 / 16)  # between squares 20 and 21, on the side that Ana holds
    expect(person.button("Confirm 16–25")).to_be_enabled()
    assert chloe.view(game)["seats"][2]["bet"] is None
    person.press("Confirm 16–25")
    person.sees("On 0, aiming for 16–25: 16 to go")
    assert chloe.view(game)["seats"][2]["bet"] == {"edge": "right", "low": 16, "high": 25, "hearts": 4}


def test_a_bet_and_a_card_can_be_played_by_keyboard_and_are_read_out(visit, trio, game):
    ana, ben, chloe = trio
    person = visit(f"#/game/{game}", player=ana)
    expect(person.prompt).to_be_focused()
    for key in ("Tab", "ArrowRight", "ArrowRight", "Tab", "Tab", "Enter"):
        person.page.keyboard.press(key)
    person.sees("aiming for 61+")
    ben.bet(game, 1, 10)
    chloe.move(game)

    expect(person.playable).to_have_count(8)
    second = person.cards()[1]
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        person.page.keyboard.press(key)
    expect(person.hand).to_have_count(7)
    expect(person.prompt).to_be_focused()
    log = person.page.get_by_role("log")
    expect(log).to_contain_text("Ben bets on 1–10 for 4 hearts")
    expect(log).to_contain_text("Your turn: play a card")
    expect(log).to_contain_text(f"Ana plays {second}, ")


def test_a_double_tap_plays_one_card_even_for_who_wins_the_trick_and_leads_again(visit_frozen, trio):
    def hands(game):
        return [player.view(game)["you"]["hand"] for player in trio]

    def deal_where_the_last_seat_can_win():
        game = trio[0].open_game(*trio[1:])
        first, second, last = hands(game)
        return game if last[-1] > max(first[0], second[0]) else None

    game = wait_for(deal_where_the_last_seat_can_win)
    play_until(at_turn(FIRST_CARD + 2), game, trio)
    person = visit_frozen(game, player=trio[2], screen=PHONE)
    expect(person.playable).to_have_count(8)
    person.hand.last.tap()
    person.sees("You take the trick")
    person.page.clock.run_for(300)  # the longest gap that phones still call a double tap
    person.hand.last.tap(force=True)
    person.page.clock.resume()
    expect(person.playable).to_have_count(7)
    assert len(hands(game)[2]) == 7


def test_a_finished_trick_stays_with_its_sum_while_the_next_one_begins(visit_frozen, trio, game):
    play_until(at_turn(FIRST_CARD + 2), game, trio)
    person = visit_frozen(game, player=trio[0])
    cards_on_table = person.page.locator(".seats .card")
    expect(cards_on_table).to_have_count(2)
    trick = play_until(at_turn(FIRST_CARD + 4), game, trio)["round"]["last_trick"]

    expect(person.button("Continue")).to_be_visible()
    person.sees(f"{trick['heads']} heads + {trick['lowest']} = {trick['goats']}")
    expect(cards_on_table).to_have_count(3)
    expect(person.playable).to_have_count(0)
    person.page.clock.run_for(2500)
    expect(cards_on_table).to_have_count(1)


def test_a_round_ends_on_its_last_trick_then_its_scores_and_only_then_the_new_hand(visit_frozen, trio, game):
    play_until(at_turn(LAST_CARD_OF_ROUND), game, trio)
    person = visit_frozen(game, player=trio[0])
    person.sees("Trick 8 of 8")
    score = play_until(at_turn(LAST_CARD_OF_ROUND + 1), game, trio)["scores"][0]

    expect(person.page.locator(".seats .card")).to_have_count(3)
    expect(person.hand).to_have_count(0)
    person.press("Continue")
    results = [f"Bet won: {hearts} hearts" if hearts else "Bet missed" for hearts in score["hearts"]]
    expect(person.page.locator(".slot .unseen")).to_have_text(results)
    expect(person.page.locator(".climb strong")).to_have_text([str(goats) for goats in score["goats"]])
    person.press("Next round")
    person.sees("Round 2 of 3")
    expect(person.hand).to_have_count(8)


def test_the_countdown_follows_the_server_when_the_phone_has_the_wrong_time(visit, trio):
    game = trio[0].open_game(*trio[1:], turn_seconds=600)
    person = visit(player=trio[0])
    person.page.clock.install(time=datetime.now(UTC) + timedelta(hours=3))
    person.open(f"#/game/{game}")
    expect(person.page.get_by_role("timer")).to_have_text(re.compile(r"^(10:0\d|[5-9]:\d\d)$"))


def test_a_turn_that_drags_on_can_be_ended_by_the_others(visit, server, trio, game):
    person = visit(f"#/game/{game}", player=trio[1])
    person.sees("Ana is betting")
    expect(person.button("End their turn")).to_have_count(0)
    server.sql("UPDATE games_game SET turn_started_at = now() - interval '3 min' WHERE id = %s", [game])
    person.page.reload()
    person.press("End their turn")
    person.sees("Your turn to bet")


def test_who_leaves_is_played_by_a_bot_until_they_open_the_game_again(visit, trio, game):
    person = visit(f"#/game/{game}", player=trio[2])
    person.press("Leave the table")
    person.press("Leave")
    person.sees("My games")
    assert trio[0].view(game)["seats"][2]["away"]
    person.follow("Ana, Ben, Chloé")
    wait_for(lambda: not trio[0].view(game)["seats"][2]["away"], "the seat to be taken back")


def test_a_move_whose_answer_is_lost_is_sent_again_and_counts_once(visit, trio, game):
    play_until(at_turn(FIRST_CARD), game, trio)
    person = visit(f"#/game/{game}", player=trio[0])

    def lose_the_answer(route):
        trio[0].call("POST", f"games/{game}/plays/", **route.request.post_data_json)
        route.abort()

    person.page.route("**/plays/", lose_the_answer, times=1)
    with person.expecting("ERR_FAILED"), person.page.expect_response("**/plays/") as second_try:
        person.playable.first.click()
    assert second_try.value.status == 200
    expect(person.hand).to_have_count(7)
    expect(person.page.get_by_role("alert")).to_be_empty()


def test_a_stream_that_goes_silent_is_opened_again_where_it_stopped(visit_frozen, trio, game):
    person = visit_frozen(game, player=trio[1])
    person.sees("Ana is betting")
    seen = trio[1].view(game)["version"]
    person.page.clock.fast_forward("10:00")  # as a phone asleep in a pocket
    expect(person.reconnecting).to_be_visible()
    trio[0].bet(game, 1, 10)
    with person.page.expect_request(re.compile(f"stream/.*after={seen}$")):
        person.page.clock.resume()
    person.sees("Your turn to bet")
    expect(person.reconnecting).to_have_count(0)
    expect(person.page.get_by_role("log")).to_contain_text("Ana bets on 1–10")
