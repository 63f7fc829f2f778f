"""Whether the current request came in by "Let phones in", where anyone in the hall can read it.

The flag is stored for the request, and not passed as an argument, so that no door can forget it.
"""

from collections.abc import Mapping
from contextvars import ContextVar

from django.conf import settings

OWN_ADDRESS = "127.0.0.1"  # a laptop's only address until phones are let in

_is_over_wifi = ContextVar("is_over_wifi", default=False)


def is_over_wifi() -> bool:
    return _is_over_wifi.get()


def note_way_in(*, environ: Mapping[str, object] | None = None, **_signal: object) -> None:
    """Note whether the request came by Wi-Fi. SERVER_NAME is the socket's, which no header changes."""
    is_open = bool(settings.KILLBIQUE_WIFI_SWITCH) and settings.KILLBIQUE_OPENED_TO_WIFI
    _is_over_wifi.set(is_open and environ is not None and environ.get("SERVER_NAME") != OWN_ADDRESS)
