"""Whether a game has changed, without loading it."""

from uuid import UUID

from games.models import prepared
from games.models.play import statements
from games.queries.accounts.callers import digest_of
from games.queries.play.visibility import etag_of


def current_etag(game_id: UUID, token: str) -> str | None:
    """None if the caller may not see the game, or if their asking must be noted, as a seeker's is."""
    rows = prepared.run(statements.ETAG_PARTS, {"id": game_id, "digest": digest_of(token)})
    return etag_of(*rows[0]) if rows else None
