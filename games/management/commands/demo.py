from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation import gettext as _

from games.addresses import SERVER_HELP, link_address
from games.services.clubs.demo import fill_demo
from games.services.clubs.links import make_sign_in_link


class Command(BaseCommand):
    help = "Fill a made-up club with a published season, and print a one-use link to sign in to it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--url", default="", help=SERVER_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        league, account = fill_demo()
        ready = _(
            "The made-up club “%(club)s” is ready. While the server runs, this link signs you in, once:"
        )
        self.stderr.write(ready % {"club": league.club}, style_func=str)
        self.stdout.write(link_address(make_sign_in_link(account=account), server=options["url"]))
