"""Reading a request's Idempotency-Key, and telling that request from any other."""

import json
from collections.abc import Callable
from hashlib import sha256
from uuid import UUID

from django.utils.translation import gettext as _
from rest_framework.exceptions import UnsupportedMediaType

from games.api.base import Endpoint
from games.errors import Refusal, invalid
from games.models.clock import database_now
from games.services.common.idempotency import Done, once

MAX_KEY_LENGTH = 255


class IdempotentEndpoint(Endpoint):
    heeded_parameters: tuple[str, ...] = ()

    def idempotency_key(self) -> str | None:
        key: str | None = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is not None and not (0 < len(key) <= MAX_KEY_LENGTH and key.isascii() and key.isprintable()):
            raise invalid("Idempotency-Key", _("A key has 1 to 255 printable ASCII characters."))
        return key

    def once_for(self, caller: UUID, action: Callable[[], UUID], *, lock: Callable[[], object]) -> Done:
        """Run `action`, unless this request has already succeeded under its Idempotency-Key."""
        if (key := self.idempotency_key()) is None:
            return Done(action(), database_now())
        return once(caller=caller, key=key, request_digest=self._digest(), action=action, lock=lock)

    def chosen_by_query(self) -> dict[str, str]:
        """The query parameters that a write heeds. It ignores any other."""
        query = self.request.query_params
        return {name: query[name] for name in self.heeded_parameters if name in query}

    def _digest(self) -> str:
        try:
            body = self.raw_body()
        except (Refusal, UnsupportedMediaType):
            body = None  # the action refuses the body, once the checks that come first have passed
        request = [self.request.method, self.request.path.rstrip("/"), body, *self.chosen_by_query().items()]
        return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()
