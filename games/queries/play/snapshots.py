"""Loading a game as a GameSnapshot, and who may have it."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any
from uuid import UUID

import orjson
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import prepared
from games.models.play import statements
from games.models.play.snapshot import LOADED_COLUMNS, GameSnapshot, Guest, Sitter
from games.queries.accounts.callers import Caller, digest_of, not_authenticated
from games.queries.play.remembered import recall, remember
from games.queries.play.shown_names import with_shown_names
from games.rules.bets import ALL_BETS, Bet
from games.rules.cards import HAND_SIZE
from games.rules.game import GameState
from games.rules.rounds import Round, RoundScore
from games.rules.tricks import Play, score_trick

_BETS = {(bet.edge.value, bet.low, bet.high): bet for bet in ALL_BETS}
_HEADS = GameSnapshot._fields.index("heads")
_row_of = attrgetter(*LOADED_COLUMNS)


def no_such_game() -> Refusal:
    return Refusal("not_found", _("There is no such game, or it is private."))


def load_snapshot(game_id: UUID) -> GameSnapshot:
    rows = prepared.run(statements.SNAPSHOT, {"id": game_id})
    if not rows:
        raise no_such_game()
    return _snapshot(rows[0])


def caller_and_snapshot(token: str, game_id: UUID) -> tuple[Caller, GameSnapshot | None]:
    """Find the caller and load the game in one round trip, or two if the cached game is stale."""
    digest, held = digest_of(token), recall(game_id)
    statement = statements.CALLER_AND_ROW if held else statements.CALLER_AND_SNAPSHOT
    if not (rows := prepared.run(statement, {"id": game_id, "digest": digest})):
        raise not_authenticated()
    caller, row = Caller(rows[0][0], rows[0][1], digest), rows[0][2:]
    if not held:
        game = _snapshot(row) if row[0] else None
    elif row == _row_of(held.game):
        return caller, held.game
    else:
        game = next(iter(load_snapshots([game_id])), None)
    if game:
        remember(game)
    return caller, game


def load_snapshots(game_ids: Sequence[UUID]) -> list[GameSnapshot]:
    games = {row[0]: _snapshot(row) for row in prepared.run(statements.SNAPSHOTS, {"ids": list(game_ids)})}
    return [games[game_id] for game_id in game_ids if game_id in games]


def visible(game: GameSnapshot | None, player_id: UUID) -> GameSnapshot:
    if game is None or not game.is_visible_to(player_id):
        raise no_such_game()
    return game


def require_seat(game: GameSnapshot, player_id: UUID) -> int:
    seat = game.seat_of(player_id)
    if seat is not None:
        return seat
    visible(game, player_id)
    raise Refusal("not_seated", _("You have no seat at this table."))


def _snapshot(row: Sequence[Any]) -> GameSnapshot:
    *columns, nested = row
    parts = dict(zip(statements.NESTED_PARTS, orjson.loads(nested), strict=True))
    sitters = tuple(Sitter(player_id and UUID(player_id), *rest) for player_id, *rest in parts.pop("seats"))
    heads = tuple(parts.pop("heads"))
    people = [frozenset(map(UUID, parts.pop(name) or ())) for name in ("invited", "club_players")]
    guests = frozenset(Guest(UUID(player_id), *rest) for player_id, *rest in parts.pop("guests") or ())
    game = GameSnapshot._make((*columns[:_HEADS], heads, sitters, None, *columns[_HEADS:], *people, guests))
    return with_shown_names(game._replace(state=_state(game, **parts)))


def _state(
    game: GameSnapshot,
    rounds: list[Any],
    first: int,
    hands: list[list[int]],
    stored_plays: list[list[int]],
    previous_trick_reversed: list[list[int]],
) -> GameState | None:
    if not rounds:
        return None
    size, number = game.size, len(rounds)

    scores = []
    board: list[Bet | None] = []
    for index, (goats, hearts, bets) in enumerate(rounds, start=1):
        board = [None] * size
        for seat, edge, low, high in bets:
            board[seat] = _BETS[edge, low, high]
        if hearts is not None:
            scores.append(RoundScore(index, tuple(filter(None, board)), tuple(goats), tuple(hearts)))

    plays = tuple(map(Play._make, stored_plays))
    won = len(plays) // size
    tricks = tuple(
        score_trick(number, k + 1, plays[k * size : (k + 1) * size], game.heads) for k in range(won)
    )
    last_trick = tricks[-1] if tricks else None
    if last_trick is None and previous_trick_reversed:
        previous = tuple(map(Play._make, reversed(previous_trick_reversed)))
        last_trick = score_trick(number - 1, HAND_SIZE, previous, game.heads)

    round_ = Round(number, first, tuple(map(tuple, hands)), tuple(board), tricks, plays[won * size :])
    return GameState(game.seed, game.heads, round_, tuple(scores), last_trick)
