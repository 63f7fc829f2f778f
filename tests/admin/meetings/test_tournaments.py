import re
from datetime import date

from django.core.management import call_command
from django.urls import reverse
from django.utils.html import strip_tags

from games.models import League, Stage
from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.pads import type_on_pad
from tests.support.club_api import send
from tests.support.clubs import DAY
from tests.support.meetings import print_out, report


def test_the_organiser_settles_a_tie_at_the_cut_and_can_take_the_stage_back(desk, visit):
    desk.qualify_in_order()
    desk.put(1, 2, {1: 13, 4: 11, 7: 7, 10: 4}, version=1)
    meeting = desk.league.meetings.get()
    asked = visit("stage_new", meeting.pk)
    assert "Choose 1 player" in asked.text
    seated = asked.press("Seat “Final”", seat="", winners=desk.ids[4])
    assert desk.seats(desk.tables()[-1]) == [0, 1, 2, 4]
    desk.put(1, 3, {2: 2, 5: 20, 8: 6, 11: 3}, version=1)
    assert re.search(f"Would now qualify: <b>{desk.members[5]}", visit("league", desk.league.pk).text)
    seated.press("Remove “Final”")
    assert (Stage.objects.count(), len(desk.tables())) == (0, 3)


def test_a_stage_is_not_seated_from_a_preview_that_a_correction_has_overtaken(desk, visit):
    desk.qualify_in_order()
    preview = visit("stage_new", desk.league.meetings.get().pk)
    desk.put(1, 3, {2: 2, 5: 20, 8: 6, 11: 3}, version=1)
    stopped = preview.press("Seat “Final”", seat="")
    assert ("Sheet corrected" in stopped.text, Stage.objects.count()) == (True, 0)


def test_a_drop_out_from_a_tournament_is_withdrawn_and_a_walk_in_stays_out_of_the_clubs_roll(desk, visit):
    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.ok("PATCH", f"entries/{desk.ids[0]}/", {})
    desk.at_meeting("draw", members=desk.ids, games=2)
    meeting = desk.league.meetings.get()
    print_out(visit("meeting_print", meeting.pk))
    page = visit("meeting", meeting.pk).press("Leaves", who=str(desk.members[0]), action="leaves")
    assert desk.league.entries.get().is_withdrawn
    assert "will qualify for no stage" in page.text
    page = page.press("Arrives", who="Ana Nouvelle", newcomer="member", action="arrives")
    assert not desk.league.club.members.get(name="Ana Nouvelle").is_active
    again = re.search(r'href="([^"]+)">Print them again', page.text)[1].replace("&amp;", "&")
    assert [len(paper.names) for paper in page.client.get(again).context["papers"]] == [4, 4]
    printing = reverse("admin:meeting_print", args=[meeting.pk])
    assert len(page.client.get(printing, {"from": 1, "only": "game"}).context["papers"]) == 3


def test_reports_show_on_every_page_and_are_approved_as_they_were_read(desk, visit):
    desk.at_meeting("draw", members=desk.ids, games=1)
    meeting = desk.league.meetings.get()
    sheets = sheets_of(meeting).sheets
    for sheet in sheets:
        report(sheet, 9, 5, 2, 0)
    assert "waiting for your approval" in visit("members", desk.league.club_id).text
    assert visit("sheet", sheets[0].pk).value("total_0") == "9"
    page = visit("meeting", meeting.pk)
    report(sheets[0], 0, 2, 5, 9)
    stopped = page.press("Approve all")
    assert ("Result reported" in stopped.text, desk.standings()) == (True, {})
    assert "3 reports approved" in stopped.press("Approve all").text
    assert "from a score pad" in visit("sheet", sheets[0].pk).text


def test_approving_all_goes_through_though_a_colleague_has_just_approved_one(desk, visit):
    desk.at_meeting("draw", members=desk.ids, games=1)
    meeting = desk.league.meetings.get()
    for sheet in sheets_of(meeting).sheets:
        report(sheet, 9, 5, 2, 0)
    page = visit("meeting", meeting.pk)
    visit("meeting", meeting.pk).press("Approve")
    assert "3 reports approved" in page.press("Approve all").text


def test_a_draft_that_agrees_with_the_organisers_own_entry_does_not_stop_it_but_a_report_does(desk, visit):
    desk.at_meeting("draw", members=desk.ids, games=1)
    drafted, reported = sheets_of(desk.league.meetings.get()).sheets[:2]
    pages, totals = (
        [visit("sheet", sheet.pk) for sheet in (drafted, reported)],
        {f"total_{n}": 2 for n in range(4)},
    )
    type_on_pad(sheet=drafted, lines=[{"hearts": 2}, {}, {}, {}], version=1, done=False)
    report(reported, 9, 5, 2, 0)
    assert ": saved." in pages[0].press("Save", **totals).text
    assert "Result reported" in pages[1].press("Save", **totals).text


def test_a_meeting_has_its_own_ranking_which_can_seat_its_last_game(desk, visit):
    desk.qualify_in_order()
    later = date(2026, 3, 12)
    for table in range(3):
        lines = [{"member": desk.ids[index], "hearts": 2 + index} for index in range(table, 12, 3)]
        desk.ok("PUT", f"sheets/{later}/1/{table + 1}/", {"lines": lines})
    meeting = desk.league.meetings.get(date=later)
    meeting.present.set(desk.members)
    assert visit("meeting_ranking", meeting.pk).response.context["standings"][0].member == desk.members[11]
    visit("meeting", meeting.pk).press("Seat this game by the day's ranking", action="final_of_meeting")
    assert seated_at(sheets_of(meeting).waiting[0]) == desk.members[:7:-1]


def test_a_new_league_copies_another_and_takes_categories_by_age(desk, visit):
    typed = {"age_0_name": "Junior", "age_0_born_from": "2012-01-01", "team_size": 2, "scoring": "hearts"}
    visit("league_settings", desk.league.pk).press("Save", **typed)
    visit("league_new", desk.league.club_id).press(
        "Save", name="Open", kind="tournament", like=desk.league.pk
    )
    made = League.objects.get(name="Open")
    assert (made.kind, made.scoring, made.team_size) == ("tournament", "hearts", 2)
    assert made.age_categories == [{"name": "Junior", "born_from": "2012-01-01", "born_until": None}]


def test_many_members_become_inactive_and_the_roll_call_lists_the_leagues_players_first(desk, visit):
    desk.put(1, 1, {9: 9, 10: 5, 11: 0})
    visit("members_active", desk.league.club_id).press("Save", **dict.fromkeys(desk.ids[:6], ""))
    assert len(visit("members", desk.league.club_id).response.context["members"]) == 6
    roll = visit("meeting", desk.league.meetings.get().pk).response.context["panel"]["roll"]
    assert {member for member, *_rest in roll[:3]} == set(desk.members[9:])
    assert {member for member, _is_here, is_expected in roll if not is_expected} == set(desk.members[:6])


def test_categories_and_teams_are_public_only_if_the_league_says_so(desk, client):
    desk.qualify_in_order()
    desk.ok("PATCH", f"entries/{desk.ids[5]}/", {"team": "Famille Cabri", "categories": ["Poussins"]})
    pages = [f"/leagues/{desk.league.pk}/{end}" for end in ("", "prizes/", "prizes/?view=screen")]
    for is_public in (False, True):
        desk.ok("PATCH", "", {"published": True, "public_entries": is_public})
        assert {word in client.get(page).text for page in pages for word in ("Cabri", "Poussins")} == {
            is_public
        }
        assert len(client.get(pages[0], {"category": "Poussins"}).context["rows"]) == (1 if is_public else 12)


def test_a_key_is_made_and_revoked_in_the_admin(desk, visit):
    made = visit("club_settings", desk.league.club_id).press("Make a key", key_name="Projector")
    key = made.response.context["secret"]
    assert send(key, "GET", f"{desk.path}entries/").status_code == 200
    for _key in range(2):
        visit("club_settings", desk.league.club_id).press("Revoke")
    assert send(key, "GET", f"{desk.path}meetings/{DAY}/").status_code == 401


def test_the_demo_has_a_finished_tournament_among_its_past_winners(db, client, visit):
    for _again in range(2):
        call_command("demo")
    league = League.objects.get(kind="tournament")
    client.force_login(league.club.organisers.get())
    final = Stage.objects.get(name="Finale").sheets.get()
    (podium,) = visit("winners", league.club_id).response.context["podiums"]
    best = max(line.hearts for line in final.lines.all())
    assert podium.steps[0].name in [line.member.name for line in final.lines.filter(hearts=best)]


def test_a_tournaments_pages_speak_of_days_and_a_seasons_of_meetings(desk, client):
    desk.qualify_in_order()
    league, meeting = desk.league, desk.league.meetings.get()
    pages = [
        ("admin:club", league.club_id),
        ("admin:meetings", league.pk),
        ("admin:meeting", meeting.pk),
        ("admin:meeting_print", meeting.pk),
        ("admin:meeting_ranking", meeting.pk),
        ("admin:league_share", league.pk),
        ("admin:league_page_file", league.pk),
        ("admin:prizes", league.pk),
        ("public:meetings", league.pk),
        ("public:race", league.pk),
    ]
    for kind, of_meetings in (("season", True), ("tournament", False)):
        desk.ok("PATCH", "", {"kind": kind, "published": True})
        for name, key in pages:
            english, french = (
                client.get(reverse(name, args=[key]), headers={"Accept-Language": language})
                for language in ("en", "fr")
            )
            said = ["meeting" in strip_tags(english.text).lower(), "soirée" in french.text.lower()]
            assert (name, english.status_code, french.status_code) == (name, 200, 200)
            assert (name, said) == (name, [of_meetings] * 2)
