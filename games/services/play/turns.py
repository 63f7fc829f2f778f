"""The edit that makes a move, whoever makes it."""

from games.models import Game
from games.models.play.moves import By
from games.models.play.snapshot import GameSnapshot
from games.queries.play.visibility import bet_json
from games.rules import bets
from games.rules.errors import RuleError
from games.rules.game import Move, apply_move
from games.services.play.changes import Change, MadeMove
from games.services.play.refusals import out_of_phase, refused_move
from games.services.play.timing import is_a_bots_turn


def play(change: Change, seat: int, move: Move, by: By) -> None:
    """Apply a move. With `auto_last_card`, the forced last cards that follow join the same change."""
    _make(change, seat, move, by)
    play_last_cards(change)


def play_last_cards(change: Change) -> None:
    while change.game.auto_last_card and (forced := _forced_card(change.game)):
        if change.move:
            change.earlier_moves.append(change.move)
        _make(change, *forced, By.PLAYER, forced=True)


def _forced_card(game: GameSnapshot) -> tuple[int, int] | None:
    """The seat to move and its card, if it is a present person with one card left."""
    state = game.in_play
    if state is None or state.seat_to_move is None or is_a_bots_turn(game):
        return None
    hand = state.round.hand(state.seat_to_move)
    return (state.seat_to_move, hand[0]) if len(hand) == 1 else None


def _make(change: Change, seat: int, move: Move, by: By, *, forced: bool = False) -> None:
    state = change.game.in_play
    if state is None:
        raise out_of_phase(change.game)
    try:
        step = apply_move(state, seat, move)
    except RuleError as error:
        raise refused_move(error, change.game, state) from None

    change.update(state=step.state)
    change.move = MadeMove(state.round.number, len(state.round.tricks) + 1, state.turn, seat, by.value, step)
    _tell(change, change.move, forced)
    if result := step.round_scored and step.state.result:
        change.update(status=Game.Status.FINISHED.value, ended_at=change.now)
        change.emit("game_finished", hearts=result.hearts, ranks=result.ranks)


def _tell(change: Change, move: MadeMove, forced: bool) -> None:
    step = move.step
    who = {"turn": move.turn, "round": move.round, "seat": move.seat, "by": move.by}
    if forced:
        who["forced"] = True
    if isinstance(step.made, bets.Bet):
        change.emit("bet_placed", **who, **bet_json(step.made))
    else:
        change.emit("card_played", **who, trick=move.trick, card=step.made)
    if trick := step.trick_won:
        gain = {"heads": trick.heads, "lowest": trick.lowest, "goats": trick.goats}
        change.emit("trick_won", round=trick.round, trick=trick.number, seat=trick.winner, **gain)
    if score := step.round_scored:
        change.emit("round_scored", round=score.round, goats=score.goats, hearts=score.hearts)
    if following := step.round_started:
        change.emit("round_started", round=following.number, first=following.first)
