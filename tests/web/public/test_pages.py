import re
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.models import Club, League, ScoreSheet
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.leagues import publish_league
from games.services.clubs.locks import lock_club
from games.services.clubs.members import MemberEntry, add_members, change_member
from games.services.clubs.merging import merge_members
from games.services.clubs.sheets import void_sheet
from tests.support.clubs import DAY, make_league, make_organiser, make_sheet
from tests.support.meetings import made_up_names, play_season


@pytest.fixture
def every_page(home, members):
    ends = ["", "?view=screen", "?view=embed", "race/", "meetings/", f"meetings/{DAY}/"]
    return [home + end for end in (*ends, f"players/{members[0].pk}/")]


def text(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("><", "> <")).split())


def test_standings_need_no_login(client, home):
    assert "1 Léa E. 66.67 1 0 7 1.75" in text(client.get(home))


def test_a_meeting_shows_each_table_and_the_meetings_points(client, home):
    shown = text(client.get(f"{home}meetings/{DAY}/"))
    assert "Points earned 1 Léa E. 1 66.67 2 Noé D. 1 33.33 3 Zoé L. 1 0.00 Game 1, table 1" in shown
    assert "1 Visitor 9 – 2 Léa E. 7 66.67" in shown
    assert "March 5, 2026 4 1" in text(client.get(f"{home}meetings/"))


def test_a_players_season_shows_games_and_adjustments_but_no_reason(client, home, league, members):
    add_adjustment(league=league, member=members[0], points=Decimal(-5), reason="Rude to Noé", actor=None)
    shown = text(client.get(f"{home}players/{members[0].pk}/"))
    assert "Points 61.67" in shown
    assert "Noé D., Zoé L., Visitor 2&nbsp;/&nbsp;4 7 66.67" in shown
    assert "Adjustment -5 " in shown
    assert "Rude" not in shown


def test_games_outside_the_best_are_in_brackets(client, home, league, members):
    League.objects.update(counting="best", best_games=1)
    make_sheet(league, members[:3], [9, 2, 0], game=2)
    assert "(66.67)" in text(client.get(f"{home}players/{members[0].pk}/"))


def test_an_unpublished_league_looks_like_none_even_to_its_organiser(client, league, every_page):
    publish_league(league=league, published=False, actor=None)
    client.force_login(make_organiser(league.club))
    for address in every_page:
        response, nothing = client.get(address), client.get(address.replace(str(league.pk), str(uuid4())))
        assert (response.status_code, response.content) == (404, nothing.content)


def test_no_page_holds_a_family_name_or_a_visitors_name(client, members, every_page):
    everything = "".join(client.get(url).text for url in every_page)
    assert "Léa E." in everything
    assert not re.search(f"Exemple|Dupré|Lecœur|Basile|Passage|{members[-1].pk}", everything)


def test_a_club_may_choose_full_names_but_never_for_visitors(client, every_page):
    Club.objects.update(full_names=True)
    everything = "".join(client.get(url).text for url in every_page)
    assert "Léa Exemple" in everything
    assert "Basile" not in everything


def test_only_those_in_the_standings_have_a_page(client, home, members):
    _, (stranger, *_) = make_league("Ailleurs")
    for member in (members[-1], members[4], stranger):
        assert client.get(f"{home}players/{member.pk}/").status_code == 404


def test_a_merged_members_address_leads_to_the_one_kept(client, home, members):
    old = f"{home}players/{members[0].pk}/"
    merge_members(keep=members[4], duplicate=members[0], actor=None)
    assert client.get(old).url == f"{home}players/{members[4].pk}/"


@pytest.mark.parametrize("day", ["2026-03-06", "2026-02-30", "soon", "%00"])
def test_a_day_without_a_meeting_is_not_found(client, home, day):
    assert client.get(f"{home}meetings/{day}/").status_code == 404


def test_drawn_and_voided_tables_give_no_results(client, home, league, members):
    make_sheet(league, members[3:6], None, table=2)
    void_sheet(sheet=league.sheets.get(table=1), actor=None)
    for end in ("", "race/", "meetings/", f"meetings/{DAY}/"):
        assert "No results yet." in text(client.get(home + end))
    projected = text(client.get(f"{home}?view=screen"))
    assert "Game 1 2 Hugo M. Inès F. Chloé M." in projected
    assert "Léa" not in projected


def test_a_name_stays_text(client, members, every_page):
    change_member(member=members[0], entry=MemberEntry('<script>"a'), actor=None)
    League.objects.update(name="<script>b")
    for url in every_page:
        assert "<script>" not in client.get(url).text
    assert "&lt;script&gt;&quot;a</text>" in client.get(every_page[0] + "race/").text


def test_pages_can_be_framed_and_set_no_cookie(client, every_page):
    for response in map(client.get, every_page):
        assert "X-Frame-Options" not in response
        assert response["Content-Security-Policy"].startswith("default-src 'none';")
        assert not response.cookies
        assert "Cookie" not in response.get("Vary", "")


def test_an_unchanged_page_is_not_sent_again_and_a_changed_one_is(client, home, league, members):
    known = {"If-None-Match": client.get(home)["ETag"]}
    assert client.get(home, headers=known).status_code == 304
    make_sheet(league, members[:3], [9, 2, 0], game=2)
    assert client.get(home, headers=known).status_code == 200


def test_the_language_is_the_browsers_unless_the_address_gives_one(client, home):
    french = {"Accept-Language": "fr"}
    assert "Classement au 5 mars 2026" in text(client.get(home, headers=french))
    assert "66,67" in text(client.get(home + "?lang=fr"))
    assert "Standings on" in text(client.get(home + "?lang=en", headers=french))
    assert "Standings on" in text(client.get(home + "?lang=xx"))


def test_links_keep_the_frame_and_the_language(client, home):
    *links, privacy = re.findall(r'<a href="([^"]+)"', client.get(home + "?view=embed&lang=fr").text)
    assert (len(links), privacy) == (8, "/privacy/?lang=fr")
    assert all(link.endswith("/?view=embed&amp;lang=fr") for link in links)


def test_a_longer_season_takes_no_more_queries(client, league, members, every_page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(url).status_code for url in every_page} == {200}
        return len(captured)

    few = queries()
    void_sheet(sheet=league.sheets.get(), actor=None)
    more = add_members(club=league.club, entries=[MemberEntry(name) for name in made_up_names(20)])
    play_season(league, members + more, weeks=5)
    assert queries() == few


def test_the_projector_has_its_layout_before_publishing_and_no_chart_of_one_date(
    client, league, members, home
):
    screen = f"{home}?view=screen"
    ScoreSheet.objects.exclude(date=DAY).update(status="void")
    league.adjustments.update(is_void=True)
    assert "<svg" not in client.get(screen).text
    make_sheet(league, members[:3], [9, 5, 0], day=DAY.replace(day=27))
    assert "<svg" in client.get(screen).text
    publish_league(league=league, published=False, actor=None)
    assert all(part in client.get(screen).text for part in ('class="screen"', "screen.css"))


def test_a_club_can_keep_ratings_off_its_pages(client, league, every_page):
    assert sum("Rating" in client.get(address).text for address in every_page) >= 2
    Club.objects.update(public_ratings=False)
    lock_club(league.club_id)
    assert not any("Rating" in client.get(address).text for address in every_page)
