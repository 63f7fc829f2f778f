"""What the endpoints under games/ share."""

from collections.abc import Callable

from django.http import HttpResponse

from games.api.base import Endpoint, json_response
from games.api.idempotency import idempotency_key, request_digest
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import Caller
from games.queries.play.snapshots import caller_and_snapshot, require_seat, visible
from games.queries.play.visibility import etag_of, for_seat, shared_watchers_view
from games.services.play.idempotency import Done, once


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
        view = for_seat(shared_watchers_view(table), table, table.seat_of(self.player_id))
        response = json_response(view, status)
        response["ETag"] = self.etag(table)
        return response

    def once(self, action: Callable[[], GameSnapshot]) -> Done:
        """Run `action`, unless this request has already succeeded under its Idempotency-Key."""
        if (key := idempotency_key(self)) is None:
            return Done(action(), database_now())
        digest = request_digest(self, *self.chosen_by_query().items())
        return once(player_id=self.player_id, key=key, request_digest=digest, action=action)

    def chosen_by_query(self) -> dict[str, str]:
        """The query parameters that a write heeds. It ignores any other."""
        query = self.request.query_params
        return {name: query[name] for name in self.heeded_parameters if name in query}

    def view_after(self, action: Callable[[], GameSnapshot], status: int = 200) -> HttpResponse:
        return self.view(self.once(action).table, status)
