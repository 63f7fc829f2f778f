"""Laps that were kept give what ranking every date afresh gives."""

from datetime import timedelta
from decimal import Decimal

import pytest

from games.models import Adjustment, League, Member, ScoreSheet, SheetLine
from games.queries.clubs.laps import Lap, each_date, laps_of
from tests.support.clubs import DAY, make_league, make_sheet

CHANGES = {
    "hearts": lambda league, members: SheetLine.objects.filter(sheet__date=DAY, hearts=0).update(hearts=12),
    "a seat": lambda league, members: SheetLine.objects.filter(member=members[0]).update(member=members[5]),
    "a void": lambda league, members: ScoreSheet.objects.filter(date=DAY).update(status="void"),
    "a date": lambda league, members: ScoreSheet.objects.filter(date=DAY).update(date=DAY - timedelta(1)),
    "a visitor": lambda league, members: Member.objects.filter(pk=members[0].pk).update(is_visitor=True),
    "scoring": lambda league, members: League.objects.update(scoring="hearts"),
    "an adjustment": lambda league, members: Adjustment.objects.update(points=Decimal(-2)),
}


@pytest.fixture
def season(db):
    league, members = make_league()
    for week in range(3):
        make_sheet(league, members[week : week + 3], [9, 5, 0], day=DAY + timedelta(7 * week))
    Adjustment.objects.create(league=league, member=members[1], date=DAY, points=-1, reason="Late")
    return league, members


def afresh(league):
    return [Lap.of(step.date, step.lines()) for step in each_date(league)]


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_the_past_is_seen(season, change):
    league, members = season
    before = laps_of(league)
    CHANGES[change](league, members)
    league = League.objects.get()
    assert before != laps_of(league) == afresh(league)


def test_a_new_sheet_leaves_earlier_dates_as_they_were(season):
    league, members = season
    before = laps_of(league)
    make_sheet(league, members[:3], [0, 5, 9], day=DAY + timedelta(14), game=2)
    after = laps_of(league)
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, True, False]
    assert after == afresh(league)
