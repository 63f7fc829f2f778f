"""The ETags of games, read without loading the games in play."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from games.models import prepared
from games.models.play import statements
from games.queries.accounts.callers import digest_of
from games.queries.play.shown_names import shown_name
from games.queries.play.visibility import etag_of


class Poll(NamedTuple):
    game_id: UUID
    token: str


def current_etag(game_id: UUID, token: str) -> str | None:
    poll = Poll(game_id, token)
    return current_etags([poll]).get(poll)


def current_etags(polls: Sequence[Poll]) -> dict[Poll, str]:
    """Each poll's ETag. A poll is left out if its access check or its sign of life needs the view."""
    asked = {"ids": [poll.game_id for poll in polls], "digests": [digest_of(poll.token) for poll in polls]}
    return {
        polls[place - 1]: etag_of(version, seat, sitters and _names(sitters, screened=screens_names))
        for place, version, seat, screens_names, sitters in prepared.run(statements.ETAG_PARTS, asked)
    }


def _names(sitters: list[list[str | None]], *, screened: bool) -> list[str | None]:
    return [
        shown_name(UUID(player_id), name) if screened and player_id and name else name
        for player_id, name in sitters
    ]
