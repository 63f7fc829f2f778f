from typing import Any

from django.core.management.base import CommandParser

from games.management.spreadsheets import ImportCommand, title, told
from games.models import Club
from games.services.clubs.imports.plans import Plan, Progress
from games.services.clubs.imports.results import import_results
from games.services.clubs.leagues import find_league


class Command(ImportCommand):
    help = "Import a league's score sheets from a spreadsheet, all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--league", required=True, metavar="NAME", type=title)
        parser.add_argument(
            "--force",
            action="store_true",
            help="overwrite corrections and sheets of other players, and add twins of stored sheets",
        )

    def load(self, club: Club, data: bytes, progress: Progress, options: dict[str, Any]) -> Plan:
        create, force = options["create"], options["force"]
        league = find_league(club=club, name=options["league"], create=create)
        return import_results(
            league=league, data=data, create=create, force=force, progress=progress, **told(options)
        )
