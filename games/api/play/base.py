"""What the endpoints under games/ share."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from rest_framework.response import Response

from games.api.idempotency import IdempotentEndpoint
from games.models.clock import database_now
from games.models.play.snapshot import GameSnapshot
from games.queries.accounts.callers import Caller, caller_with_token
from games.queries.play.snapshots import caller_and_snapshot, load_snapshot, require_seat, visible
from games.queries.play.visibility import etag_of, for_seat, shared_watchers_view
from games.services.accounts.locks import lock_player


class GameEndpoint(IdempotentEndpoint):
    lane: tuple[str, ...] = ("game", "id")
    _loaded: GameSnapshot | None = None

    def caller_with_token(self, token: str) -> Caller:
        """The token is checked and the route's game loaded by one statement."""
        if "id" not in self.kwargs:
            return caller_with_token(token)
        caller, self._loaded = caller_and_snapshot(token, self.kwargs["id"])
        return caller

    def stored_table(self) -> GameSnapshot:
        """The route's game, whether or not the caller may see it."""
        return self._loaded or load_snapshot(self.kwargs["id"])

    def game(self) -> GameSnapshot:
        return visible(self.stored_table(), self.player_id)

    def own_game(self) -> GameSnapshot:
        game = self.game()
        require_seat(game, self.player_id)
        return game

    def etag(self, game: GameSnapshot) -> str:
        final_names = [sitter.name for sitter in game.seats] if game.has_ended else None
        return etag_of(game.version, game.seat_of(self.player_id), final_names)

    def view(self, game: GameSnapshot, status: int = 200) -> Response:
        visible(game, self.player_id)
        view = for_seat(shared_watchers_view(game), game, game.seat_of(self.player_id))
        return Response(view, status, headers={"ETag": self.etag(game)})

    def once(self, action: Callable[[], GameSnapshot]) -> tuple[GameSnapshot, datetime]:
        """The game as it is now, and when `action` first succeeded under this request's Idempotency-Key."""
        if self.idempotency_key() is None:
            return action(), database_now()
        done = self.once_for(self.player_id, lambda: action().id, lock=partial(lock_player, self.player_id))
        return load_snapshot(done.result_id), done.at

    def view_after(self, action: Callable[[], GameSnapshot], status: int = 200) -> Response:
        return self.view(self.once(action)[0], status)
