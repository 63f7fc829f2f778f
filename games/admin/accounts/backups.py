"""A superuser's view of the backups, and the download of one."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from io import StringIO
from pathlib import Path
from shlex import quote
from tempfile import TemporaryDirectory

import psutil
from django import forms
from django.conf import settings
from django.core.management import call_command
from django.http import FileResponse, HttpRequest
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.addresses import command_path
from games.admin.scope import AdminRequest, superuser_only
from games.errors import Refusal
from games.services.common.backup_folders import backup_faults, backups_in, first_folder, second_folder

_STICKS = ("/media/", "/run/media/", "/Volumes/", "/mnt/")


@dataclass(frozen=True, order=True)
class Backup:
    made_at: datetime
    path: Path

    @property
    def is_just_made(self) -> bool:
        """Whether `timesince` would say "0 minutes", as it also does if the disk's clock is ahead."""
        return timezone.now() - self.made_at < timedelta(minutes=1)


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=_("Second folder"),
        help_text=_("Such as a USB stick. Leave it empty for none."),
        required=False,
        widget=forms.TextInput({"list": "sticks", "autocomplete": "off"}),
    )


def may_choose_folder() -> bool:
    """Whether the admin may pick the backup folder. Only on a laptop: elsewhere it mustn't reach the disk."""
    is_laptop = settings.KILLBIQUE_WIFI_SWITCH or settings.KILLBIQUE_OPENED_TO_WIFI
    return bool(is_laptop) and not (settings.KILLBIQUE_PUBLIC_URL or settings.KILLBIQUE_BACKUP_DIR)


def backups_shown() -> dict[str, object]:
    first, second = first_folder(), second_folder()
    folders = [folder for folder in (first, second and Path(second.path)) if folder]
    latest = {folder: _latest_in(folder) for folder in folders}
    newest = max(filter(None, latest.values()), default=None)
    return {
        "folders": list(latest.items()),
        "faults": backup_faults(),
        "restore": f"{command_path()} restore --overwrite {quote(str(newest.path if newest else 'FILE'))}",
        "may_choose": may_choose_folder(),
        "is_on_same_disk": first and second and _share_a_disk(first, Path(second.path)),
        "sticks": _sticks,
    }


def backups_context(request: HttpRequest) -> dict[str, object]:
    """The backups, for every template. Lazy, so that only the pages which show them read the disk."""
    return {"backups": SimpleLazyObject(backups_shown)}


def _sticks() -> list[str]:
    return [disk.mountpoint for disk in psutil.disk_partitions() if disk.mountpoint.startswith(_STICKS)]


def _latest_in(folder: Path) -> Backup | None:
    with suppress(OSError):
        found = (
            Backup(datetime.fromtimestamp(path.stat().st_mtime, UTC), path) for path in backups_in(folder)
        )
        return max(found, default=None)
    return None


def _share_a_disk(first: Path, second: Path) -> bool:
    with suppress(OSError):
        return first.stat().st_dev == second.stat().st_dev and bool(backups_in(second))
    return False


@superuser_only
@require_POST
def download_backup(request: AdminRequest) -> FileResponse:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"killbique-{timezone.localdate()}.zip")
        try:
            call_command("backup", path, stdout=StringIO())
        except RuntimeError as fault:  # such as a full disk
            raise Refusal("no_backup", _("No backup was made: %(cause)s") % {"cause": fault}) from fault
        return FileResponse(path.open("rb"), as_attachment=True)  # an open file outlives its folder
