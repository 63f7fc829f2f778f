"""A player's devices, and the hosts to which a browser's notices may go."""

import re
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet

from games.models import Device, Notice
from games.queries.common.json_values import Json, stamp

# Stricter than a URL parser, so that no two of them could disagree on the host.
_ENDPOINT = re.compile(r"https://((?:[a-z0-9-]{1,63}\.){0,8}[a-z0-9-]{1,63}(?::[0-9]{1,5})?)/[!-~]*")


def push_host_of(endpoint: str) -> str | None:
    """The endpoint's host, with any port, if the operator allows it. It is judged by name alone."""
    if parts := _ENDPOINT.fullmatch(endpoint):
        host = parts[1].removesuffix(":443")
        for allowed in settings.KILLBIQUE_PUSH_HOSTS:
            if host == allowed or (allowed.startswith("*.") and host.endswith(allowed[1:])):
                return host
    return None


def browsers_of(player_id: UUID) -> QuerySet[Device]:
    return _devices_of(player_id).filter(platform=Device.Platform.WEB)


def apps_of(player_id: UUID) -> QuerySet[Device]:
    return _devices_of(player_id).exclude(platform=Device.Platform.WEB)


def device_json(device: Device) -> Json:
    is_a_browser = device.platform == Device.Platform.WEB
    return {
        "platform": device.platform,
        "language": device.language,
        "push_token": None if is_a_browser else device.address,
        "endpoint": device.address if is_a_browser else None,
        "created_at": stamp(device.created_at),
    }


def export_devices_and_notices(player_id: UUID) -> Json:
    """A player's devices and notices, without a browser's keys: an export may be passed around."""
    return {
        "devices": [device_json(device) for device in _devices_of(player_id)],
        "notices": [
            {"type": notice.kind, "game": str(notice.game_id), "created_at": stamp(notice.created_at)}
            for notice in Notice.objects.filter(player=player_id).order_by("created_at")
        ],
    }


def _devices_of(player_id: UUID) -> QuerySet[Device]:
    return Device.objects.filter(token__player=player_id).order_by("id")
