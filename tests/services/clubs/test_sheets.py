from concurrent.futures import ThreadPoolExecutor
from datetime import date
from decimal import Decimal
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import ProtectedError

from games.errors import InvalidInput, Refusal
from games.models import AuditEntry, ScoreSheet
from games.queries.clubs.standings import club_ratings, league_standings
from games.rules.sheets import from_bets, from_rounds, from_totals
from games.services.clubs.adjustments import add_adjustment, void_adjustment
from games.services.clubs.leagues import close_league, create_league, delete_league
from games.services.clubs.meetings.dates import delete_meeting, move_meeting, open_meeting
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.sheets import StaleSheet, enter_sheet, restore_sheet, store_sheets, void_sheet
from tests.support.clubs import DAY, draft, make_league, make_organiser, make_sheet


def points(league):
    return [(line.member.name.split()[0], line.points) for line in league_standings(league)]


@pytest.mark.parametrize(
    "scores",
    [
        from_totals([9, 5, 0]),
        from_rounds([[2, 5], [0, 3], [4, 4]]),
        from_bets(
            [[(61, None), (0, 0)], [(1, 10), (1, 20)], [(0, 0), (61, None)]], [[70, 0], [4, 30], [9, 9]]
        ),
    ],
)
def test_each_level_of_detail_is_stored_as_it_was_entered(league, members, scores):
    make_sheet(league, members[:3], scores)
    assert ScoreSheet.objects.get().scores == scores
    assert league.meetings.get().date == DAY


def test_a_drawn_sheet_counts_nowhere_until_it_is_filled(league, members):
    waiting = make_sheet(league, members[:3], None)
    assert points(league) == []
    filled = enter_sheet(league=league, draft=draft(members[:3], [9, 5, 0]), version=0, actor=None)
    assert (filled.pk, filled.is_corrected) == (waiting.pk, False)
    assert points(league) == [("Léa", 100), ("Noé", 50), ("Zoé", 0)]


def test_a_correction_shows_at_once_and_keeps_who_and_the_old_values(league, members):
    odile, sheet = make_organiser(league.club), make_sheet(league, members[:3], [9, 5, 0])
    sheet = enter_sheet(
        league=league, draft=draft(members[:3], [2, 5, 0], replaces=sheet), version=1, actor=odile
    )
    entry = sheet.audit.first()
    assert (entry.actor, entry.before["totals"], entry.after["totals"]) == (odile, [9, 5, 0], [2, 5, 0])
    assert sheet.is_corrected
    assert points(league)[0] == ("Noé", 100)


def test_an_edit_of_a_sheet_changed_meanwhile_is_refused(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    enter_sheet(league=league, draft=draft(members[:3], [8, 5, 0], replaces=sheet), version=1, actor=None)
    with pytest.raises(StaleSheet):
        enter_sheet(league=league, draft=draft(members[:3], [7, 5, 0], replaces=sheet), version=1, actor=None)
    assert ScoreSheet.objects.get().scores.totals == (8, 5, 0)


def test_the_same_sheet_sent_eight_times_at_once_is_saved_once(transactional_db):
    league, members = make_league()

    def send(_):
        try:
            return enter_sheet(league=league, draft=draft(members[:3], [9, 5, 0]), version=0, actor=None).pk
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(send, range(8)))) == 1
    assert AuditEntry.objects.count() == 1


def test_a_table_holds_one_sheet_until_it_is_voided(league, members):
    first = make_sheet(league, members[:3], [9, 5, 0])
    with pytest.raises(InvalidInput, match="already has a sheet for table 1"):
        make_sheet(league, members[3:], [9, 5, 0])
    void_sheet(sheet=first, actor=None)
    second = make_sheet(league, members[3:], [9, 5, 0])
    assert points(league)[0] == ("Hugo", 100)
    with pytest.raises(InvalidInput):
        restore_sheet(sheet=first, actor=None)
    void_sheet(sheet=second, actor=None)
    restore_sheet(sheet=first, actor=None)
    assert points(league)[0] == ("Léa", 100)


def test_a_batch_is_stored_whole_or_not_at_all(league, members):
    with pytest.raises(InvalidInput):
        store_sheets(
            league=league, drafts=[draft(members[:3], [9, 5, 0]), draft(members[3:], [0, 2, 3])], actor=None
        )
    assert not ScoreSheet.objects.exists()


def test_another_clubs_member_cannot_be_seated(league, members):
    _, strangers = make_league("Les Boucs")
    with pytest.raises(Refusal, match="no longer in this club"):
        make_sheet(league, [*members[:2], strangers[0]], [9, 5, 0])


def test_an_online_sheet_can_be_voided_but_not_edited(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0], online_id=uuid4())
    with pytest.raises(Refusal, match="not edited"):
        make_sheet(league, members[:3], [2, 5, 0], replaces=sheet)
    void_sheet(sheet=sheet, actor=None)
    assert points(league) == []


def test_a_closed_league_is_read_only_until_it_is_reopened(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    adjustment = add_adjustment(
        league=league, member=members[0], points=Decimal(1), reason="Cake", actor=None
    )
    meeting = league.meetings.get()
    writes = [
        lambda: make_sheet(league, members[3:], [9, 5, 0], table=2),
        lambda: void_sheet(sheet=sheet, actor=None),
        lambda: restore_sheet(sheet=sheet, actor=None),
        lambda: add_adjustment(league=league, member=members[0], points=Decimal(1), reason="Tea", actor=None),
        lambda: void_adjustment(adjustment=adjustment, actor=None),
        lambda: open_meeting(league=league, date=date(2026, 4, 1)),
        lambda: move_meeting(meeting=meeting, date=date(2026, 5, 1), actor=None),
    ]
    close_league(league=league, closed=True, actor=None)
    for write in writes:
        with pytest.raises(Refusal, match="is closed"):
            write()
    close_league(league=league, closed=False, actor=None)
    for write in writes:
        write()
    assert league.sheets.filter(date=date(2026, 5, 1)).count() == 2


def test_an_adjustment_moves_points_until_it_is_voided(league, members):
    make_sheet(league, members[:3], [9, 5, 0])
    asked = {
        "league": league,
        "member": members[0],
        "points": Decimal("-50.5"),
        "reason": "Late",
        "key": uuid4(),
    }
    add_adjustment(**asked, actor=None)
    adjustment = add_adjustment(**asked, actor=None)
    assert points(league)[:2] == [("Noé", 50), ("Léa", Decimal("49.5"))]
    void_adjustment(adjustment=adjustment, actor=None)
    assert points(league)[0] == ("Léa", 100)
    assert AuditEntry.objects.first().before.items() >= {"points": "-50.50", "reason": "Late"}.items()


def test_nothing_that_has_results_can_be_deleted(league, members):
    sheet = make_sheet(league, members[:3], [9, 5, 0])
    void_sheet(sheet=sheet, actor=None)
    for row in (league.club, league, members[0], members[0].player, sheet):
        with pytest.raises(ProtectedError):
            row.delete()
    with pytest.raises(Refusal, match="has results"):
        delete_league(league=league)
    with pytest.raises(Refusal, match="has results"):
        delete_meeting(meeting=league.meetings.get())


def test_a_rating_follows_the_order_of_play_and_not_of_entry(db):
    rated = []
    for club, games in (("One", (1, 2)), ("Two", (2, 1))):
        league, members = make_league(club)
        for game in games:
            make_sheet(league, members[:3], {1: [9, 5, 0], 2: [0, 5, 9]}[game], game=game)
        rated.append([line.rating for line in league_standings(league)])
    assert rated[0] == rated[1]
    assert len(set(rated[0])) == 3


def test_standings_take_the_same_few_queries_however_many_sheets(league, members, django_assert_num_queries):
    more = add_members(club=league.club, entries=[MemberEntry(f"Player {index}") for index in range(30)])
    for table in range(10):
        make_sheet(league, more[3 * table : 3 * table + 3], [9, 5, 0], table=table + 1)
        with django_assert_num_queries(6):  # five reads, and the setting that turns JIT off
            assert len(league_standings(league)) == 3 * table + 3


def test_a_rating_spans_the_clubs_leagues_and_counts_an_online_game_once(league, members):
    next_season, online_id = create_league(club=league.club, name="Next"), uuid4()
    make_sheet(league, members[:3], [9, 5, 0], online_id=online_id)
    once = club_ratings(league.club)
    make_sheet(next_season, members[:3], [9, 5, 0], online_id=online_id)
    assert club_ratings(league.club) == once
    make_sheet(next_season, members[:3], [9, 5, 0])
    leader = league_standings(league)[0]
    assert leader.games == 1
    assert leader.rating > once[members[0].pk]
