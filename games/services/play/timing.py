"""When a turn ends by the clock, and when the runner next has work in a game."""

from datetime import datetime, timedelta

from games.models import Game
from games.models.play.snapshot import GameSnapshot
from games.rules.game import GameState

READING_A_TRICK = timedelta(seconds=2)
READING_A_ROUND = timedelta(seconds=6)
TIME_TO_SIT_DOWN = timedelta(minutes=2)  # at a game that a meeting deals
WAIT_FOR_PEOPLE = timedelta(seconds=15)  # at the table of a seek with no size
SEEKER_PATIENCE = timedelta(seconds=60)
SLOW_SEEK_SECONDS = 24 * 3600  # a slow seek's time for a turn, and how long its seats are kept


def scheduled(before: GameSnapshot, game: GameSnapshot, now: datetime) -> GameSnapshot:
    """The game with its deadline and due time updated for the change since `before`."""
    state = game.in_play
    if state is None:
        due_at = (
            (game.starts_at or game.due_at or now + patience_at(game))
            if keeps_strangers_waiting(game)
            else None
        )
        return game._replace(turn_started_at=None, deadline=None, due_at=due_at)

    is_new_turn = state is not before.state or (is_paused(before) and not is_paused(game))
    started_at = now if is_new_turn or game.turn_started_at is None else game.turn_started_at
    if is_paused(game):
        return game._replace(turn_started_at=started_at, deadline=None, due_at=None)

    ready_at = started_at + _reading_time(game, state)
    clock_starts_at = max(ready_at, game.created_at + TIME_TO_SIT_DOWN) if game.sheet_id else ready_at
    deadline = None if game.turn_seconds is None else clock_starts_at + timedelta(seconds=game.turn_seconds)
    due_at = ready_at + timedelta(milliseconds=game.bot_pause_ms) if is_a_bots_turn(game) else deadline
    if is_new_turn and due_at and before.due_at and not is_a_bots_turn(before) and now < before.due_at:
        # Keep the earlier due time: the runner re-checks it, and an unchanged column avoids index writes.
        due_at = min(due_at, before.due_at)
    return game._replace(turn_started_at=started_at, deadline=deadline, due_at=due_at)


def patience_at(game: GameSnapshot) -> timedelta:
    """How long someone who keeps strangers waiting may give no sign of life."""
    is_slow = game.opened_by_seek and game.turn_seconds == SLOW_SEEK_SECONDS
    return timedelta(seconds=SLOW_SEEK_SECONDS) if is_slow else SEEKER_PATIENCE


def keeps_strangers_waiting(game: GameSnapshot) -> bool:
    """Whether someone's absence would hold others up: a seeker's, or the host's at a full public table."""
    is_public = game.visibility == Game.Visibility.PUBLIC
    return game.is_waiting and (game.opened_by_seek or (is_public and game.is_full))


def is_paused(game: GameSnapshot) -> bool:
    """Whether every person is away. Bots then wait, since a whole club can lose its Wi-Fi."""
    return all(sitter.bot or sitter.away for sitter in game.seats)


def is_a_bots_turn(game: GameSnapshot) -> bool:
    seat = game.in_play.seat_to_move if game.in_play else None
    return seat is not None and bool(game.seats[seat].bot or game.seats[seat].away)


def _reading_time(game: GameSnapshot, state: GameState) -> timedelta:
    if game.bot_pause_ms and state.scores and state.round.moves_made == 0:
        return READING_A_ROUND
    if game.bot_pause_ms and state.round.tricks and not state.round.open_trick:
        return READING_A_TRICK
    return timedelta()
