from datetime import timedelta
from decimal import Decimal

from games.queries.clubs.standings import league_standings, standings_and_race, standings_by_date
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.leagues import create_league
from tests.support.clubs import DAY, make_league, make_sheet


def test_one_reading_gives_the_same_standings_and_race_as_two(db):
    league, members = make_league()
    assert standings_and_race(league) == ([], [])
    make_sheet(create_league(club=league.club, name="Coupe"), members[:3], [0, 5, 9])
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[1:5], [9, 5, 5, 0], day=DAY + timedelta(days=7))
    add_adjustment(league=league, member=members[4], points=Decimal(60), reason="Cake", actor=None)
    standings, race = standings_and_race(league)
    assert [line.points for line in standings] == [150, 100, 60, 50, 50]
    assert (standings, race) == (league_standings(league), standings_by_date(league))
