"""At 360 by 560, in French, nothing that a player needs is off the screen or covered."""

from playwright.sync_api import expect

from tests.web.table.people import SMALL_PHONE, at_turn, play_until

SECURE_HOST = "127.0.0.1"
# The headless shell refuses notifications without being asked.
NOT_YET_ASKED = "Object.defineProperty(Notification, 'permission', { value: 'default' }).permission"
OVERLAP = """(selectors) => {
    const [a, b] = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}"""


def overlap(person, *selectors):
    return person.page.evaluate(OVERLAP, selectors)


def test_the_hand_shows_while_betting_and_the_offer_of_notifications_covers_nothing(visit, guest):
    ana, ben = guest("Marie-Antoinette"), guest("Ben")
    game = ana.open_game(ben, bots=["easy"] * 4, turn_seconds=86400)
    person = visit("#/rules", player=ana, screen=SMALL_PHONE, host=SECURE_HOST, locale="fr")
    person.page.evaluate(NOT_YET_ASKED)
    person.open(f"#/game/{game}")
    person.touch_board(0.2, 0.5)
    person.sees_at_once("Valider", "bet")
    expect(person.hand.last).to_be_in_viewport(ratio=1)
    person.page.locator(".picker .primary").click()
    person.sees_at_once("Me prévenir", "notify")
    play_until(lambda view: at_turn(13)(view) and view["turn"]["seat"] == 0, game, [ana, ben])
    expect(person.playable).to_have_count(7)
    person.sees_at_once("À vous", "play")
    assert not overlap(person, ".notice", ".board")
    expect(person.hand.last).to_be_in_viewport(ratio=1)

    play_until(at_turn(55), game, [ana, ben])
    person.sees("Manche suivante")
    person.press("Feuille de score")
    person.sees("Par manche")
    assert (
        person.page.locator(".sheet thead th").last.evaluate("cell => getComputedStyle(cell).clipPath")
        != "none"
    )
    assert "Total" in person.page.locator(".total").first.evaluate(
        "cell => getComputedStyle(cell, '::before').content"
    )


def test_the_guide_leaves_the_goats_in_sight_and_keeps_the_trick_that_it_explains(visit, guest):
    ana = guest("Ana")
    game = ana.open_game(bots=["easy"] * 2)
    person = visit("#/rules", player=ana, screen=SMALL_PHONE, locale="fr")
    person.page.evaluate("game => localStorage['killbique.guide'] = JSON.stringify({game, seen: []})", game)
    person.page.reload()
    person.open(f"#/game/{game}")
    person.sees_at_once("Voici vos 8 cartes", "tip-hand")
    person.press("Compris")
    person.sees_at_once("Touchez le plateau", "tip-bet")
    ana.move(game)
    play_until(at_turn(4), game, [ana])
    ana.move(game)  # the lowest card, so that a bot most likely leads the next trick
    trick = play_until(at_turn(7), game, [ana])["round"]["last_trick"]
    person.page.reload()
    person.sees_at_once(f"Il vaut {trick['goats']} cases", "tip-trick")
    expect(person.page.locator(".played")).to_have_count(3)
    assert not overlap(person, ".bubble", ".board")
    assert not overlap(person, ".bubble", ".seats")
    person.press("Compris")
    expect(person.playable).to_have_count(7)

    play_until(at_turn(28), game, [ana])
    person.sees_at_once("Une chèvre arrêtée", "tip-score")
    assert not overlap(person, ".bubble", ".board")
    expect(person.button("Manche suivante")).to_be_in_viewport(ratio=1)
