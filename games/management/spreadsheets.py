"""What the import and export commands share."""

import io
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from tqdm import tqdm

from games.errors import Refusal
from games.models import Club, League
from games.services.clubs.clubs import find_club
from games.services.clubs.imports.plans import ImportRefused, Plan, Progress
from games.services.clubs.leagues import find_league
from games.spreadsheets.formats.tabs import MAX_BYTES
from games.spreadsheets.notes import Note

LANGUAGES = [code for code, _name in settings.LANGUAGES]


def terminal_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return locale[:2] if locale[:2] in LANGUAGES else settings.LANGUAGE_CODE


def title(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's accents undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


class SpreadsheetCommand(BaseCommand, ABC):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--club", required=True, metavar="NAME", type=title)
        parser.add_argument("--language", choices=LANGUAGES, help="by default the terminal's, else English")

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        with translation.override(options["language"] or terminal_language()):
            try:
                self.run(options)
            except Refusal as refusal:
                raise CommandError(refusal.detail) from None
            except OSError as error:
                raise CommandError(f"{error.filename or ''}: {error.strerror}".lstrip(": ")) from None

    @abstractmethod
    def run(self, options: dict[str, Any]) -> None: ...


class ImportCommand(SpreadsheetCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV or XLSX")
        super().add_arguments(parser)
        parser.add_argument("--create", action="store_true", help="make whatever doesn't exist yet")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would be done, and write nothing"
        )

    @abstractmethod
    def load(self, club: Club, data: bytes, progress: Progress, options: dict[str, Any]) -> Plan: ...

    def run(self, options: dict[str, Any]) -> None:
        with Path(options["file"]).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        # It shows on a terminal only, and only once the import has proved long.
        bar = tqdm(
            total=1, disable=None, delay=1, leave=False, bar_format="{percentage:3.0f}% |{bar}| {elapsed}"
        )
        try:
            with bar, transaction.atomic():
                club = find_club(name=options["club"], create=options["create"])
                plan = self.load(club, data, lambda share: _move(bar, share), options)
                transaction.set_rollback(options["dry_run"])
        except ImportRefused as refusal:
            self._report_refusal(refusal)
            raise
        self._tell(_("Warning: %(note)s"), [*plan.notes.warnings, *plan.conflicts])
        self._summarise(plan)
        self.stdout.write(
            _("Dry run: nothing was written.") if options["dry_run"] else _("The file is imported.")
        )

    def _report_refusal(self, refusal: ImportRefused) -> None:
        plan = refusal.plan
        self._tell(_("Warning: %(note)s"), plan.notes.warnings)
        self._tell(_("Error: %(note)s"), plan.notes.errors)
        self._tell(_("To confirm: %(note)s"), plan.conflicts)
        if plan.notes.errors:
            self.stderr.write(_unused_columns(plan), ending="", style_func=str)
        if plan.has_unknown_names:
            self.stderr.write(_("To add the unknown names as members, run again with --create."))
        if plan.conflicts:
            self.stderr.write(_("To confirm, run again with --force."))

    def _tell(self, line: str, notes: Iterable[Note]) -> None:
        for note in notes:
            self.stderr.write(line % {"note": note}, style_func=str)

    def _summarise(self, plan: Plan) -> None:
        self.stdout.write("\n".join(plan.summary(with_zeros=True)))
        self.stdout.write(_unused_columns(plan), ending="")


class ExportCommand(SpreadsheetCommand):
    formats: list[str]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--league", required=True, metavar="NAME", type=title)
        parser.add_argument("--format", choices=self.formats, help="by default that of --output, else csv")
        parser.add_argument("--output", metavar="FILE", type=Path, help="by default standard output")

    @abstractmethod
    def content(self, league: League, kind: str) -> bytes: ...

    def run(self, options: dict[str, Any]) -> None:
        output = options["output"] and Path(options["output"])
        suffix = output.suffix[1:].lower() if output else ""
        kind = options["format"] or (suffix if suffix in self.formats else "csv")
        if kind == "xlsx" and not output and self.stdout.isatty():
            raise CommandError(_("A workbook can't be shown in a terminal. Give --output FILE."))
        content = self.content(
            find_league(club=find_club(name=options["club"]), name=options["league"]), kind
        )
        if output:
            output.write_bytes(content)
        elif binary := getattr(self.stdout, "buffer", None):
            binary.write(content)
            binary.flush()
        else:
            self.stdout.write(content.decode(), ending="")


def _unused_columns(plan: Plan) -> str:
    return f"{told}\n" if (told := plan.notes.about_unused_columns) else ""


def _move(bar: "tqdm[Any]", share: float) -> None:
    bar.update(share - bar.n)
