"""A tournament by API, with the cases on which other programs have failed."""

import pytest

from games.models import Stage
from games.queries.clubs.qualifiers import drifts
from games.queries.clubs.standings import league_standings
from games.services.clubs.meetings.stages import remove_stage
from games.services.clubs.merging import merge_members
from tests.support.club_api import Desk, send
from tests.support.clubs import DAY

FIGURES = ("points", "games", "wins", "hearts")


@pytest.fixture
def qualified(desk):
    desk.qualify_in_order()
    return desk


def seating(desk, tables, game):
    return [desk.seats(table) for table in tables if table["game"] == game]


def test_the_winner_of_the_final_is_first_and_stages_add_no_points(qualified):
    desk, before = qualified, qualified.standings()
    semis = desk.at_meeting("stages", name="Demi-finales", top=8)
    assert seating(desk, semis, 2) == [[0, 3, 4, 7], [1, 2, 5, 6]]
    assert desk.refusal("stages", name="Finale", per_table=2) == "sheets_waiting"
    desk.fill(semis[3], 0, 2, 5, 9)
    assert [index for index, _rank in desk.ranks()] == list(range(12))
    desk.fill(semis[4], 9, 5, 2, 0)
    final = desk.at_meeting("stages", name="Finale", per_table=2)[-1]
    assert (final["stage"], desk.seats(final)) == ("Finale", [1, 7, 2, 4])
    desk.fill(final, 2, 5, 5, 9)

    after = desk.standings()
    assert desk.ranks() == list(zip([4, 7, 2, 1, 3, 5, 0, 6, 8, 9, 10, 11], range(1, 13), strict=True))
    assert [after[index]["stage"] for index in (4, 3, 8)] == ["Finale", "Demi-finales", None]
    assert (after[7]["tie_break"], after[4]["tie_break"]) == ("earlier_rank", None)
    assert all(after[index][name] == before[index][name] for index in after for name in FIGURES)
    assert after[4]["rating"] > before[4]["rating"]
    assert league_standings(desk.league)[0].member == desk.members[4]
    desk.ok("PATCH", "", {"closed": True})
    assert desk.standings() == after


def test_a_tie_at_the_cut_is_for_the_organiser_to_settle(qualified):
    qualified.put(1, 2, {1: 13, 4: 11, 7: 7, 10: 4}, version=1)
    assert qualified.refusal("stages", name="Finale", top=4) == "tie_at_cut"
    assert qualified.seats(qualified.at_meeting("stages", name="Finale", top=5)[-1]) in (
        [0, 1, 2, 3, 4],
        [0, 1, 2, 4, 3],
    )


def test_seven_qualifiers_and_one_who_withdraws_before_being_seated(qualified):
    qualified.ok("PATCH", f"entries/{qualified.ids[1]}/", {"withdrawn": True})
    assert seating(qualified, qualified.at_meeting("stages", name="Demi", top=7), 2) == [
        [0, 4, 5],
        [2, 3, 6, 7],
    ]
    assert qualified.standings()[1]["rank"] == 8


def test_a_qualifier_who_withdraws_after_being_seated_unseats_nobody_and_can_be_replaced(qualified):
    desk = qualified
    tables = desk.at_meeting("stages", name="Finale", top=4)
    desk.ok("PATCH", f"entries/{desk.ids[1]}/", {"withdrawn": True})
    assert desk.tables() == tables
    (drift,) = drifts(desk.league)
    assert (drift.missing, drift.extra) == ([desk.members[4]], [desk.members[1]])
    assert desk.seats(desk.at_meeting("departures", member=desk.ids[1], from_game=1)[-1]) == [0, 2, 3]
    remove_stage(stage=Stage.objects.get(), actor=None)
    assert desk.seats(desk.at_meeting("stages", name="Finale", top=4)[-1]) == [0, 2, 3, 4]


def test_someone_who_never_played_can_be_put_in_the_final_and_win_it(db):
    desk = Desk(players=13)
    desk.qualify_in_order()
    final = desk.at_meeting("stages", name="Finale", members=[desk.ids[index] for index in (12, 9, 0)])[-1]
    assert desk.seats(final) == [0, 9, 12]
    desk.fill(final, 0, 2, 9)
    assert desk.ranks()[:4] == [(12, 1), (9, 2), (0, 3), (1, 4)]
    assert [desk.standings()[12][name] for name in FIGURES] == [0, 0, 0, 0]


def test_a_sheet_corrected_after_the_semi_finals_reorders_but_unseats_nobody(qualified):
    desk = qualified
    semis = desk.at_meeting("stages", name="Demi", top=8)[3:]
    for table in semis:
        desk.fill(table, 9, 5, 2, 0)
    desk.put(1, 3, {2: 12, 5: 9, 8: 6, 11: 16}, version=1)
    assert [desk.seats(table) for table in desk.tables()[3:]] == [desk.seats(table) for table in semis]
    assert desk.ranks()[8] == (11, 9)
    assert [(drift.missing, drift.extra) for drift in drifts(desk.league)] == [
        ([desk.members[11]], [desk.members[7]])
    ]


def test_when_everyone_withdraws_results_stay_and_nobody_is_drawn_or_qualified(qualified):
    desk, before = qualified, qualified.ranks()
    for member in desk.ids:
        desk.ok("PATCH", f"entries/{member}/", {"withdrawn": True})
    assert desk.ranks() == before
    assert desk.refusal("stages", name="Finale", top=4) == "invalid_request"
    assert desk.refusal("draw", members=desk.ids, games=2) == "invalid_request"


def test_everyone_can_leave_a_drawn_meeting(desk):
    desk.at_meeting("draw", members=desk.ids, games=2)
    for member in desk.ids:
        tables = desk.at_meeting("departures", member=member, from_game=1)
        assert all(3 <= len(table["lines"]) <= 6 for table in tables)
    assert tables == []


def test_a_latecomer_and_a_leaver_change_one_table_a_game(desk):
    drawn = desk.at_meeting("draw", members=desk.ids[:11], games=3)
    for table in drawn[:3]:
        desk.fill(table, *[2] * len(table["lines"]))
    for action, member in (("arrivals", 11), ("departures", 0)):
        before = desk.tables()
        after = desk.at_meeting(action, member=desk.ids[member], from_game=2)
        changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
        assert [new["game"] for _old, new in changed] == [2, 3]
        assert all(set(desk.seats(old)) ^ set(desk.seats(new)) == {member} for old, new in changed)
        assert all(old["pad"] != new["pad"] for old, new in changed)
        assert desk.at_meeting(action, member=desk.ids[member], from_game=2) == after


def test_a_draw_keeps_teammates_apart_and_never_touches_a_stage(qualified):
    desk = qualified
    for index, member in enumerate(desk.ids):
        desk.ok("PATCH", f"entries/{member}/", {"team": f"Team {index % 4}"})
    drawn = desk.at_meeting("draw", members=desk.ids, games=2)[3:]
    assert [sorted(index % 4 for index in desk.seats(table)) for table in drawn] == [[0, 1, 2, 3]] * 3
    for table in drawn:
        desk.fill(table, 0, 0, 0, 0)
    seated = desk.at_meeting("stages", name="Finale", top=4)
    assert desk.refusal("draw", members=desk.ids, games=3, from_game=3) == "game_played"
    assert desk.tables() == seated


def test_categories_and_teams_are_ranked_and_stay_as_they_were_at_closing(qualified):
    desk = qualified
    desk.ok("PATCH", "", {"team_size": 2, "age_categories": [{"name": "Junior", "born_from": "2012-01-01"}]})
    born = f"clubs/{desk.league.club_id}/members/{desk.ids[9]}/"
    send(desk.key, "PATCH", born, {"birth_date": "2014-07-01"})
    desk.ok("PATCH", f"entries/{desk.ids[5]}/", {"categories": ["JUNIOR"], "team": "Les Cabris"})
    for index, team in {0: "les cabris", 11: "Les Cabris", 2: "Boucs", 3: "Boucs"}.items():
        desk.ok("PATCH", f"entries/{desk.ids[index]}/", {"team": team})
    teams = [{"rank": 1, "team": "Boucs", "points": 5.75}, {"rank": 1, "team": "Les Cabris", "points": 5.75}]
    for _when in ("open", "closed"):
        assert (desk.ranks("?category=junior"), desk.ok("GET", "teams/")["results"]) == (
            [(5, 1), (9, 2)],
            teams,
        )
        desk.ok("PATCH", "", {"closed": True})
        send(desk.key, "PATCH", born, {"birth_date": None})


def test_two_entries_become_one_at_a_merge(desk):
    desk.ok("PATCH", f"entries/{desk.ids[0]}/", {"categories": ["Junior"]})
    desk.ok("PATCH", f"entries/{desk.ids[1]}/", {"team": "Boucs"})
    merge_members(keep=desk.members[0], duplicate=desk.members[1], actor=None)
    assert [(entry["categories"], entry["team"]) for entry in desk.ok("GET", "entries/")["results"]] == [
        (["Junior"], "Boucs")
    ]


def test_a_result_is_replaced_or_voided_only_with_its_version(desk):
    path, lines = (
        f"sheets/{DAY}/1/1/",
        [{"member": member, "round_hearts": [2, 3]} for member in desk.ids[:3]],
    )
    first = desk.ok("PUT", path, {"lines": lines})
    assert (first["lines"][0]["hearts"], desk.ok("PUT", path, {"lines": lines})) == (5, first)
    other = [line | {"round_hearts": [0, 4]} for line in lines]
    assert [desk.code("PUT", path, {"lines": other, **more}) for more in ({}, {"version": 7})] == [
        "stale_sheet"
    ] * 2
    second = desk.ok("PUT", path, {"lines": other, "version": 1, "reason": "Misread"})
    assert desk.code("POST", f"{path}void/", {"version": 1}) == "stale_sheet"
    for _again in range(2):
        assert desk.ok("POST", f"{path}void/", {"version": second["version"]})["status"] == "void"
    assert desk.ok("PUT", path, {"lines": lines})["version"] > second["version"]
    told = desk.league.audit.get(action="sheet_changed")
    assert (told.reason, told.via, told.key.name) == ("Misread", "api", "Laptop")


@pytest.mark.parametrize(
    "lines",
    [
        [{"hearts": 15}] * 3,
        [{"hearts": 2}] * 2,
        [{"hearts": 2}, {"hearts": 2}, {}],
        [{"hearts": 9, "round_hearts": [2]}] * 3,
        [{"bets": [{"low": 0, "high": 0}], "goats": [0]}] * 3,
        [{"hearts": "2"}] * 3,
        [{"heart": 2}] * 3,
    ],
)
def test_a_sheet_that_breaks_the_rules_is_refused_and_makes_no_meeting(desk, lines):
    sent = [line | {"member": member} for line, member in zip(lines, desk.ids, strict=False)]
    assert desk.send("PUT", f"sheets/{DAY}/1/1/", {"lines": sent}).json()["errors"][0]["field"] == "lines"
    assert not desk.league.meetings.exists()
