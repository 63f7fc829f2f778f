from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.errors import Refusal
from games.management.spreadsheets import title
from games.services.clubs.clubs import find_club
from games.services.clubs.keys import make_club_key


class Command(BaseCommand):
    help = "Print a new key with which a program runs one club through the API. It is shown only once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--club", required=True, metavar="NAME", type=title)
        parser.add_argument("--create", action="store_true", help="make the club if it doesn't exist")
        parser.add_argument(
            "--name", default="API", type=title, help="what the admin and the history call it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            club = find_club(name=options["club"], create=options["create"])
            self.stdout.write(make_club_key(club=club, name=options["name"], actor=None))
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
