"""Tying a device to a token."""

import re
from collections.abc import Mapping
from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Device
from games.models.clock import database_now
from games.queries.accounts.callers import Caller, digest_of
from games.queries.notices.devices import push_host_of
from games.services.accounts.locks import lock_caller
from games.services.notices.push_keys import is_a_public_key, key_bytes

DEVICES_KEPT = 20  # for each player, since every notice is sent to them all: tying more unties the oldest
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")
_AUTH_SECRET_BYTES = 16
_TYING_LOCK = 0xDE71CE


def tie_device(
    *,
    caller: Caller,
    platform: str,
    language: str,
    push_token: str | None = None,
    subscription: Mapping[str, Any] | None = None,
) -> Device:
    """Tie a device to the caller's token, taking it from any other: a phone may have changed hands."""
    if not _LANGUAGE_TAG.fullmatch(language):
        raise invalid("language", _("A language tag is needed, such as “fr” or “en-GB”."))
    check = _browser if platform == Device.Platform.WEB else _app
    fields = check(push_token, subscription)
    digest = digest_of(fields["address"])
    with transaction.atomic():
        lock_caller(caller)
        with connection.cursor() as cursor:
            # One call at a time, or two tokens could both keep one address, or deadlock in swapping theirs.
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_TYING_LOCK])
        Device.objects.filter(address_digest=digest).exclude(token=caller.token_id).delete()
        Device.objects.filter(token=caller.token_id).exclude(platform=platform, **fields).delete()
        others = Device.objects.filter(token__player=caller.player_id).exclude(token=caller.token_id)
        Device.objects.filter(pk__in=others.order_by("-created_at").values("pk")[DEVICES_KEPT - 1 :]).delete()
        new = {"platform": platform, "address_digest": digest, "created_at": database_now(), **fields}
        return Device.objects.update_or_create(
            token_id=caller.token_id,
            defaults={"language": language},
            create_defaults={"language": language, **new},
        )[0]


def untie_device(*, caller: Caller) -> None:
    Device.objects.filter(token=caller.token_id).delete()


def _app(push_token: str | None, subscription: Mapping[str, Any] | None) -> dict[str, str]:
    if subscription is not None:
        raise invalid("subscription", _("An app sends a push_token, and no subscription."))
    if not push_token:
        raise invalid("push_token", _("An app sends a push_token, and no subscription."))
    return {"address": push_token}


def _browser(push_token: str | None, subscription: Mapping[str, Any] | None) -> dict[str, str]:
    if push_token is not None:
        raise invalid("push_token", _("A browser sends a subscription, and no push_token."))
    if subscription is None:
        raise invalid("subscription", _("A browser sends a subscription, and no push_token."))
    keys = subscription["keys"]
    if not push_host_of(subscription["endpoint"]):
        raise invalid(
            "subscription", _("The endpoint must be https, on a push host that this server allows.")
        )
    if not is_a_public_key(keys["p256dh"]):
        raise invalid("subscription", _("keys.p256dh must be an uncompressed P-256 point, in base64url."))
    if len(key_bytes(keys["auth"])) != _AUTH_SECRET_BYTES:
        raise invalid("subscription", _("keys.auth must be 16 bytes, in base64url."))
    return {"address": subscription["endpoint"], "public_key": keys["p256dh"], "auth_secret": keys["auth"]}
