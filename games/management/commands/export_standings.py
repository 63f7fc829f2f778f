import json

from games.management.spreadsheets import ExportCommand
from games.models import League
from games.queries.clubs.audience import Audience
from games.queries.clubs.exports import standings_table
from games.queries.clubs.standings import league_standings
from games.queries.clubs.standings_json import standings_json
from games.spreadsheets.writing import FORMATS


class Command(ExportCommand):
    help = "Write a league's standings, with full names."
    formats = [*FORMATS, "json"]

    def content(self, league: League, kind: str) -> bytes:
        if kind == "json":
            standings = standings_json(league_standings(league), Audience(league, full_names=True))
            return f"{json.dumps(standings, ensure_ascii=False)}\n".encode()
        return FORMATS[kind].write(standings_table(league))
