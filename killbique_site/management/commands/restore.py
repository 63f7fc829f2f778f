from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from killbique_site.database.backups import restore


class Command(BaseCommand):
    help = "Load a file made by `killbique backup`. If it fails, nothing changes."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="Replace the data that is there.")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        manifest = restore(file, overwrite=overwrite)
        self.stdout.write(f"Restored the data of {manifest.made_at}.")
