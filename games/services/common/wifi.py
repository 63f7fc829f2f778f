"""Letting phones on the local network reach a server that listens to its own machine only."""

from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from games.errors import Refusal


def open_to_wifi(*, is_open: bool) -> None:
    """`serve` watches this file, and listens anew within seconds."""
    if not settings.KILLBIQUE_WIFI_SWITCH:
        raise Refusal(
            "no_switch", _("This server's address was set when it was started, so it can't be changed here.")
        )
    switch = Path(settings.KILLBIQUE_WIFI_SWITCH)
    if is_open:
        switch.touch()
    else:
        switch.unlink(missing_ok=True)
