"""Play now, the daily deal and the profile, on a server where nobody else seeks a game."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.servers import Server
from tests.web.table.people import MARKUP_NAME, SMALL_PHONE, ApiPlayer, finished, play_until
from tests.web.table.test_screens import Tour, axe_installed  # noqa: F401


@pytest.fixture(scope="module")
def quiet(postgres):
    with Server(postgres.new_database()) as running:
        yield running


@pytest.fixture
def guest(quiet):
    with httpx.Client(base_url=f"{quiet.url}/api/v1/", timeout=90) as client:
        yield lambda name: ApiPlayer(client, name)


def finish(server, player, game):
    server.sql("UPDATE games_game SET bot_pause_ms = 0 WHERE id = %s", [game])
    return play_until(finished, game, [player])


def test_play_now_counts_down_to_a_rated_game_whose_end_moves_the_rating(visit, quiet, guest):
    others = [guest(name) for name in ("Ben", "Chloé", "Dan")]
    person = visit(on=quiet, screen=SMALL_PHONE, locale="fr")
    person.sees_at_once("Personne en ligne", "home-first")
    person.sees_at_once("Donne du jour", "home-first")
    person.fill("Votre nom", "Zoé")
    person.press("Jouer maintenant")
    person.sees_at_once(re.compile(r"Début dans\s\d+\ss"), "countdown")
    expect(person.page.locator("main").locator("button, input, select")).to_have_count(0)
    game = person.page.url.rpartition("/")[2]
    # On a slow machine, bots would otherwise take the seats first.
    quiet.sql("UPDATE games_game SET starts_at = now() + '1h' WHERE id = %s", [game])
    for other in others:
        assert other.call("POST", "games/seek/")["id"] == game
    expect(person.hand).to_have_count(8)
    play_until(lambda view: view["turn"]["seat"] == 0, game, [others[0], *others])
    expect(person.page.locator(".picker")).to_be_visible()
    expect(person.button("Conseil")).to_have_count(0)

    person.press("Quitter la table")
    person.sees("une dernière place, sauf si vous revenez vite")
    for other in others:
        other.call("POST", f"games/{game}/leave/")
    person.sees("pour de bon. Pour votre cote, ce sera une dernière place")
    person.press("Quitter")
    person.follow("Zoé, Ben")
    person.sees_at_once(re.compile(r"Votre cote\s: -\d+"), "ending-rated")
    person.press("Ben\u00a0: voir sa cote, bloquer ou signaler")
    person.sees_at_once("(provisoire)", "rival")
    person.page.keyboard.press("Escape")
    person.press("Rejouer")
    person.sees("Début dans")
    assert game not in person.page.url
    person.press("Quitter la table")
    person.press("Quitter")
    person.follow("Mon profil")
    person.sees_at_once("1 partie cotée", "profile-new")
    expect(person.page.locator(".curve path")).to_have_attribute("d", "M4,4L296,76")


def test_the_daily_deal_pauses_then_ends_on_par_a_rank_and_a_line_to_share(visit, quiet, guest):
    lea = guest("Léa")
    person = visit(player=lea, on=quiet)
    person.follow("Daily deal")
    expect(person.page.locator(".picker")).to_be_visible()
    expect(person.button("Hint")).to_have_count(0)
    person.press("Leave the table")
    person.sees("The daily deal will pause")
    person.press("Leave")
    person.sees("Finish your game")
    person.open("#/rules")

    game = lea.call("POST", "daily/")
    hearts = finish(quiet, lea, game["id"])["result"]["hearts"][0]
    quiet.sql(
        "INSERT INTO games_dailycount (deal_id, hearts, players) VALUES (%s, %s, 4), (%s, %s, 2)",
        [game["daily"], hearts + 1, game["daily"], hearts + 3],
    )
    par = lea.call("GET", "daily/")["result"]["par"]
    person.open("#/")
    person.sees("1-day streak")
    person.follow("Daily deal")
    person.sees(f"You made {hearts} heart")
    person.sees(f"the hard bot makes {par} from your seat")
    person.sees("you are 7th of 7")
    expect(person.page.get_by_label("Share your result")).to_have_value(
        re.compile(rf"^{hearts} ♥ \(par {par}\) .* {person.origin}/#/daily$")
    )
    person.press("Copy")
    person.sees("Result copied")
    expect(person.button("Review my game")).to_be_visible()
    expect(person.button("Rematch")).to_have_count(0)

    tour = Tour(visit, lea, on=quiet)
    tour.inspect("home-regular", showing=".streak")
    tour.click(".daily")
    tour.inspect("ending-daily", showing=".spread")
    tour.open("#/profile")
    tour.inspect("profile", showing=".figures")
    assert tour.faults == []


def test_a_player_is_on_the_leaderboard_only_while_they_choose_to_be(visit, quiet, guest):
    ana = guest(MARKUP_NAME)
    ana.call("POST", "auth/register/", username="ana", password="one goat on a hill")
    ana.call("PATCH", "me/", listed=False)
    quiet.sql(
        "UPDATE games_rating SET games = 12, value = 1234, played_at = now() WHERE player_id = %s", [ana.id]
    )
    tour = Tour(visit, ana, on=quiet)
    person = tour.people["desktop"]
    person.follow("My profile")
    person.press("List me")
    person.sees("You chose to be listed")
    tour.open("#/leaderboard")
    tour.inspect("leaderboard", showing=".leaders :text('1234')")
    person.follow("My profile")
    person.press("Stop listing me")
    person.sees("You aren’t listed")
    person.follow("See the leaderboard")
    person.sees("Nobody is on the leaderboard")
    assert tour.faults == []
