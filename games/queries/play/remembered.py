"""The games in play that this process last held, so that the next move needn't read and render them again.

Nothing here is trusted by itself: `snapshots.caller_and_snapshot` compares it with the game's row, whose
version rises with any change to the seats or the moves.
"""

from dataclasses import dataclass
from uuid import UUID

from games.models.play.snapshot import GameSnapshot
from games.queries.common.json_values import Json

MOST_GAMES = 200  # of about 20 kB each


@dataclass(slots=True)
class Held:
    game: GameSnapshot
    watchers_view: Json | None = None  # built at the first request


_held: dict[UUID, Held] = {}


def remember(game: GameSnapshot) -> None:
    """Cache the game, unless it is a league's: its audience changes with the club, at no new version."""
    if not game.in_play or game.league_id:
        forget(game.id)
        return
    if len(_held) >= MOST_GAMES and game.id not in _held:
        _held.clear()
    _held[game.id] = Held(game)


def recall(game_id: UUID) -> Held | None:
    return _held.get(game_id)


def forget(game_id: UUID) -> None:
    _held.pop(game_id, None)
