import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.models import Club, League, Link, Token, User
from games.queries.clubs.standings import league_standings
from games.services.accounts.credentials import register
from tests.support.clubs import PASSWORD, make_organiser

CHOSEN = {"username": "Gaëlle", "password": PASSWORD, "again": PASSWORD}


def printed_link(*command):
    output = StringIO()
    call_command(*command, stdout=output, stderr=StringIO())
    return link_in(output.getvalue())


def link_in(text):
    return re.search(r"/admin/link/[\w-]+/", text)[0]


@pytest.fixture
def invitation(db):
    return printed_link("invite_organiser", "--club", "Les Boucs", "--create")


def test_an_invitation_makes_one_organiser_and_opening_it_uses_nothing(client, invitation):
    assert "Les Boucs" in client.get(invitation).text
    assert client.post(invitation, CHOSEN).url == f"/admin/clubs/{Club.objects.get().pk}/"
    assert client.get("/admin/", follow=True).status_code == 200
    assert Client().post(invitation, CHOSEN | {"username": "late"}).status_code == 404
    assert [(account.username, account.is_superuser) for account in User.objects.all()] == [("Gaëlle", False)]


def test_an_invitation_lasts_seven_days_and_is_not_stored(client, invitation):
    link = Link.objects.get()
    assert link.digest not in invitation
    assert timedelta(days=6, hours=23) < link.expires_at - timezone.now() <= timedelta(days=7)
    Link.objects.update(expires_at=timezone.now())
    assert client.post(invitation, CHOSEN).status_code == 404


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"again": "other"}, "differ"),
        ({"password": "a", "again": "a"}, "too short"),
        ({"username": "a b"}, "valid username"),
    ],
)
def test_a_refused_choice_leaves_the_invitation_good(client, invitation, typed, fault):
    assert fault in client.post(invitation, CHOSEN | typed).text
    assert client.post(invitation, CHOSEN).status_code == 302


def test_an_existing_account_joins_only_with_its_own_password(client, invitation):
    account = User.objects.create_user("GAËLLE", "her very own secret")
    assert "is taken" in client.post(invitation, CHOSEN).text
    client.post(invitation, CHOSEN | dict.fromkeys(["password", "again"], "her very own secret"))
    assert list(Club.objects.get().organisers.all()) == [account]


def test_an_unknown_club_is_not_made_unasked(db):
    with pytest.raises(CommandError, match="no club named"):
        call_command("invite_organiser", "--club", "Les Boucs")


def test_a_removed_organiser_loses_the_admin_and_their_invitations(client, run_club):
    club, other = run_club[0].club, Client()
    leaving = make_organiser(club, "leaving")
    other.force_login(leaving)
    link = link_in(other.post(f"/admin/clubs/{club.pk}/invite/").text)
    client.post(f"/admin/clubs/{club.pk}/organisers/{leaving.pk}/remove/")
    assert (other.get(f"/admin/clubs/{club.pk}/").status_code, other.get(link).status_code) == (302, 404)
    last = f"/admin/clubs/{club.pk}/organisers/{club.organisers.get().pk}/remove/"
    assert "needs an organiser" in client.post(last, follow=True).text


def test_a_superusers_reset_link_lets_a_player_back_in_once_and_ends_their_tokens(client, db):
    player = register(
        username="lea", password="the forgotten one", name=None, address="", caller=None, token=""
    ).player
    client.force_login(User.objects.create_superuser("root"))
    link, lea = link_in(client.post(f"/admin/accounts/{player.account_id}/reset/").text), Client()
    assert "too short" in lea.post(link, {"password": "a", "again": "a"}).text
    assert "is changed" in lea.post(link, CHOSEN).text
    assert User.objects.get(username="lea").check_password(PASSWORD)
    assert (Token.objects.count(), lea.get(link).status_code, lea.get("/admin/").status_code) == (0, 404, 302)


def test_logins_are_rate_limited_even_with_the_right_password(run_club, settings):
    settings.KILLBIQUE_RATE_LIMITS, settings.KILLBIQUE_MAX_WRONG_PASSWORDS = True, 2
    tries = [
        Client().post("/admin/login/", {"username": "ODILE", "password": word})
        for word in (PASSWORD, "a", "b", PASSWORD)
    ]
    assert [answer.status_code for answer in tries] == [302, 200, 200, 429]


def test_a_login_leads_on_to_our_own_pages_only(run_club):
    right = {"username": "odile", "password": PASSWORD}
    assert Client().post("/admin/login/?next=/admin/password/", right).url == "/admin/password/"
    assert (
        Client().post("/admin/login/?next=//elsewhere.example/", right).url
        == f"/admin/clubs/{run_club[0].club_id}/"
    )


def test_changing_a_password_takes_the_current_one_and_keeps_the_session(client, run_club):
    new = dict.fromkeys(["password", "again"], "five goats in a field")
    assert "The current password is wrong" in client.post("/admin/password/", new | {"current": "guess"}).text
    assert "is changed" in client.post("/admin/password/", new | {"current": PASSWORD}, follow=True).text


def test_the_language_follows_the_browser_until_the_switch_is_used(client, db):
    french = {"Accept-Language": "fr-FR"}
    assert "Se connecter" in client.get("/admin/login/", headers=french).text
    client.post("/admin/language/", {"language": "en"})
    assert "Sign in" in client.get("/admin/login/", headers=french).text


def test_the_demo_is_a_published_season_with_a_one_use_link_and_no_password(client, db):
    first, link = printed_link("demo"), printed_link("demo")
    league = League.objects.get(kind="season")
    assert (league.is_published, league.adjustments.count(), len(league_standings(league))) == (True, 0, 14)
    assert not User.objects.get().has_usable_password()
    assert "Top of the standings" in client.post(link, follow=True).text
    assert [Client().post(used).status_code for used in (first, link)] == [404, 404]
