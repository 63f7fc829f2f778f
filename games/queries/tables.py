"""One game as it stands, secrets included. Clients get it only through `views`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

import orjson
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Game, prepared, statements
from games.queries.callers import Caller, digest_of, not_authenticated
from games.rules.bets import ALL_BETS, Bet
from games.rules.cards import HAND_SIZE, Heads
from games.rules.game import GameState
from games.rules.rounds import Round, RoundScore
from games.rules.tricks import Play, score_trick

_BETS = {(bet.edge.value, bet.low, bet.high): bet for bet in ALL_BETS}


class Sitter(NamedTuple):
    player_id: UUID | None
    name: str | None
    bot: str  # the level, or empty for a person
    colour: str
    away: bool = False
    has_left: bool = False
    missed_turns: int = 0


class Table(NamedTuple):
    id: UUID
    version: int
    status: str
    visibility: str
    code: str
    size: int
    host: int
    auto_start: bool
    opened_by_seek: bool
    turn_seconds: int | None
    bot_pause_ms: int
    seed: str
    commitment: str
    rematch_id: UUID | None
    league_id: UUID | None
    turn_started_at: datetime | None
    deadline: datetime | None
    due_at: datetime | None
    created_at: datetime
    ended_at: datetime | None
    heads: Heads
    seats: tuple[Sitter, ...]
    state: GameState | None  # None until the first deal

    @property
    def is_waiting(self) -> bool:
        return self.status == Game.Status.WAITING

    @property
    def is_full(self) -> bool:
        return len(self.seats) >= self.size

    @property
    def has_ended(self) -> bool:
        return self.ended_at is not None

    @property
    def in_play(self) -> GameState | None:
        return None if self.has_ended else self.state

    @property
    def people(self) -> dict[int, Sitter]:
        return {number: sitter for number, sitter in enumerate(self.seats) if not sitter.bot}

    def seat_of(self, player_id: UUID) -> int | None:
        for number, sitter in enumerate(self.seats):
            if sitter.player_id == player_id:
                return number
        return None

    def is_visible_to(self, player_id: UUID) -> bool:
        return self.visibility == Game.Visibility.PUBLIC or self.seat_of(player_id) is not None


def no_such_game() -> Refusal:
    return Refusal("not_found", _("There is no such game, or it is private."))


def load_table(game_id: UUID) -> Table:
    rows = prepared.run(statements.TABLE, {"id": game_id})
    if not rows:
        raise no_such_game()
    return _table(rows[0])


def caller_and_table(token: str, game_id: UUID) -> tuple[Caller, Table | None]:
    """Both in one round trip, since nearly every request needs both."""
    digest = digest_of(token)
    for token_id, player_id, *row in prepared.run(
        statements.CALLER_AND_TABLE, {"id": game_id, "digest": digest}
    ):
        return Caller(token_id, player_id, digest), _table(row) if row[0] else None
    raise not_authenticated()


def load_tables(game_ids: Sequence[UUID]) -> list[Table]:
    tables = {row[0]: _table(row) for row in prepared.run(statements.TABLES, {"ids": list(game_ids)})}
    return [tables[game_id] for game_id in game_ids if game_id in tables]


def visible(table: Table | None, player_id: UUID) -> Table:
    if table is None or not table.is_visible_to(player_id):
        raise no_such_game()
    return table


def require_seat(table: Table, player_id: UUID) -> int:
    seat = table.seat_of(player_id)
    if seat is not None:
        return seat
    visible(table, player_id)
    raise Refusal("not_seated", _("You have no seat at this table."))


def _table(row: Sequence[Any]) -> Table:
    *columns, nested = row
    heads, seats, *play = orjson.loads(nested)
    sitters = tuple(Sitter(player_id and UUID(player_id), *rest) for player_id, *rest in seats)
    table = Table._make((*columns, tuple(heads), sitters, None))
    return table._replace(state=_state(table, *play))


def _state(
    table: Table,
    rounds: list[Any],
    first: int,
    hands: list[list[int]],
    stored_plays: list[list[int]],
    previous_trick_reversed: list[list[int]],
) -> GameState | None:
    if not rounds:
        return None
    size, number = table.size, len(rounds)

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
        score_trick(number, k + 1, plays[k * size : (k + 1) * size], table.heads) for k in range(won)
    )
    last_trick = tricks[-1] if tricks else None
    if last_trick is None and previous_trick_reversed:
        previous = tuple(map(Play._make, reversed(previous_trick_reversed)))
        last_trick = score_trick(number - 1, HAND_SIZE, previous, table.heads)

    round_ = Round(number, first, tuple(map(tuple, hands)), tuple(board), tricks, plays[won * size :])
    return GameState(table.seed, table.heads, round_, tuple(scores), last_trick)
