from hashlib import sha256

import pytest
from playwright.sync_api import expect

from tests.web.table.people import finished, play_until


@pytest.fixture(scope="module")
def ended(guest):
    player = guest("Ana")
    game = player.open_game(bots=["easy", "easy"])
    return player, play_until(finished, game, [player]), player.call("GET", f"games/{game}/replay/")


def test_the_replay_steps_through_a_game_with_every_hand_open(visit, ended):
    player, view, replay = ended
    person = visit(f"#/game/{view['id']}", player=player)
    person.follow("Watch the replay")
    person.sees("Deal verified")
    open_cards = person.page.locator(".open-hands").get_by_role("img")
    expect(open_cards).to_have_count(24)

    for _ in range(3):
        person.press("Next step")
    trick = replay["rounds"][0]["tricks"][0]
    person.sees(f"{trick['heads']} heads + {trick['lowest']} = {trick['goats']}")
    expect(open_cards).to_have_count(21)
    person.press("Play")
    expect(open_cards).not_to_have_count(21)

    person.page.get_by_role("slider").press("End")
    person.sees("Round 3 is over")
    expect(person.page.locator(".seats .hearts .seen")).to_have_text(list(map(str, view["result"]["hearts"])))
    expect(person.page.locator(".climb strong")).to_have_text(list(map(str, view["scores"][2]["goats"])))


def another_seed(replay):
    return replay | {"seed": "0" * 64}


def swapped_hands(replay):
    first, *others = replay["rounds"]
    return replay | {"rounds": [first | {"hands": first["hands"][::-1]}, *others]}


def a_card_played_twice(replay):
    *others, last = replay["rounds"]
    return replay | {"rounds": [*others, last | {"tricks": [last["tricks"][1], *last["tricks"][1:]]}]}


def test_a_deal_that_was_changed_is_not_verified(visit, ended):
    player, view, replay = ended
    person = visit("#/rules", player=player)
    answers = [alter(replay) for alter in (another_seed, swapped_hands, a_card_played_twice)]
    person.page.route("**/replay/", lambda route: route.fulfill(json=answers.pop()))
    while answers:
        person.open(f"#/replay/{view['id']}")
        person.sees("Deal doesn’t match")
        person.open("#/rules")
        person.sees("Play eight tricks")


def test_the_seed_must_match_the_commitment_that_this_browser_saw_first(visit, ended):
    player, view, _ = ended
    person = visit("#/rules", player=player)
    person.page.evaluate(
        "seen => localStorage['killbique.commitments'] = JSON.stringify([seen])", [view["id"], "f" * 64]
    )
    person.open(f"#/replay/{view['id']}")
    person.sees("Deal doesn’t match")


def test_our_sha256_agrees_with_pythons_across_block_boundaries(visit):
    texts = ["x" * length for length in range(200)] + ["chèvre 🐐"]
    script = "async (texts) => texts.map((await import('/static/table/js/lib/sha256.js')).sha256)"
    assert visit().page.evaluate(script, texts) == [sha256(text.encode()).hexdigest() for text in texts]
