import html

import pytest
from django.urls import reverse

from games.admin.meetings.qr_codes import Site, qr_code
from games.queries.clubs.meetings import seated_at
from games.services.clubs.leagues import set_league_options
from tests.support.clubs import make_league, make_organiser
from tests.support.meetings import draw, fill


@pytest.fixture
def printed(organiser, meeting):
    def get(query="", host="club.example"):
        return organiser.get(
            reverse("admin:meeting_print", args=[meeting.pk]) + query, headers={"Host": host}
        )

    return get


def test_each_table_gets_a_sheet_with_its_names_and_as_many_rounds(printed, meeting):
    sheets = draw(meeting, last_game=2).sheets
    papers = printed().context["papers"]
    assert [paper.names for paper in papers] == [[member.name for member in seated_at(s)] for s in sheets]
    assert [len(paper.rounds) for paper in papers] == [4, 4, 4, 3] * 2


def test_a_code_opens_its_tables_pad_which_leads_an_organiser_to_the_sheet(printed, organiser, meeting):
    sheet = draw(meeting).sheets[5]
    page, code = printed(), sheet.pad.code
    assert qr_code(f"http://club.example/pad/#{code}") in page.text
    assert organiser.get(f"/admin/pads/{code}/").url == reverse("admin:sheet", args=[sheet.pk])
    organiser.force_login(make_organiser(make_league("Another")[0].club, "other"))
    for unknown in (code, "%00"):
        refused = organiser.get(f"/admin/pads/{unknown}/")
        assert (refused.status_code, "No sheet of your clubs" in refused.text) == (404, True)


def test_a_player_who_scans_an_organisers_code_is_told_what_it_is(printed, organiser):
    (blank,) = printed().context["papers"]
    organiser.logout()
    assert "is for organisers" in organiser.get(blank.url, follow=True).text
    assert "is for organisers" not in organiser.get("/admin/", follow=True).text


def test_the_seating_has_the_days_code_once_the_room_can_open_it(printed, organiser, meeting, league):
    draw(meeting)
    assert not printed().context["tables_code"]
    organiser.post(reverse("admin:public_names", args=[league.pk]), {"room": ""})
    league.refresh_from_db()
    path = f"/leagues/{league.pk}/tables/{meeting.date}/?room={league.room_secret}"
    assert qr_code(f"http://club.example{path}") in printed().text
    share = reverse("admin:league_share", args=[league.pk])
    assert f'href="{share}#hall"' in organiser.get(reverse("admin:meeting", args=[meeting.pk])).text


def test_without_pads_a_code_opens_its_tables_entry_page_even_after_a_redraw(printed, organiser, meeting):
    set_league_options(league=meeting.league, actor=None, pads="off")
    draw(meeting)
    page = printed()
    url = page.context["papers"][5].url
    assert qr_code(url) in page.text
    assert organiser.get(url).url == reverse("admin:sheet", args=[meeting.sheets.get(game=2, table=2).pk])
    meeting.present.remove(seated_at(meeting.sheets.get(game=2, table=2))[0])
    redrawn = draw(meeting).sheets[5]
    reopened = organiser.get(url)
    assert "have changed since the paper was printed" in reopened.text
    assert reopened.context["form"]["overrules"].value() == str(redrawn.pk)


def test_the_seating_tells_each_player_their_tables(printed, meeting, members):
    sheets = draw(meeting).sheets
    page = printed("?part=seating")
    assert not page.context["papers"]
    tables = dict(page.context["whereabouts"])
    assert len(tables) == 15
    assert tables[members[0].name] == [sheet.table for sheet in sheets if members[0] in seated_at(sheet)]


def test_a_game_that_has_begun_is_printed_only_if_asked(printed, meeting):
    fill(draw(meeting, last_game=2).sheets[0])
    assert printed().context["papers"][0].title == "Game 2, table 1"
    assert printed("?from=1").context["papers"][0].title == "Game 1, table 2"


@pytest.mark.parametrize(("query", "seats"), [("", 4), ("?part=blank&size=6", 6), ("?part=x&size=99", 4)])
def test_a_blank_sheet_needs_no_draw(printed, query, seats):
    (paper,) = printed(query).context["papers"]
    assert paper.names == [""] * seats


def test_an_address_that_phones_cannot_reach_gets_a_warning(printed):
    assert "Phones can't reach http://localhost:8000" in printed(host="localhost:8000").text
    assert "same Wi-Fi" in printed(host="192.168.1.20:8000").text
    assert 'class="notice' not in printed().text


def test_the_public_address_is_used_when_there_is_one(printed, settings):
    settings.KILLBIQUE_PUBLIC_URL = "http://jeux.example"
    page = printed(host="localhost")
    assert page.context["papers"][0].url.startswith("http://jeux.example/admin/")
    assert 'class="notice' not in page.text


@pytest.mark.parametrize("host", ["localhost", "a.localhost.", "127.0.0.2:80", "[::1]:8000", "0.0.0.0"])
def test_these_hosts_are_this_machine(host):
    assert Site(f"http://{host}").is_this_machine


@pytest.mark.parametrize("host", ["10.0.0.2", "[fd00::1]", "laptop", "laptop.local"])
def test_these_hosts_are_on_the_local_network(host):
    site = Site(f"http://{host}")
    assert (site.is_this_machine, site.is_local_network) == (False, True)


def test_the_code_to_embed_keeps_the_leagues_name_as_text(organiser, league):
    league.name = '"><b>'
    league.save()
    page = organiser.get(reverse("admin:league_share", args=[league.pk])).text
    assert "only once the league is published" in page
    assert "<iframe" not in page
    copied = (
        f'<iframe src="http://testserver/leagues/{league.pk}/?view=embed&amp;lang=en" title="&quot;&gt;&lt;b'
    )
    assert copied in html.unescape(page)
