"""What the import and export commands share."""

import gc
import io
import os
import shlex
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from tqdm import tqdm

from games.competition.name_parts import NameOrder
from games.errors import Refusal
from games.models import Club, League
from games.queries.clubs.names import public_names
from games.services.clubs.clubs import find_club
from games.services.clubs.imports.plans import ImportRefused, Plan, Progress
from games.services.clubs.leagues import find_league
from games.spreadsheets.answers import ROLE_NAMES, YEARS, Answers, header_on_row, meaning_named
from games.spreadsheets.formats.tabs import MAX_BYTES
from games.spreadsheets.formats.text import clean
from games.spreadsheets.notes import YES_OR_NO, Answer, Choice, Note, quoted

LANGUAGES = [code for code, _name in settings.LANGUAGES]


def terminal_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return locale[:2] if locale[:2] in LANGUAGES else settings.LANGUAGE_CODE


def title(argument: str) -> str:
    """Decode a name given as an argument: under an ASCII locale, Python leaves its accents undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def told(options: dict[str, Any]) -> dict[str, Any]:
    """The answers that every import takes from its command line."""
    columns = {header: role for role, header in _pairs(options["column"], "--column ROLE=HEADER")}
    for role in columns.values():
        if not meaning_named(role):
            text = _("%(role)s is not a role. The roles are: %(roles)s.")
            raise CommandError(text % {"role": quoted(role), "roles": ", ".join([*ROLE_NAMES, "round 1…"])})
    names = dict(_pairs(options["same"], "--same SPELLING=MEMBER"))
    orders = {"": options["names"] == "surname-first"} if options["names"] else {}
    if options["year"] not in (None, *YEARS):
        raise CommandError(_("Write the year in full, as --year 2026."))
    answers = Answers(
        columns,
        names,
        orders,
        tabs=options["tab"] or None,
        date=options["date"].isoformat() if options["date"] else "",
        year=options["year"],
        kept=dict.fromkeys(options["keep"], True) | dict.fromkeys(options["leave_out"], False),
        **{field: options[field] for field in ("zeros", *YES_OR_NO) if field in options},
        **({} if options["header_row"] is None else header_on_row(options["header_row"])),
    )
    return {"answers": answers, "file_name": title(Path(options["file"]).name)}


def _as_options(choice: Choice) -> str:
    """A choice as a command line gives it."""
    words = (word for answer in choice.answers for word in _option_words(answer))
    return " ".join(shlex.quote("".join(filter(str.isprintable, word))) for word in words)


def _option_words(answer: Answer) -> list[str]:
    def option(name: str, value: str) -> list[str]:
        return [f"{name}={value}"] if value.startswith("-") else [name, value]

    match answer.field:
        case "columns":
            return ["--column", f"{answer.value}={answer.subject}"]
        case "kept":
            return option("--keep" if answer.value else "--leave-out", answer.subject)
        case "tabs":
            return [word for name in answer.value for word in option("--tab", name)]
    name = answer.field.replace("_", "-")
    if isinstance(answer.value, bool):
        return [f"--{name}" if answer.value else f"--no-{name}"]
    return [f"--{name}", str(answer.value)]


def _pairs(arguments: list[str], usage: str) -> Iterator[tuple[str, str]]:
    for argument in map(title, arguments):
        left, _sign, right = (clean(part) for part in argument.partition("="))
        if not left or not right:
            raise CommandError(
                _("Write %(usage)s, not %(typed)s.") % {"usage": usage, "typed": quoted(argument)}
            )
        yield left, right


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
        parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, XLSX, XLS or ODS")
        super().add_arguments(parser)
        parser.add_argument("--create", action="store_true", help="make whatever doesn't exist yet")
        parser.add_argument(
            "--dry-run", action="store_true", help="say what would be done, and write nothing"
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="ROLE=HEADER",
            help=f"what a column (header or letter) holds: {', '.join(ROLE_NAMES)}, round 1, player 1...",
        )
        parser.add_argument(
            "--same",
            action="append",
            default=[],
            metavar="SPELLING=MEMBER",
            help="whom a name in the file means",
        )
        parser.add_argument(
            "--names",
            choices=["first-name-first", "surname-first"],
            help="how new members' names are written, where the file doesn't tell",
        )
        for option, value, help_text in (
            ("--tab", "NAME", "read this tab, and no tab that isn't named"),
            ("--keep", "STATUS", "import the people who have this status"),
            ("--leave-out", "STATUS", "leave out the people who have this status"),
        ):
            parser.add_argument(
                option, action="append", default=[], metavar=value, type=title, help=help_text
            )
        parser.add_argument("--header-row", type=int, metavar="N", help="the header's row, or 0 for none")
        parser.add_argument("--year", type=int, help="of the first date that gives none")
        parser.add_argument(
            "--date", type=date.fromisoformat, metavar="YYYY-MM-DD", help="of a file that gives none"
        )
        parser.add_argument("--zeros", action="store_true", help="hearts that are all 0 are right")

    @abstractmethod
    def load(self, club: Club, data: bytes, progress: Progress, options: dict[str, Any]) -> Plan: ...

    def run(self, options: dict[str, Any]) -> None:
        with Path(options["file"]).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        gc.set_threshold(1_000_000)  # a long file makes a million objects, and none of them is garbage
        # The bar shows on a terminal only, and only once the import has proved long.
        bar = tqdm(
            total=1, disable=None, delay=1, leave=False, bar_format="{percentage:3.0f}% |{bar}| {elapsed}"
        )
        try:
            with bar, transaction.atomic():
                club = find_club(name=options["club"], create=options["create"])
                plan = self.load(club, data, lambda share: _move(bar, share), options)
                newcomers = _public_names_of(club, plan)
                transaction.set_rollback(options["dry_run"])
        except ImportRefused as refusal:
            self._report_refusal(refusal)
            raise
        self._tell(_("Warning: %(note)s"), [*plan.notes.warnings, *plan.conflicts])
        self._summarise(plan)
        self.stdout.write("".join(f"{line}\n" for line in newcomers), ending="")
        self.stdout.write(
            _("Dry run: nothing was written.") if options["dry_run"] else _("The file is imported.")
        )

    def _report_refusal(self, refusal: ImportRefused) -> None:
        plan = refusal.plan
        self._tell(_("Warning: %(note)s"), plan.notes.warnings)
        for note in plan.notes.errors:
            self._tell(_("Error: %(note)s"), [note])
            if options := " | ".join(map(_as_options, plan.notes.questions.get(note, ()))):
                self.stderr.write(_("To answer, run again with one of: %(options)s") % {"options": options})
        self._tell(_("To confirm: %(note)s"), plan.conflicts)
        if plan.notes.errors:
            self.stderr.write(_unused_columns(plan), ending="", style_func=str)
        if plan.notes.lacks_a_date:
            self.stderr.write(_("If the whole file is one evening, run again with --date YYYY-MM-DD."))
        if plan.notes.errors and plan.notes.top_rows and not plan.notes.first_rows:
            self.stderr.write(_("To pick the tab or the header's row, add --tab NAME or --header-row N."))
        if any(doubt.taken_for is None for doubt in plan.doubts.values()):
            self.stderr.write(_("To say who a name is, run again with --same SPELLING=MEMBER."))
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


def _public_names_of(club: Club, plan: Plan) -> list[str]:
    """Lines that give each new member's name as the public reads it."""
    new = club.members.filter(pk__in=[person.id for person in plan.new_members], is_visitor=False)
    if club.full_names or not new:
        return []
    shown = public_names(club)
    lines = [_("Public names"), *(f"  {member} → {shown[member.pk]}" for member in new)]
    if any(member.name_order != NameOrder.TOLD for member in new):
        lines.append(_("If the order is wrong or hidden, import with --names, or swap it in the admin."))
    return lines


def _unused_columns(plan: Plan) -> str:
    return f"{told}\n" if (told := plan.notes.about_unused_columns) else ""


def _move(bar: "tqdm[Any]", share: float) -> None:
    bar.update(share - bar.n)
