"""A club's lasting address, and its standings as one file."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse

from games.services.clubs.leagues import close_league, create_league, publish_league
from games.services.clubs.meetings.dates import open_meeting
from tests.support.clubs import DAY, make_league, make_organiser, make_sheet

pytestmark = pytest.mark.django_db


def published(club, name, members=(), day=DAY):
    league = create_league(club=club, name=name)
    if members:
        make_sheet(league, members, [9, 5, 0], day=day)
    publish_league(league=league, published=True, actor=None)
    return league


def test_it_lists_published_leagues_with_their_meetings_and_winners_and_nothing_private(client):
    private, members = make_league(name="Secret")
    club, address = private.club, f"/clubs/{private.club_id}/"
    make_sheet(private, members[3:], [9, 5, 0])
    open_meeting(league=private, date=club.today() + timedelta(days=3))
    assert [client.get(address + end).status_code for end in ("", "standings/")] == [404, 404]
    close_league(league=published(club, "Last year", members[:3]), closed=True, actor=None)
    soon = open_meeting(league=published(club, "This year"), date=club.today() + timedelta(days=7))
    page = client.get(address).text
    assert re.findall(r"tables/([\d-]+)/", page) == [soon.date.isoformat()]
    assert re.findall(r"<bdi>(\w+ \w\.)", page) == ["Léa E.", "Noé D.", "Zoé L."]
    for hidden in ("Secret", str(private.pk), "Exemple", "Hugo"):
        assert hidden not in page


def test_the_lasting_code_follows_the_current_season(client):
    first, members = make_league()
    club, lasting = first.club, f"/clubs/{first.club_id}/standings/?view=embed&lang=fr"
    for name, day in (("2025", DAY.replace(year=2025)), ("2026", DAY)):
        season = published(club, name, members[:3], day)
        assert client.get(lasting).url == f"/leagues/{season.pk}/?view=embed&lang=fr"
    assert "X-Frame-Options" not in client.get(lasting)


def test_the_downloaded_page_needs_no_server_and_has_public_names(client):
    league, members = make_league(name="<b>Saison")
    make_sheet(league, members[:3], [9, 5, 0])
    client.force_login(make_organiser(league.club))
    answer = client.get(reverse("admin:league_page_file", args=[league.pk]))
    assert answer["Content-Disposition"] == 'attachment; filename="bsaison.html"'
    assert (answer.text.count("Léa E."), "Game 1, table 1" in answer.text) == (2, True)
    assert not re.search(r"Exemple|<b>Saison|href=|src=|<script", answer.text)
