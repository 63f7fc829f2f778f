"""The guided game, a hint and the review, as a player meets them."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.table.people import PHONE, at_turn, finished, play_until
from tests.web.table.test_screens import Tour, axe_installed  # noqa: F401 - a fixture

BOTS = {"bots": ["easy", "easy"]}
# A page asks for a turn's hint only once, so other figures are given straight to the module that it loaded.
REASON_FOR_BET = """async (option) => {
    const { name } = performance.getEntriesByType("resource").find(({ name }) => /coach.reasons/.test(name));
    return (await import(name)).reasonForBet(option, option);
}"""


def test_a_first_visit_offers_a_guide_that_tells_each_rule_when_it_matters(visit):
    newcomer = visit(screen=PHONE)
    tip, table = newcomer.page.locator(".bubble"), newcomer.page.locator(".table")
    newcomer.follow("Learn with a guided game")
    newcomer.fill("Your name", "Nina")
    newcomer.page.keyboard.press("Enter")
    expect(tip).to_contain_text("These are your 8 cards")
    newcomer.press("Got it")
    expect(table).to_have_attribute("data-pointing", "board")
    newcomer.touch_board(0.2, 0.88)
    expect(tip).to_contain_text(re.compile(r"This tile pays \d hearts"))
    newcomer.page.locator(".picker .primary").click()
    expect(tip).to_contain_text("Play any card")
    newcomer.playable.first.click()
    expect(tip).to_contain_text("took that trick")
    total, heads, lowest = map(int, re.findall(r"\d+", tip.inner_text())[1:])
    assert total == heads + lowest
    expect(newcomer.page.locator(".sum b")).to_contain_text(f"= {total}")
    newcomer.page.reload()
    newcomer.press("Stop the guide")
    expect(tip).to_have_count(0)
    newcomer.open("#/")
    expect(newcomer.page.get_by_role("link", name="Learn with a guided game")).to_have_count(0)


def test_a_hint_shades_the_board_then_marks_the_cards_and_goes_with_its_turn(visit, guest):
    ana = guest("Ana")
    game = ana.open_game(**BOTS)
    tour = Tour(visit, ana)
    tour.open(f"#/game/{game}")
    tour.click(".ask")
    tour.inspect("hint-bet", showing=".shade")
    player, best = tour.people["desktop"], ana.call("GET", f"games/{game}/hint/")["options"][0]
    player.sees(f"% chance of {best['pays']} hearts")
    player.page.locator(".picker .primary").click()
    assert play_until(at_turn(4), game, [ana])["seats"][0]["bet"]["low"] == best["move"]["low"]
    for person in tour.people.values():
        expect(person.playable).to_have_count(8)
        expect(person.page.locator(".bubble")).to_have_count(0)
    tour.click(".ask")
    tour.inspect("hint-card", showing=".chance")
    card = ana.call("GET", f"games/{game}/hint/")["options"][0]["move"]["card"]
    player.sees(f"the {card}")
    player.page.locator(".held:has([data-best])").click()
    expect(player.hand).to_have_count(7)
    assert card not in player.cards()
    expect(player.page.locator(".chance")).to_have_count(0)
    assert tour.faults == []


def test_a_hint_is_told_in_tens_and_promises_nothing_even_when_every_deal_agreed(visit, guest):
    ana = guest("Ana")
    game = ana.open_game(**BOTS)
    player = visit(f"#/game/{game}", player=ana, screen=PHONE)

    def ask(turn, made, *lost):
        sure = {"chance": 1, "hearts": 3, "pays": 3, "short": 0, "over": 0, "takes_trick": 1}
        hopeless = sure | {"chance": 0, "hearts": 0, "short": 1, "takes_trick": 0}
        hint = {
            "turn": turn,
            "options": [sure | {"move": made}, *(hopeless | {"move": each} for each in lost)],
        }
        if len(lost) > 1:
            hint["options"][1] |= {"chance": 0.67, "hearts": 2.01, "short": 0.33}
        player.page.route("**/hint/", lambda route: route.fulfill(json=hint))
        player.press("Hint")

    ask(1, {"edge": "left", "low": 61, "high": None})
    player.sees("61+: over 95% chance of 3 hearts. No bet earns more")
    player.page.locator(".picker .primary").click()
    expect(player.playable).to_have_count(8)
    low, *_, middle, high = sorted(player.cards())
    ask(4, {"card": high}, {"card": middle}, {"card": low})
    player.sees("your bet’s chance is then over 95%.")
    player.sees(f"With the {low}, you fall short over 95% of the time.")
    assert sorted(player.page.locator(".chance").all_inner_texts()) == ["70%", "<5%", ">95%"]
    first, second = (player.hand.nth(place).bounding_box()["x"] for place in (0, 1))
    assert player.page.locator(".chance[data-best]").bounding_box()["width"] <= second - first


@pytest.mark.parametrize(
    ("locale", "button", "sentence", "words"),
    [
        ("en", "Hint", "61+: {} {}% chance of 5 hearts.", ("under", "about", "over")),
        ("fr", "Conseil", "61+ : {} {} % de chances de gagner 5 cœurs.", ("moins de", "environ", "plus de")),
    ],
)
def test_a_chance_is_put_into_words_by_tens(visit, guest, locale, button, sentence, words):
    ana, (under, about, over) = guest("Ana"), words
    player = visit(f"#/game/{ana.open_game(**BOTS)}", player=ana, screen=PHONE, locale=locale)
    bet = {"edge": "top", "low": 61, "high": None}
    option = {"move": bet, "chance": 0.67, "hearts": 3.35, "pays": 5, "short": 0.33, "over": 0}
    player.page.route("**/hint/", lambda route: route.fulfill(json={"turn": 1, "options": [option]}))
    player.press(button)
    player.sees_at_once(sentence.format(about, 70), f"chance-{locale}")
    for chance, *told in ((0.049, under, 5), (0.05, about, 10), (0.949, about, 90), (0.95, over, 95)):
        reason = player.page.evaluate(REASON_FOR_BET, option | {"chance": chance})
        assert " ".join(reason.split()).startswith(sentence.format(*told))


@pytest.mark.parametrize("hints", [False, True])
def test_with_another_person_a_hint_is_offered_only_if_the_table_was_opened_so(visit, guest, hints):
    ana = guest("Ana")
    game = ana.open_game(guest("Bob"), bots=["easy"], hints=hints)
    player = visit(f"#/game/{game}", player=ana)
    player.sees("Your turn")
    expect(player.button("Hint")).to_have_count(int(hints))


def test_the_review_leads_to_the_replay_at_the_choice_that_cost_most(visit, guest):
    ana = guest("Ana")
    game = ana.open_game(**BOTS)
    play_until(finished, game, [ana])
    tour = Tour(visit, ana)
    tour.open(f"#/game/{game}")
    player = tour.people["desktop"]
    tour.people["phone"].press("Analyser ma partie")
    player.press("Review my game")
    tour.inspect("review", showing=".review .hint")
    review = ana.call("GET", f"games/{game}/review/")
    expect(player.page.locator(".review li")).to_have_count(len(review["lessons"]))
    # Blind play nearly always leaves a lesson, but the replay can open at any choice.
    choice = next(each for each in review["decisions"] if "card" in each["played"]["move"])
    for link, turn in zip(player.page.locator(".review a").all(), review["lessons"], strict=True):
        expect(link).to_have_attribute("href", f"#/replay/{game}_{turn}")
    tour.open(f"#/replay/{game}_{choice['turn']}")
    tour.inspect("lesson", showing=".bubble")
    player.sees(f"You played the {choice['played']['move']['card']} (")
    player.sees("Trick 1")
    player.page.go_back()
    player.sees("judges your choices")
    assert tour.faults == []
