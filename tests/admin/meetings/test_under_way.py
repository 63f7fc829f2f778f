"""A table whose pad holds a score is left alone, unless an organiser has seen it and says otherwise."""

import pytest
from playwright.sync_api import expect

from games.models import Meeting, Stage
from games.queries.clubs.meetings import seated_at, sheets_of
from tests.support.clubs import DAY
from tests.support.meetings import begin, draw, fill, make_meeting, report

QUESTION = "Scores are already on a pad"


@pytest.fixture
def meeting(desk):
    """Eight players, two games, and two rounds on the first table's pad."""
    made = make_meeting(desk.league, desk.members[:8])
    begin(draw(made, last_game=2).sheets[0])
    return made


@pytest.fixture
def playing(meeting):
    return sheets_of(meeting).sheets[0]


def is_untouched(sheet):
    now = sheets_of(sheet.league.meetings.get()).sheets[0]
    return (seated_at(now), now.pad.code, now.pad.lines) == (
        seated_at(sheet),
        sheet.pad.code,
        sheet.pad.lines,
    )


def games_of(meeting, member):
    return [sheet.game for sheet in sheets_of(meeting).sheets if member in seated_at(sheet)]


def go_on(question, *ticked):
    for sheet in ticked:
        sheet.refresh_from_db()
    return question.press("Go on", drop=[f"{sheet.pk} {sheet.version}" for sheet in ticked])


def test_a_latecomer_starts_at_the_next_game(desk, visit, meeting, playing):
    visit("meeting", meeting.pk).press("Arrives", who=str(desk.members[8]), action="arrives")
    assert (games_of(meeting, desk.members[8]), is_untouched(playing)) == ([2], True)


def test_a_page_opened_before_the_game_began_starts_at_the_next_one_too(desk, visit):
    meeting = make_meeting(desk.league, desk.members[:8])
    first = draw(meeting, last_game=2).sheets[0]
    page = visit("meeting", meeting.pk)
    fill(first)
    page.press("Arrives", who=str(desk.members[8]), action="arrives")
    assert games_of(meeting, desk.members[8]) == [2]


def test_a_leaver_keeps_their_seat_in_a_last_game_that_has_begun(desk, visit, meeting):
    *done, last = sheets_of(meeting).sheets
    fill(*done)
    leaver = seated_at(last)[0]
    visit("meeting", meeting.pk).press("Leaves", who=str(leaver), action="leaves")
    assert (games_of(meeting, leaver), leaver in meeting.present.all()) == ([1, 2], False)


@pytest.mark.parametrize("is_ticked", [False, True])
def test_an_organiser_who_reaches_a_table_under_way_is_shown_its_scores(
    desk, visit, meeting, playing, is_ticked
):
    leaver = seated_at(playing)[1]
    question = visit("meeting", meeting.pk).press("Leaves", who=str(leaver), action="leaves", from_game=1)
    assert f"{leaver}</bdi><b>3 · 3</b>" in question.text
    assert games_of(meeting, leaver) == [1, 2]
    go_on(question, *[playing] * is_ticked)
    assert games_of(meeting, leaver) == ([] if is_ticked else [1])
    assert (f"{leaver} 3 · 3" in visit("club_history", desk.league.club_id).text) == is_ticked


def test_a_round_saved_after_the_question_was_asked_is_shown_too(visit, meeting, playing):
    leaver = seated_at(playing)[1]
    question = visit("meeting", meeting.pk).press("Leaves", who=str(leaver), action="leaves", from_game=1)
    begin(playing, rounds=3)
    again = question.press("Go on", drop=f"{playing.pk} {playing.version}")
    assert ("3 · 3 · 3" in again.text, games_of(meeting, leaver)) == (True, [1, 2])


@pytest.mark.parametrize("action", ["draw", "final"])
def test_a_redraw_seats_the_others_around_a_table_under_way(desk, visit, meeting, playing, action):
    meeting.present.add(*desk.members[8:])
    page = visit("meeting", meeting.pk)
    assert page.value("first_game", "Redraw the tables") == "2"
    go_on(page.press("Redraw the tables", action=action, first_game=1))
    first_game = sheets_of(meeting).games[0][1]
    assert ([sheet.table for sheet in first_game], is_untouched(playing)) == ([1, 2, 3], True)
    assert {member for sheet in first_game for member in seated_at(sheet)} == set(desk.members)


def test_the_api_passes_over_a_table_under_way_until_it_is_named_with_its_version(desk, meeting, playing):
    leaver = str(seated_at(playing)[0].pk)
    desk.at_meeting("arrivals", member=desk.ids[8], from_game=1)
    desk.at_meeting("draw", members=desk.ids, games=2, from_game=1)
    tables = desk.at_meeting("departures", member=leaver, from_game=1)
    assert ([table["under_way"] for table in tables[:2]], is_untouched(playing)) == ([True, False], True)
    read = {"game": 1, "table": 1, "version": playing.version}
    stale = [read | {"version": playing.version - 1}]
    assert desk.refusal("departures", member=leaver, from_game=1, drop_scores=stale) == "stale_sheet"
    table = desk.at_meeting("departures", member=leaver, from_game=1, drop_scores=[read])[0]
    assert (table["under_way"], len(table["lines"])) == (False, 3)


def test_the_apis_draw_starts_after_a_game_that_has_begun(desk, meeting):
    before = desk.tables()[:2]
    after = desk.at_meeting("draw", members=desk.ids, games=2)
    assert (after[:2], len(after)) == (before, 5)


@pytest.mark.parametrize("keep_score", [begin, lambda sheet: report(sheet, 9, 5, 2, 0)])
def test_a_program_needs_the_version_to_replace_what_a_pad_holds(desk, meeting, playing, keep_score):
    keep_score(playing)
    table = desk.tables()[0]
    path, lines = (
        f"sheets/{DAY}/1/1/",
        [{"member": line["member"]["id"], "hearts": 8} for line in table["lines"]],
    )
    assert desk.code("PUT", path, {"lines": lines}) == "under_way"
    assert desk.ok("PUT", path, {"lines": lines, "version": table["version"]})["status"] == "filled"


def test_whatever_else_would_drop_a_pads_scores_asks_first(visit, meeting, playing):
    chairs = [f"{sheet.pk} {seated_at(sheet)[0].pk}" for sheet in sheets_of(meeting).sheets[:2]]
    questions = [
        visit("sheet", playing.pk).press("This table didn't play"),
        visit("sheet", playing.pk).press("Save", detail="totals", **{f"total_{n}": 9 for n in range(4)}),
        visit("meeting_swap", meeting.pk).press("Swap them", chair=chairs),
        visit("meeting", meeting.pk).press("Delete"),
    ]
    for question in questions:
        assert (QUESTION in question.text, QUESTION in go_on(question).text) == (True, True)
    assert "would drop the scores" in visit("league_settings", meeting.league_id).press("Delete").text
    assert is_untouched(playing)
    go_on(questions[-1], playing)
    assert not Meeting.objects.exists()


def test_a_stage_that_has_begun_on_a_pad_is_removed_only_once_that_is_confirmed(desk, visit):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Final", top=4)
    final = begin(Stage.objects.get().sheets.get())
    question = visit("meeting", desk.league.meetings.get().pk).press("Remove “Final”")
    assert ("Final, table 1" in question.text, Stage.objects.count()) == (True, 1)
    go_on(question, final)
    assert not Stage.objects.exists()


def test_the_meetings_page_marks_a_table_under_way(visit, meeting):
    assert visit("meeting", meeting.pk).text.count(">under way<") == 1


def test_someone_who_never_entered_is_not_entered_by_leaving(desk, visit, meeting):
    desk.ok("PATCH", "", {"kind": "tournament"})
    visit("meeting", meeting.pk).press("Leaves", who=str(desk.members[11]), action="leaves")
    assert not desk.league.entries.exists()


def test_a_departure_says_which_table_it_breaks_up_and_who_moves(desk, visit):
    meeting = make_meeting(desk.league, desk.members[:6])
    leaver, *others = seated_at(draw(meeting, last_game=1, size=3).sheets[1])
    told = visit("meeting", meeting.pk).press("Leaves", who=str(leaver), action="leaves").text
    moves = " ; ".join(f"{member} → Game 1, table 1" for member in others)
    assert f"Broken up: Game 1, table 2. These players change tables: {moves}." in told


def test_a_draw_that_fails_for_withdrawn_players_names_them(desk):
    desk.ok("PATCH", f"entries/{desk.ids[2]}/", {"withdrawn": True})
    refused = desk.send("POST", f"meetings/{DAY}/draw/", {"members": desk.ids[:3], "games": 1})
    assert refused.json()["detail"].endswith(f"withdrawn aren't seated: {desk.members[2]}.")


@pytest.mark.django_db(transaction=True)
def test_in_a_browser_the_question_can_be_passed_with_nothing_ticked(browse, meeting, playing):
    leaver = seated_at(playing)[0]
    page = browse("meeting", meeting.pk, viewport={"width": 375, "height": 553})
    page.get_by_text("Someone arrives or leaves", exact=True).click()
    page.locator("#mover").fill(str(leaver))
    page.locator("#from-game").select_option("1")
    page.get_by_role("button", name="Leaves").click()
    expect(page.get_by_role("heading", name=QUESTION)).to_be_visible()
    page.wait_for_load_state()
    expect(page.get_by_text("Typed, but not saved")).to_have_count(0)
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_role("status").first).to_contain_text("plays at: Game 1, table 1.")
    assert (games_of(meeting, leaver), is_untouched(playing)) == ([1], True)
