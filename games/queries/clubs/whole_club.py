"""All that a club holds, as one zip: workbooks that import again, and every row as JSON."""

import io
import json
import zipfile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BigIntegerField, F, JSONField, OuterRef, QuerySet, Subquery
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast
from django.utils.text import slugify

from games.models import (
    Adjustment,
    Club,
    Entry,
    FinalStanding,
    FormerName,
    KnownSpelling,
    Meeting,
    ScoreSheet,
    SheetLine,
    Stage,
    User,
)
from games.queries.clubs import exports
from games.spreadsheets.writing import Spreadsheet, write_xlsx

_LEFT_OUT = ("room_secret", "revision")


def club_archive(club: Club) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:

        def add(folder: str, table: Spreadsheet, *more: Spreadsheet) -> None:
            archive.writestr(f"{folder}{slugify(table.title)}.xlsx", write_xlsx(table, *more))

        add("", exports.members_table(club))
        for number, league in enumerate(club.leagues.reverse(), 1):
            folder = f"{number}-{slugify(league.name)}/"
            add(folder, exports.results_table(league), *exports.league_tabs(league))
            add(folder, exports.standings_table(league))
        for name, rows in _rows(club).items():
            fields = [
                field.attname for field in rows.model._meta.concrete_fields if field.name not in _LEFT_OUT
            ]
            with archive.open(f"data/{name}.jsonl", "w") as lines:
                for row in rows.values(*fields, *rows.query.annotations).iterator():
                    lines.write(f"{json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False)}\n".encode())
    return content.getvalue()


def _rows(club: Club) -> dict[str, QuerySet[Any]]:
    return {
        "club": Club.objects.filter(pk=club.pk),
        "members": club.members.all(),
        "former_names": FormerName.objects.filter(member__club=club),
        "known_spellings": KnownSpelling.objects.filter(member__club=club),
        "leagues": club.leagues.all(),
        "entries": Entry.objects.filter(league__club=club),
        "meetings": Meeting.objects.filter(league__club=club),
        "presences": Meeting.present.through.objects.filter(meeting__league__club=club),
        "stages": Stage.objects.filter(meeting__league__club=club),
        "sheets": ScoreSheet.objects.filter(league__club=club),
        "sheet_lines": SheetLine.objects.filter(sheet__league__club=club),
        "adjustments": Adjustment.objects.filter(league__club=club),
        "final_standings": FinalStanding.objects.filter(league__club=club),
        "history": _history(club),
    }


def _history(club: Club) -> QuerySet[Any]:
    """Accounts and keys aren't in the zip, so each entry has their names beside their ids."""
    removed = Cast(KeyTextTransform("account", Cast(OuterRef("before"), JSONField())), BigIntegerField())
    return club.audit.annotate(
        actor_name=F("actor__username"),
        key_name=F("key__name"),
        removed_organiser=Subquery(User.objects.filter(pk=removed).values("username")),
    )
