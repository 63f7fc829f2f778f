"""A bound on what one player can store: most writes leave an event or an Idempotency-Key behind."""

from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from games.queries.accounts.callers import Caller
from games.services.common.limits import count_write


class PlayerWrites(BaseThrottle):
    """Counts a player's writes, unless the view says `counts_writes = False`. Deleting is always allowed."""

    def allow_request(self, request: Request, view: object) -> bool:
        user: object = request.user
        is_counted = request.method in ("POST", "PUT", "PATCH") and getattr(view, "counts_writes", True)
        if is_counted and isinstance(user, Caller):
            count_write(player_id=user.player_id)
        return True
