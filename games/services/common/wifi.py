"""Letting phones on the local network reach a server that listens to its own machine only."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from games.errors import Refusal


def open_to_wifi(*, is_open: bool) -> None:
    """Let phones in, or shut them out. `serve` watches the switch file, and obeys within seconds."""
    if not settings.KILLBIQUE_WIFI_SWITCH:
        raise Refusal(
            "no_switch", _("This server's address was set when it was started, so it can't be changed here.")
        )
    switch = Path(settings.KILLBIQUE_WIFI_SWITCH)
    if not is_open:
        switch.unlink(missing_ok=True)
    elif not switch.exists():
        switch.touch()


def current_opening() -> int:
    """A number that differs each time that phones are let in, and is 0 while they are kept out."""
    with suppress(OSError):
        if settings.KILLBIQUE_WIFI_SWITCH:
            return Path(settings.KILLBIQUE_WIFI_SWITCH).stat().st_mtime_ns
    return 0
