"""A file's way through the admin: kept, previewed, then imported once."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.errors import invalid
from games.models import Club, League, Upload, User
from games.models.clubs.uploads import MAX_FILE_NAME_LENGTH, UPLOAD_LIFE
from games.services.clubs.clubs import title_fields
from games.services.clubs.imports.plans import Plan
from games.services.clubs.imports.players import import_players, plan_players
from games.services.clubs.imports.progress import publish_progress
from games.services.clubs.imports.results import import_results, plan_results
from games.services.clubs.imports.standings import import_standings, plan_standings
from games.services.clubs.locks import refuse_if_closed
from games.spreadsheets.answers import Answers, meaning_named
from games.spreadsheets.formats.tabs import check_size
from games.spreadsheets.formats.workbooks import Unpacked, is_workbook, unpack
from games.spreadsheets.layouts.column_names import is_a_letter
from games.spreadsheets.layouts.column_roles import SHARED_ROLES
from games.spreadsheets.notes import Unreadable

_KEPT_FOR_A_CLUB = 10


def keep_upload(
    *,
    club: Club,
    league: League | None,
    name: str,
    content: bytes,
    season: str = "",
    is_sign_up: bool = False,
) -> Upload:
    """A league's results or sign-up list, a ranking if a `season` is named, else players."""
    season = season and title_fields(season)["name"]
    if league:
        refuse_if_closed(league)
    try:
        check_size(len(content))
    except Unreadable as fault:
        raise invalid("file", str(fault)) from None
    older = club.uploads.order_by("-created_at").values("pk")[_KEPT_FOR_A_CLUB - 1 :]
    Upload.objects.filter(pk__in=older).delete()
    return club.uploads.create(
        league=league, season=season, is_sign_up=is_sign_up, name=name[:MAX_FILE_NAME_LENGTH], content=content
    )


def _content_of(upload: Upload) -> bytes:
    """A workbook is read at its first preview. Its cells, or its fault, are then stored in its place."""
    waiting = Upload.objects.filter(pk=upload.pk, is_imported=False)
    stored, is_unpacked = waiting.values_list("content", "is_unpacked").first() or (b"", False)
    if is_unpacked:
        return Unpacked(stored)
    if is_workbook(content := bytes(stored)):
        content = unpack(content)
        waiting.update(content=bytes(content), is_unpacked=True)
    return content


def preview_upload(*, upload: Upload, create: bool) -> Plan:
    data, answers = _content_of(upload), Answers(**upload.answers)
    if upload.league and not upload.is_sign_up:
        return plan_results(league=upload.league, data=data, create=create, answers=answers)
    if upload.season:
        return plan_standings(
            club=upload.club, league_name=upload.season, data=data, create=create, answers=answers
        )
    return plan_players(club=upload.club, league=upload.league, data=data, create=create, answers=answers)


@transaction.atomic
def answer_upload(
    *,
    upload: Upload,
    columns: Mapping[str, str],
    names: Mapping[str, str],
    surname_first: Mapping[str, bool] | None = None,
    kept: Mapping[str, bool] | None = None,
    **more: Any,
) -> None:
    """Adds to the answers so far. `more` is any other field of `Answers`."""
    waiting = Upload.objects.select_for_update().filter(pk=upload.pk, is_imported=False)
    for stored in waiting.values_list("answers", flat=True):
        answers = Answers(**stored)
        standing = _columns_that_stand(answers, replace(answers, **more), columns)
        mappings = {
            "columns": standing | {column: role for column, role in columns.items() if meaning_named(role)},
            "names": {**answers.names, **names},
            "surname_first": {**answers.surname_first, **(surname_first or {})},
            "kept": {**answers.kept, **(kept or {})},
        }
        waiting.update(answers=stored | more | mappings)


def _columns_that_stand(before: Answers, after: Answers, picked: Mapping[str, str]) -> dict[str, str]:
    """Another header has other columns. A role that one column holds passes to the one picked last."""
    if (before.has_header, before.header_row) != (after.has_header, after.header_row):
        return {}
    given = {role for role in picked.values() if (m := meaning_named(role)) and m.key not in SHARED_ROLES}
    return {
        column: role
        for column, role in before.columns.items()
        if role not in given
        and (list(before.tabs or ()) == list(after.tabs or ()) or not is_a_letter(column))
    }


@transaction.atomic
def import_upload(
    *, upload: Upload, create: bool, force: bool, skip: bool, as_previewed: str, actor: User
) -> Plan | None:
    """None if it is already imported: a second click waits here for the first."""
    waiting = Upload.objects.select_for_update().filter(pk=upload.pk, is_imported=False).first()
    if waiting is None:
        return None
    data, progress = _content_of(waiting), partial(publish_progress, upload.pk)
    load: Callable[..., Plan] = partial(
        import_players, club=upload.club, league=upload.league, progress=progress
    )
    if upload.league and not upload.is_sign_up:
        load = partial(import_results, league=upload.league, force=force, skip=skip, progress=progress)
    elif upload.season:
        load = partial(import_standings, club=upload.club, league_name=upload.season)
    progress(0)
    plan = load(
        data=data,
        create=create,
        actor=actor,
        as_previewed=as_previewed,
        answers=Answers(**waiting.answers),
        file_name=upload.name,
        import_id=upload.pk,
    )
    Upload.objects.filter(pk=upload.pk).update(is_imported=True, content=b"", answers={})
    return plan


def discard_upload(*, upload: Upload) -> None:
    upload.delete()


def discard_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).delete()
