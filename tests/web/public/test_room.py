"""Find your table, the projector, and a private league's link for its room."""

import re
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Pad, ScoreSheet
from games.queries.clubs.meetings import seated_at
from games.services.clubs.leagues import publish_league
from games.services.clubs.locks import lock_club
from games.services.clubs.meetings.roll_call import call_roll
from games.services.clubs.pads import type_on_pad
from tests.support.clubs import make_organiser
from tests.support.meetings import draw, fill, make_meeting


@pytest.fixture
def meeting(league, members):
    return make_meeting(league, members, league.club.today())


def test_the_tables_show_public_names_and_no_code(client, home, meeting, members):
    assert "aren't drawn yet" in client.get(f"{home}tables/").text
    draw(meeting)
    for address in ("tables/", f"tables/{meeting.date}/", "tables/?view=screen", "?view=screen"):
        page = client.get(home + address)
        assert "Léa E." in page.text
        hidden = ["Exemple", "Basile", str(members[-1].pk), *Pad.objects.values_list("code", flat=True)]
        assert [text for text in hidden if text in page.text] == []
        assert not page.cookies
    assert {client.get(f"{home}tables/{day}/").status_code for day in ("2001-01-01", "soon")} == {404}


def test_the_projector_follows_the_evening(client, home, meeting):
    def shown():
        return re.findall(r'id="(pager|seating-\d)"', client.get(f"{home}?view=screen").text)

    assert shown() == ["pager"]
    first, second, *last = draw(meeting, last_game=2).sheets
    assert shown() == ["seating-1"]
    fill(first)
    assert shown() == ["pager"]
    type_on_pad(sheet=second, lines=[{"hearts": 2}] * len(seated_at(second)), version=1, done=True)
    assert shown() == ["pager", "seating-2"]
    fill(*last)
    assert shown() == ["pager"]


def test_a_meeting_outlasts_midnight_but_tables_never_played_are_forgotten(client, home, league, members):
    draw(make_meeting(league, members, league.club.today() - timedelta(days=1)))
    assert "Table 2" in client.get(f"{home}tables/").text
    ScoreSheet.objects.update(updated_at=timezone.now() - timedelta(days=1))
    lock_club(league.club_id)
    assert "Table 2" not in client.get(f"{home}tables/").text
    draw(make_meeting(league, members, league.club.today() + timedelta(days=7)))
    assert "Table 2" in client.get(f"{home}tables/").text


def test_a_private_league_shows_its_room_the_tables_and_the_projector_alone(client, home, league, meeting):
    publish_league(league=league, published=False, actor=None)
    fill(draw(meeting).sheets[0])
    client.force_login(make_organiser(league.club))
    share = reverse("admin:league_share", args=[league.pk])
    assert client.get(f"{home}tables/?room=").status_code == 404
    made = [
        client.post(reverse("admin:public_names", args=[league.pk]), {"room": ""}, follow=True).context
        for _tap in range(2)
    ]
    link = made[0]["tables_url"]
    assert made[1]["tables_url"] == link
    query = link[link.index("?") :]

    for address in (link, made[0]["projector"]):
        page = client.get(address)
        assert "Léa E." in page.text
        assert (page["Referrer-Policy"], page["Cache-Control"]) == ("no-referrer", "private, no-cache")
        for onward in re.findall(r'<a href="([^"]*)"', page.text):
            assert client.get(urljoin(f"{home}tables/", unescape(onward))).status_code == 200
    for refused in (query, f"meetings/{query}", "tables/", f"tables/{query}x", "tables/?room=é"):
        assert client.get(home + refused).status_code == 404

    client.post(share, {"room": "close"})
    ended = client.get(link)
    assert (ended.status_code, "may have been ended" in ended.text) == (404, True)


@pytest.mark.django_db(transaction=True)
def test_a_phone_finds_its_table_remembers_it_and_follows_the_draw(page, live_server, home, meeting, members):
    page.clock.install()
    page.goto(f"{live_server.url}{home}tables/")
    draw(meeting, last_game=1)
    page.clock.run_for(20_000)
    page.get_by_role("searchbox").fill("basile")
    expect(page.get_by_text("Visitors aren't named here")).to_be_visible()
    page.get_by_role("searchbox").fill("LEA")
    sheets = draw(meeting, first_game=2, last_game=2).sheets
    page.clock.run_for(20_000)
    expect(page.locator(".game")).to_have_count(2)
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.get_by_role("button", name="Léa E.").click()
    page.reload()
    expect(page.locator(".me:visible")).to_contain_text("Léa E. Rank in the standings: 1")
    mine = [f"Table {sheet.table}" for sheet in sheets if members[0] in seated_at(sheet)]
    expect(page.locator("h4:visible")).to_have_text(mine)

    call_roll(meeting=meeting, arrived=[], left=[members[0].pk])
    draw(meeting, first_game=2, last_game=2)
    page.clock.run_for(20_000)
    expect(page.locator(".game").last.get_by_text("You are at no table")).to_be_visible()
    page.get_by_role("button", name="Not me").click()
    expect(page.locator("h4:visible")).to_have_count(4)
