"""Whoever comes back sees at once what happened, and what waits for them. On a small phone, in French."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_for
from tests.web.table.people import SMALL_PHONE, at_turn, finished, have_played, play_until

DAY = 86400
ROUND = 27  # moves, at a table of three
PASSWORD = "a goat on a hill"


@pytest.fixture
def back(visit):
    return lambda player, route="": visit(route, player=player, screen=SMALL_PHONE, locale="fr")


@pytest.fixture
def trio(guest):
    return guest("Ana"), guest("Ben"), guest("Chloé")


def let_the_clock_run_out(server, game, player):
    turn = player.view(game)["turn"]["number"]
    server.sql(
        """UPDATE games_game SET turn_started_at = now() - interval '2 days',
        deadline = now() - interval '1 day', due_at = now() WHERE id = %s""",
        [game],
    )
    wait_for(lambda: player.view(game)["turn"]["number"] > turn, "the clock to move")


def test_the_clocks_move_then_the_bots_are_told_on_home_and_at_the_table(back, trio, server):
    ana, ben, chloe = trio
    game = ana.open_game(ben, chloe, turn_seconds=DAY)
    let_the_clock_run_out(server, game, ana)
    assert [player.view(game)["you"]["missed_turns"] for player in trio] == [1, 0, 0]
    person = back(ana)
    person.sees_at_once("on a joué pour vous. On attend Ben.", "home-clock")
    person.follow("Ana, Ben")
    person.sees_at_once("on a joué pour vous", "clock-moved")
    person.follow("Accueil")

    ben.move(game), chloe.move(game)
    let_the_clock_run_out(server, game, ana)
    person.sees_at_once("Un robot joue pour vous", "home-bot")
    person.follow("Reprenez la main")
    person.sees_at_once("Un robot a joué en votre absence", "bot-played")
    play_until(lambda view: view["turn"]["seat"] == 0, game, trio)
    person.playable.first.click()
    expect(person.page.locator(".absence")).to_have_count(0)


def test_a_round_that_ended_unseen_is_shown_until_it_is_dismissed_and_so_is_the_end(back, trio):
    ana, ben, chloe = trio
    game = ana.open_game(ben, chloe, turn_seconds=DAY)
    play_until(at_turn(ROUND + 1), game, trio)
    person = back(ana, f"#/game/{game}")
    person.sees("Manche 1 sur 3")
    person.page.reload()
    person.sees_at_once("Manche suivante", "missed-score")
    play_until(at_turn(ROUND + 2), game, trio)
    person.press("Manche suivante")
    person.page.reload()
    expect(person.hand).to_have_count(8)

    person.follow("Accueil")
    chloe.call("DELETE", "me/")
    person.open("#/rules")
    play_until(finished, game, trio[:2])
    person.open("#/")
    person.sees_at_once("En votre absence", "home-ended")
    person.follow("Ana, Ben, Anonyme")
    expect(person.page.locator(".sheet")).to_contain_text("Anonyme")
    person.follow("Accueil")
    person.sees("Mes parties")
    person.sees("Ana, Ben")
    expect(person.page.get_by_text("En votre absence")).to_have_count(0)


def test_a_host_whose_guest_declines_is_asked_to_fill_the_seat(back, trio):
    ana, ben, chloe = trio
    have_played(*trio)
    game = ana.open_game(size=3, invite=[ben.id, chloe.id], auto_start=True, turn_seconds=DAY)
    chloe.call("POST", f"games/{game}/join/")
    person = back(ana)
    person.sees("Ben n’a pas encore répondu.")
    expect(person.page).to_have_title("Kill Bique")
    ben.call("POST", f"games/{game}/decline/")
    person.sees_at_once("Ben ne viendra pas.", "home-declined")
    expect(person.page).to_have_title("(1) Kill Bique")
    person.follow("Place à pourvoir")
    person.sees_at_once("Invitez quelqu’un d’autre, ou ajoutez un robot.", "lobby-declined")
    person.press("Ajouter un robot")
    expect(person.hand).to_have_count(8)


def test_a_host_who_has_had_no_answer_for_a_day_is_asked_too(back, trio, server):
    ana, ben, _chloe = trio
    have_played(ana, ben)
    game = ana.open_game(size=3, bots=["easy"], invite=[ben.id])
    server.sql("UPDATE games_game SET active_at = now() - interval '25 hours' WHERE id = %s", [game])
    back(ana).sees("Place à pourvoir")


def test_a_lost_seat_is_not_told_over_the_next_game(back, trio):
    ana, ben, _chloe = trio
    lost = ben.open_game(ana, size=4)
    later = ana.open_game(bots=["easy"] * 2)
    person = back(ana, f"#/game/{lost}")
    person.sees("2 joueurs sur 4")
    person.follow("Accueil")
    with person.expecting("404"):
        ben.call("DELETE", f"games/{lost}/seats/1/")
        person.sees("Vous n’avez plus de place")
    person.open(f"#/game/{later}")
    expect(person.hand).to_have_count(8)
    expect(person.page.locator(".notice")).to_have_count(0)


def test_a_new_password_clears_the_other_devices_and_a_deletion_is_told(back, guest):
    ana, username = guest("Ana"), uuid4().hex[:12]
    ana.call("POST", "auth/register/", username=username, password=PASSWORD)
    ana.call("POST", "auth/login/", username=username, password=PASSWORD)
    person = back(ana, "#/account")
    person.sees("Autre appareil")
    person.page.locator("summary").click()
    person.fill("Mot de passe actuel", PASSWORD)
    person.fill("Nouveau mot de passe", "two goats on a hill")
    person.press("Changer de mot de passe")
    person.sees("Vos autres appareils sont déconnectés")
    expect(person.page.locator(".rows li")).to_have_count(1)

    other = back(ana)
    other.sees("Mes parties")
    with person.expecting("401"), other.expecting("401"):
        person.press("Supprimer mes données")
        person.press("Tout supprimer")
        person.sees_at_once("Vos données sont supprimées", "deleted")
        other.sees("Sauf si vous avez supprimé vos données")
