from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.errors import InvalidInput
from games.models import User
from games.services.accounts.credentials import set_password


class Command(BaseCommand):
    """Replaces Django's command, which would leave the account's API tokens working."""

    help = "Set an account's password, and sign it out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            account = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            superusers = ", ".join(User.objects.filter(is_superuser=True).values_list("username", flat=True))
            hint = f" Those that run the server: {superusers}." if superusers else ""
            raise CommandError(f"There is no account named {options['username']!r}.{hint}") from None
        try:
            password, again = getpass("Password: "), getpass("Password (again): ")
        except EOFError:
            raise CommandError("No password was typed.") from None
        if password != again:
            raise CommandError("The two passwords differ.")
        had_code = bool(account.recovery_digest)
        try:
            set_password(account=account, password=password)
        except InvalidInput as refusal:
            raise CommandError(" ".join(error.detail for error in refusal.errors)) from None
        self.stdout.write(f"The password of {account} is changed, and the account is signed out everywhere.")
        if had_code:
            self.stdout.write("Its recovery code has ended: sign in to get a new one.")
