"""Moves that the server makes: for bots, for seats that are away, and when time runs out."""

from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.bots.choose import choose_move
from games.bots.daily import daily_move
from games.bots.levels import Level
from games.errors import Refusal
from games.models import Game
from games.models.clock import database_now, read_clock
from games.models.play.moves import By
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import load_snapshot, require_seat
from games.rules.game import GameState
from games.rules.sight import sight_of
from games.services.play import timing
from games.services.play.changes import Change
from games.services.play.matchmaking import end_the_wait
from games.services.play.pulse import needs_a_fresh_turn
from games.services.play.refusals import stale_turn
from games.services.play.saving import change_game
from games.services.play.seats import go_away
from games.services.play.turns import play

HURRY_AFTER = timedelta(minutes=2)
MISSED_TURNS_BEFORE_AWAY = 2
# A claimed game comes due again after this, so one whose runner failed or died is taken up later.
CLAIM_LIFE = timedelta(seconds=5)


class Claims(NamedTuple):
    due_since: dict[UUID, datetime]
    next_due_at: datetime | None


def claim_due_games(*, limit: int) -> Claims:
    [next_due_at] = read_clock("(SELECT min(due_at) FROM games_game)")
    now = database_now()
    if next_due_at is None or next_due_at > now:
        return Claims({}, next_due_at)
    with transaction.atomic():
        due = Game.objects.filter(due_at__lte=now).select_for_update(skip_locked=True, no_key=True)
        rows = due.order_by("due_at").values_list("id", "due_at")[:limit]
        claimed = {game_id: due_at or now for game_id, due_at in rows}
        Game.objects.filter(id__in=claimed).update(due_at=now + CLAIM_LIFE)
    return Claims(claimed, next_due_at)


def run_game(*, game_id: UUID, outage_ended_at: datetime | None) -> None:
    """Do what a claimed game needs, if anything, and set its next due time."""

    def edit(change: Change) -> None:
        state = change.game.in_play
        if needs_a_fresh_turn(change.game, change.now, outage_ended_at):
            change.update(turn_started_at=change.now)
        elif state and _is_due(change.game, change.now):
            _move_for_seat(change, state, By.BOT if timing.is_a_bots_turn(change.game) else By.CLOCK)

    game = load_snapshot(game_id)
    if game.is_waiting:
        end_the_wait(game=game)
    else:
        change_game(game, edit)


def hurry(*, game: GameSnapshot, player_id: UUID, turn: int) -> GameSnapshot:
    def edit(change: Change) -> None:
        require_seat(change.game, player_id)
        state = change.game.in_play
        if state is None or state.turn != turn:
            raise stale_turn(change.game, turn)
        if change.game.daily:
            raise Refusal("too_soon", _("Nobody plays for you in the daily deal."))
        if change.game.turn_seconds is not None:
            raise Refusal("too_soon", _("This table has a clock, which will end the turn."))
        if timing.is_a_bots_turn(change.game):
            raise Refusal("too_soon", _("A bot plays this turn. If play has paused, join to resume it."))
        if change.now - (change.game.turn_started_at or change.now) < HURRY_AFTER:
            raise Refusal("too_soon", _("A turn can be hurried once it has lasted 2 minutes."))
        _move_for_seat(change, state, By.CLOCK)

    return change_game(game, edit)


def _is_due(game: GameSnapshot, now: datetime) -> bool:
    due_at = timing.scheduled(game, game, now).due_at  # a claim overwrites the stored one
    return due_at is not None and due_at <= now


def _move_for_seat(change: Change, state: GameState, by: By) -> None:
    seat = state.seat_to_move
    assert seat is not None
    sitter = change.game.seats[seat]
    level = Level(sitter.bot or Level.NORMAL)
    move = daily_move(level, state, seat) if change.game.daily else choose_move(level, sight_of(state, seat))
    play(change, seat, move, by)
    if by is By.CLOCK and change.game.in_play:
        change.update_seat(seat, missed_turns=sitter.missed_turns + 1)
        if sitter.missed_turns + 1 >= MISSED_TURNS_BEFORE_AWAY:
            go_away(change, seat)
