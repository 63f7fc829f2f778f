"""Whether a game has changed, without loading it."""

from uuid import UUID

from games.models import prepared
from games.models.play import statements
from games.queries.accounts.callers import digest_of
from games.queries.play.shown_names import shown_name
from games.queries.play.visibility import etag_of


def current_etag(game_id: UUID, token: str) -> str | None:
    """None if only the view can tell whether the caller may see the game, or must note that they asked."""
    rows = prepared.run(statements.ETAG_PARTS, {"id": game_id, "digest": digest_of(token)})
    if not rows:
        return None
    version, seat, screens_names, sitters = rows[0]
    final_names = sitters and [
        shown_name(UUID(player_id), name) if player_id and screens_names else name
        for player_id, name in sitters
    ]
    return etag_of(version, seat, final_names)
