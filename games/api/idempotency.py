"""Reading a request's Idempotency-Key, and telling that request from any other."""

import json
from hashlib import sha256

from django.utils.translation import gettext as _

from games.api.base import Endpoint
from games.errors import Refusal, invalid

MAX_KEY_LENGTH = 255


def idempotency_key(endpoint: Endpoint) -> str | None:
    key: str | None = endpoint.request.META.get("HTTP_IDEMPOTENCY_KEY")
    if key is not None and not (0 < len(key) <= MAX_KEY_LENGTH and key.isascii() and key.isprintable()):
        raise invalid("Idempotency-Key", _("A key has 1 to 255 printable ASCII characters."))
    return key


def request_digest(endpoint: Endpoint, *more: object) -> str:
    try:
        body = endpoint.raw_body
    except Refusal:
        body = None  # the action refuses it, once the checks that come first have passed
    request = [endpoint.request.method, endpoint.request.path.rstrip("/"), body, *more]
    return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
