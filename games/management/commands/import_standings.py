from argparse import BooleanOptionalAction
from typing import Any

from django.core.management.base import CommandParser

from games.management.spreadsheets import ImportCommand, title, told
from games.models import Club
from games.services.clubs.imports.plans import Plan, Progress
from games.services.clubs.imports.standings import import_standings
from games.services.clubs.leagues import find_league


class Command(ImportCommand):
    help = "Keep a past season of which only the ranking is left, as a closed league."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--league", required=True, metavar="NAME", type=title)
        for option, help_text in (
            ("--thousands", "1,245 or 1.245 is 1245"),
            ("--running-totals", "a grid's last points are its total"),
            ("--by-points", "pass over the file's ranks"),
        ):
            parser.add_argument(option, action=BooleanOptionalAction, help=help_text)

    def load(self, club: Club, data: bytes, progress: Progress, options: dict[str, Any]) -> Plan:
        name, create = options["league"], options["create"]
        if not create:
            find_league(club=club, name=name)
        return import_standings(club=club, league_name=name, data=data, create=create, **told(options))
