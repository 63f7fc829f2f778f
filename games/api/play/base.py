"""What the endpoints under games/ share."""

import json
from collections.abc import Callable
from hashlib import sha256

from django.http import HttpResponse
from django.utils.translation import gettext as _

from games.api.base import Endpoint, json_response
from games.errors import Refusal, invalid
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import Caller
from games.queries.play.snapshots import caller_and_snapshot, require_seat, visible
from games.queries.play.visibility import etag_of, view_of
from games.services.play.idempotency import Done, once

MAX_KEY_LENGTH = 255


class GameEndpoint(Endpoint):
    loaded: GameSnapshot | None = None
    heeded_parameters: tuple[str, ...] = ()

    def authenticate(self) -> Caller:
        if "id" not in self.kwargs:
            return super().authenticate()
        caller, self.loaded = caller_and_snapshot(self.token, self.kwargs["id"])
        return caller

    def table(self) -> GameSnapshot:
        return visible(self.loaded, self.player_id)

    def own_table(self) -> GameSnapshot:
        table = self.table()
        require_seat(table, self.player_id)
        return table

    def etag(self, table: GameSnapshot) -> str:
        final_names = [sitter.name for sitter in table.seats] if table.has_ended else None
        return etag_of(table.version, table.seat_of(self.player_id), final_names)

    def view(self, table: GameSnapshot, status: int = 200) -> HttpResponse:
        visible(table, self.player_id)
        response = json_response(view_of(table, table.seat_of(self.player_id)), status)
        response["ETag"] = self.etag(table)
        return response

    def once(self, action: Callable[[], GameSnapshot]) -> Done:
        """Run `action`, unless this request has already succeeded under its Idempotency-Key."""
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY")
        if key is None:
            return Done(action(), database_now())
        if not (0 < len(key) <= MAX_KEY_LENGTH and key.isascii() and key.isprintable()):
            raise invalid("Idempotency-Key", _("A key has 1 to 255 printable ASCII characters."))
        return once(player_id=self.player_id, key=key, request_digest=self._request_digest(), action=action)

    def _request_digest(self) -> str:
        try:
            body = self.raw_body
        except Refusal:
            body = None  # the action refuses it, once the checks that come first have passed
        request = [self.request.method, self.request.path.rstrip("/"), body, *self.chosen_by_query().items()]
        return sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()

    def chosen_by_query(self) -> dict[str, str]:
        """The query parameters that a write heeds. It ignores any other."""
        query = self.request.query_params
        return {name: query[name] for name in self.heeded_parameters if name in query}

    def view_after(self, action: Callable[[], GameSnapshot], status: int = 200) -> HttpResponse:
        return self.view(self.once(action).table, status)
