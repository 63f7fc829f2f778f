"""What the day's pages say when things don't go in order."""

import pytest
from django.urls import reverse

from games.models import Stage
from games.queries.clubs.meetings import sheets_of
from games.queries.clubs.qualifiers import drifts
from games.services.clubs.meetings.stages import remove_stage
from games.services.clubs.members import MemberEntry, add_members
from tests.support.clubs import DAY
from tests.support.meetings import draw, fill, make_meeting

TOTALS = {f"total_{seat}": 2 for seat in range(4)}


def test_a_tournament_with_no_sign_up_list_still_lists_the_club_after_a_tick(desk, visit):
    desk.ok("PATCH", "", {"kind": "tournament"})
    meeting = make_meeting(desk.league, desk.members[:1])
    roll = visit("meeting", meeting.pk).response.context["panel"]["roll"]
    assert [is_expected for *_rest, is_expected in roll] == [True] * 12


def test_someone_withdrawn_but_still_seated_is_pointed_out(desk, visit):
    desk.at_meeting("draw", members=desk.ids, games=1)
    desk.ok("PATCH", f"entries/{desk.ids[0]}/", {"withdrawn": True})
    page = visit("meeting", desk.league.meetings.get().pk)
    assert f"At a table, but not here: <b>{desk.members[0]}" in page.text
    assert "<small>Withdrawn</small>" in page.text


def test_going_home_after_playing_a_stage_puts_no_seat_in_doubt(desk):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Semis", top=8)
    desk.ok("PATCH", f"entries/{desk.ids[7]}/", {"withdrawn": True})
    assert [drift.missing for drift in drifts(desk.league)] == [[desk.members[8]]]
    fill(*sheets_of(desk.league.meetings.get()).waiting)
    assert drifts(desk.league) == []


def test_those_whom_a_drop_out_leaves_with_no_table_are_named(desk, visit):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Final", top=3)
    page = visit("meeting", desk.league.meetings.get().pk)
    told = page.press("Leaves", who=str(desk.members[0]), action="leaves").text
    assert f"lost their seat: {desk.members[1]}, {desk.members[2]}." in told


def test_a_seasons_final_does_not_send_its_other_meetings_to_the_prizes(desk, visit):
    desk.qualify_in_order()
    desk.ok("POST", f"meetings/{DAY.replace(day=20)}/stages/", {"name": "Final", "top": 4})
    assert "standings may yet change" in visit("prizes", desk.league.pk).text
    fill(*sheets_of(desk.league.meetings.first()).waiting)
    assert "standings may yet change" not in visit("prizes", desk.league.pk).text
    steps = [visit("meeting", day.pk).response.context["next_step"] for day in desk.league.meetings.all()]
    assert steps == ["prizes", "ranking"]


@pytest.mark.parametrize("is_seated_again", [False, True])
def test_a_sheet_typed_while_its_stage_is_removed_is_stopped_once(desk, visit, is_seated_again):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Final", top=4)
    page = visit("sheet", Stage.objects.get().sheets.get().pk)
    remove_stage(stage=Stage.objects.get(), actor=None)
    if is_seated_again:
        desk.at_meeting("stages", name="Final", top=5)
    stopped = page.press("Save", **TOTALS)
    assert ("Stage removed" in stopped.text, desk.standings()[0]["games"]) == (True, 1)
    assert ": saved." in stopped.press("Save").text


def test_following_the_room_does_not_use_up_a_conflicts_box(desk, visit, client):
    meeting = make_meeting(desk.league, desk.members)
    form = visit("meeting", meeting.pk).form("Draw the tables")
    draw(meeting)
    client.post(form["action"], form["values"] | {"action": "draw"})
    assert client.get(reverse("admin:meeting_live", args=[meeting.pk])).status_code == 200
    assert "this changed while your page was open" in visit("meeting", meeting.pk).text


@pytest.mark.parametrize(("page", "module"), [("meeting", "dates"), ("meeting_live", "progress")])
def test_a_sheet_that_comes_in_while_the_page_is_made_shows_at_the_next_poll(
    desk, client, monkeypatch, page, module
):
    meeting = make_meeting(desk.league, desk.members)
    late = draw(meeting).sheets[0]

    def read_just_too_soon(meeting):
        drawn = sheets_of(meeting)
        fill(late)
        return drawn

    with monkeypatch.context() as patch:
        patch.setattr(f"games.admin.meetings.{module}.sheets_of", read_just_too_soon)
        stamp = client.get(reverse(f"admin:{page}", args=[meeting.pk])).context["stamp"]
    live = reverse("admin:meeting_live", args=[meeting.pk])
    poll = client.get(live, {"stamp": stamp})
    assert poll.status_code == 200
    assert client.get(live, {"stamp": poll.context["stamp"]}).status_code == 204


def test_a_half_settled_tie_keeps_its_ticks(desk, visit):
    for table in range(3):
        desk.put(1, table + 1, dict(zip(range(table, 12, 3), (9, 9, 2, 0), strict=True)))
    asked = visit("stage_new", desk.league.meetings.get().pk)
    again = asked.press("Seat “Final”", seat="", winners=desk.ids[:2])
    assert set(again.form("Seat “Final”")["values"]["winners"]) == set(desk.ids[:2])


def test_a_name_that_two_members_bear_is_entered_by_its_number(desk, visit):
    (namesake,) = add_members(club=desk.league.club, entries=[MemberEntry(desk.members[0].name)])
    asked = visit("entries", desk.league.pk).press("Add them", names=namesake.name)
    assert ("Which one?" in asked.text, desk.league.entries.count()) == (True, 0)
    asked.press("Add them", names=str(namesake))
    assert desk.league.entries.get().member == namesake


def test_the_conflict_box_shows_a_change_of_birth_dates(desk, visit):
    desk.ok("PATCH", "", {"age_categories": [{"name": "Junior", "born_from": "2012-01-02"}]})
    page = visit("league_settings", desk.league.pk)
    desk.ok("PATCH", "", {"age_categories": [{"name": "Junior", "born_from": "2014-01-02"}]})
    assert "→ Junior (Jan. 2, 2014 – …)" in page.press("Save", name="Open").text


def test_a_stopped_form_comes_back_unfolded(desk, visit):
    member, meeting = desk.members[0], make_meeting(desk.league, [])
    for name, row, button, mine, theirs in (
        ("member", member, "Save", {"number": "1"}, {"number": "2"}),
        (
            "meeting",
            meeting,
            "Change the date, sheets included",
            {"date": "2026-03-06"},
            {"date": "2026-03-07"},
        ),
    ):
        page = visit(name, row.pk)
        visit(name, row.pk).press(button, **theirs)
        before_the_form = page.press(button, **mine).text.partition('name="shown"')[0]
        assert before_the_form.rpartition("<details")[2].startswith(' class="card" open>')
