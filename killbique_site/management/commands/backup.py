from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from killbique_site.database.backups import back_up


class Command(BaseCommand):
    help = "Save the whole database to one file, as it is at one instant. The server may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="Such as killbique.zip. An older backup is replaced.")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Saved to {file} ({file.stat().st_size / 1000:,.0f} kB).")
