from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.addresses import SERVER_HELP, link_address
from games.errors import Refusal
from games.management.spreadsheets import title
from games.services.clubs.clubs import find_club
from games.services.clubs.links import invite_organiser


class Command(BaseCommand):
    help = "Print a one-use link, good for seven days, at which an organiser chooses a username and password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--club", required=True, metavar="NAME", type=title)
        parser.add_argument("--create", action="store_true", help="make the club if it doesn't exist")
        parser.add_argument("--url", default="", help=SERVER_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            club = find_club(name=options["club"], create=options["create"])
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        self.stdout.write(link_address(invite_organiser(club=club, actor=None), server=options["url"]))
