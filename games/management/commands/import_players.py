from typing import Any

from games.management.spreadsheets import ImportCommand, told
from games.models import Club
from games.services.clubs.imports.plans import Plan, Progress
from games.services.clubs.imports.players import import_players


class Command(ImportCommand):
    help = "Import a club's members from a spreadsheet, all or nothing."

    def load(self, club: Club, data: bytes, progress: Progress, options: dict[str, Any]) -> Plan:
        return import_players(
            club=club, data=data, create=options["create"], progress=progress, **told(options)
        )
