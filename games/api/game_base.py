"""What the endpoints under games/ share."""

import json
from collections.abc import Callable
from hashlib import sha256

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.api.base import Endpoint, json_response
from games.errors import invalid
from games.queries.tables import Table, no_such_game, require_seat, visible_table
from games.queries.views import etag_of, view_of
from games.services.idempotency import Done, once

MAX_KEY_LENGTH = 255


class GameEndpoint(Endpoint):
    def table(self) -> Table:
        return visible_table(self.kwargs["id"], self.player_id)

    def own_table(self) -> Table:
        table = self.table()
        require_seat(table, self.player_id)
        return table

    def etag(self, table: Table) -> str:
        return etag_of(table.version, table.seat_of(self.player_id), [sitter.name for sitter in table.seats])

    def view(self, table: Table, status: int = 200) -> HttpResponse:
        if not table.is_visible_to(self.player_id):
            raise no_such_game()
        response = json_response(view_of(table, table.seat_of(self.player_id)), status)
        response["ETag"] = self.etag(table)
        return response

    def once(self, action: Callable[[], Table]) -> Done:
        """Run `action`, unless this request has already succeeded under its Idempotency-Key."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return Done(action(), timezone.now())
        if not (0 < len(key) <= MAX_KEY_LENGTH and key.isascii() and key.isprintable()):
            raise invalid("Idempotency-Key", _("A key has 1 to 255 printable ASCII characters."))
        request = json.dumps(
            [self.request.method, self.request.path.rstrip("/"), self.raw_body], sort_keys=True
        )
        digest = sha256(request.encode()).hexdigest()
        return once(player_id=self.player_id, key=key, request_digest=digest, action=action)

    def view_after(self, action: Callable[[], Table], status: int = 200) -> HttpResponse:
        return self.view(self.once(action).table, status)
