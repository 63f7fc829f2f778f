from datetime import timedelta
from decimal import Decimal

from games.queries.clubs.laps import laps_of
from games.queries.clubs.standings import league_standings
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.leagues import create_league
from tests.support.clubs import DAY, make_league, make_sheet


def test_the_race_ends_on_the_standings(db):
    league, members = make_league()
    assert (league_standings(league), laps_of(league)) == ([], [])
    make_sheet(create_league(club=league.club, name="Coupe"), members[:3], [0, 5, 9])
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[1:5], [9, 5, 5, 0], day=DAY + timedelta(days=7))
    add_adjustment(league=league, member=members[4], points=Decimal(60), reason="Cake", actor=None)
    standings, race = league_standings(league), laps_of(league)
    assert [line.points for line in standings] == [150, 100, 60, 50, 50]
    assert list(zip(race[-1].players, race[-1].ranks, race[-1].points, strict=True)) == [
        (str(line.member.pk), line.rank, line.points) for line in standings
    ]
