"""A file's way through the admin: kept, previewed, then imported once."""

from functools import partial

from django.db import transaction
from django.utils import timezone

from games.errors import invalid
from games.models import Club, League, Upload, User
from games.models.clubs.uploads import MAX_FILE_NAME_LENGTH, UPLOAD_LIFE
from games.services.clubs.imports.plans import Plan
from games.services.clubs.imports.players import import_players, plan_players
from games.services.clubs.imports.progress import publish_progress
from games.services.clubs.imports.results import import_results, plan_results
from games.services.clubs.locks import refuse_if_closed
from games.spreadsheets.formats.tabs import check_size
from games.spreadsheets.notes import Unreadable

_KEPT_FOR_A_CLUB = 10


def keep_upload(*, club: Club, league: League | None, name: str, content: bytes) -> Upload:
    """Results if there is a league, else players."""
    if league:
        refuse_if_closed(league)
    try:
        check_size(len(content))
    except Unreadable as fault:
        raise invalid("file", str(fault)) from None
    older = club.uploads.order_by("-created_at").values("pk")[_KEPT_FOR_A_CLUB - 1 :]
    Upload.objects.filter(pk__in=older).delete()
    return club.uploads.create(league=league, name=name[:MAX_FILE_NAME_LENGTH], content=content)


def preview_upload(*, upload: Upload, create: bool) -> Plan:
    if upload.league:
        return plan_results(league=upload.league, data=bytes(upload.content), create=create)
    return plan_players(club=upload.club, data=bytes(upload.content), create=create)


@transaction.atomic
def import_upload(
    *, upload: Upload, create: bool, force: bool, skip: bool, as_previewed: str, actor: User
) -> Plan | None:
    """None if it is already imported: a second click waits here for the first."""
    waiting = Upload.objects.select_for_update().filter(pk=upload.pk, is_imported=False).first()
    if waiting is None:
        return None
    data, progress = bytes(waiting.content), partial(publish_progress, upload.pk)
    load = (
        partial(import_results, league=upload.league, force=force, skip=skip)
        if upload.league
        else partial(import_players, club=upload.club)
    )
    progress(0)
    plan = load(data=data, create=create, actor=actor, as_previewed=as_previewed, progress=progress)
    Upload.objects.filter(pk=upload.pk).update(is_imported=True, content=b"")
    return plan


def discard_upload(*, upload: Upload) -> None:
    upload.delete()


def discard_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOAD_LIFE).delete()
