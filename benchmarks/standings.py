"""Standings by number of sheets, through the API's route and the admin's page.

Run as `python -m benchmarks.standings`. It exits 1 if a target is missed. Each time is the best of a few
whole requests through Django's test client, ratings and rendering included.
"""

import os
import sys
import time
from typing import TYPE_CHECKING, NamedTuple

import django
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from killbique_site.database.address import django_database
from tests.support.servers import throwaway_postgres

if TYPE_CHECKING:
    from games.models import League

PLAYERS, SHEETS = 500, 10_000
MOST_SECONDS, MOST_GROWTH = 1, 12

# Tables of 3 to 6 in turn, 100 sheets a date. Each seat draws from its own sixth of the members.
_SHEETS = """
    WITH sheet AS (
        INSERT INTO games_scoresheet
            (id, league_id, date, game, "table", status, rounds, is_corrected, version, updated_at)
        SELECT gen_random_uuid(), %(league)s, date '2020-01-01' + n / 100, 1 + n / 25 %% 4, 1 + n %% 25,
               'filled', 3 + n %% 4, false, 1, now()
        FROM generate_series(0, %(count)s - 1) AS n
        RETURNING id, rounds
    )
    INSERT INTO games_sheetline (sheet_id, seat, member_id, hearts)
    SELECT id, seat, (%(members)s)[1 + seat + 6 * floor(random() * ceil((%(players)s - seat) / 6.0))::int],
           2 + floor(random() * 3 * rounds)
    FROM sheet, generate_series(0, rounds - 1) AS seat
"""


class Timing(NamedTuple):
    seconds: float
    queries: int
    python_seconds: float  # of processor, which other programs disturb less

    def __str__(self) -> str:
        return f"takes {self.seconds:.3f} s ({self.python_seconds:.3f} in Python), in {self.queries} queries"


def timed(client: Client, url: str, runs: int) -> Timing:
    timings = []
    for _ in range(runs):
        with connection.cursor() as cursor:
            cursor.execute("UPDATE games_club SET revision = revision + 1")  # so that nothing is remembered
        with CaptureQueriesContext(connection) as queries:
            start, used = time.perf_counter(), time.process_time()
            assert client.get(url).status_code == 200
            timings.append(Timing(time.perf_counter() - start, len(queries), time.process_time() - used))
    return min(timings)


def fill(statement: str, **values: object) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT setseed(0)")
        cursor.execute(statement, values)  # type: ignore[arg-type]
        cursor.execute("VACUUM ANALYZE")


def large_league(name: str, sheets: int) -> "League":
    from games.models import League
    from games.services.clubs.clubs import create_club
    from games.services.clubs.members import MemberEntry, add_members

    club = create_club(name=name)
    members = add_members(club=club, entries=[MemberEntry(f"Player{n} Name{n}") for n in range(PLAYERS)])
    league = League.objects.create(club=club, name="Season", is_published=True)
    fill(_SHEETS, league=league.pk, count=sheets, members=[member.pk for member in members], players=PLAYERS)
    return league


def use_database(url: str) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()  # models can be imported only from here on
    address = django_database(url)
    connection.settings_dict.update(NAME=address["NAME"], HOST=address["HOST"])


def standings_meet_their_targets(client: Client) -> bool:
    timings = []
    for count in (SHEETS, 10 * SHEETS):
        league = large_league(f"Club {count}", count)
        route = timed(client, f"/api/v1/leagues/{league.pk}/standings/", runs=3)
        page = timed(client, f"/admin/leagues/{league.pk}/", runs=3)
        print(f"{PLAYERS} players, {count:,} sheets: the route {route}; the admin's page {page}")
        timings.append(route)
    few, many = timings
    print(f"Ten times the sheets take {many.seconds / few.seconds:.1f} times as long (at most {MOST_GROWTH})")
    return (
        few.seconds < MOST_SECONDS
        and many.seconds <= MOST_GROWTH * few.seconds
        and few.queries == many.queries
    )


def main() -> int:
    with throwaway_postgres() as postgres:
        use_database(postgres.new_database())
        from games.models import User

        client = Client()
        client.force_login(User.objects.create_superuser("root"))
        met = standings_meet_their_targets(client)
        connection.close()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
