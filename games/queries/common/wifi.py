"""Whether the request being served came in by "Let phones in", where anyone in the hall can read it.

It is kept beside the request, and not passed along, so that no door can forget to ask.
"""

from collections.abc import Mapping
from contextvars import ContextVar

from django.conf import settings

OWN_ADDRESS = "127.0.0.1"  # the only one that a laptop listens on until the switch opens the others

_is_over_wifi = ContextVar("is_over_wifi", default=False)


def is_over_wifi() -> bool:
    return _is_over_wifi.get()


def note_way_in(*, environ: Mapping[str, object] | None = None, **_signal: object) -> None:
    """SERVER_NAME is the address that the connection reached, which no header can change."""
    is_open = bool(settings.KILLBIQUE_WIFI_SWITCH) and settings.KILLBIQUE_OPENED_TO_WIFI
    _is_over_wifi.set(is_open and environ is not None and environ.get("SERVER_NAME") != OWN_ADDRESS)
