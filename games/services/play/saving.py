"""The life of every change to a game: check and apply, save, notify."""

from typing import Any
from uuid import UUID

import orjson
from django.db import transaction

from games.models import Game, Invitation, Seat, prepared
from games.models.play import statements
from games.models.play.snapshot import CHANGING_COLUMNS, GameSnapshot
from games.queries.play.remembered import remember
from games.queries.play.snapshots import load_snapshot
from games.rules.bets import Bet
from games.services.clubs.online_sheets import record_online_game
from games.services.common.notify import News, announce
from games.services.notices.making import make_final_notices
from games.services.play import timing
from games.services.play.changes import Change, Edit, MadeMove
from games.services.play.results import record_daily_result, with_ratings_recorded


def change_game(game: GameSnapshot, edit: Edit) -> GameSnapshot:
    """Apply `edit` and commit. If another change got in first, load the game again and start over.

    So `edit` may run more than once, and must itself check all that it relies on.
    """
    while True:
        change = Change(game)
        edit(change)
        change.game = timing.scheduled(game, change.game, change.now)
        if change.game == game:
            return game
        if not change.events and change.game._replace(due_at=game.due_at) != game:
            change.emit("game_updated")
        if _save(change):
            # cache only moves: another change may be part of an erasure, which then changes a name
            if change.move:
                remember(change.game)
            announce(News(change.game, change.events))
            return change.game
        game = load_snapshot(game.id)


def locked_game(game_id: UUID) -> GameSnapshot:
    """Lock and load a game, for a change that relies on other rows too. Call it in a transaction."""
    list(Game.objects.select_for_update(no_key=True).filter(id=game_id).values_list("id"))
    return load_snapshot(game_id)


def _save(change: Change) -> bool:
    move, before, game = change.move, change.before, change.game
    if move and not move.step.round_scored and game.seats == before.seats and not change.earlier_moves:
        return _save_game(change)  # most moves: one statement, which is its own transaction
    with transaction.atomic(savepoint=False):
        if not _save_game(change):
            return False
        if game.seats != before.seats:
            _save_seats(change)
        if game.invited != before.invited or game.guests != before.guests or change.asked:
            _save_invitations(change)
        _save_earlier_moves(change)
        _save_rounds(change)
        if game.has_ended and not before.has_ended:
            if game.league_id:
                record_online_game(game_id=game.id)
            if game.daily:
                record_daily_result(game)
            if game.is_rated:
                change.game = with_ratings_recorded(game)
            make_final_notices(game=game)
    return True


def _save_game(change: Change) -> bool:
    game = change.game
    inserts, move_values = _move_rows(change.move) if change.move else ((), {})
    values = {column: getattr(game, column) for column in CHANGING_COLUMNS} | {
        "id": game.id,
        "loaded_version": change.before.version,
        "seat_to_move": game.in_play and game.in_play.seat_to_move,
        "now": change.now,
        "events": orjson.dumps([(event.seq, event.type, event.data) for event in change.events]).decode(),
    }
    return bool(prepared.run(statements.save_change(*inserts), values | move_values))


def _move_rows(move: MadeMove) -> tuple[tuple[str, ...], dict[str, Any]]:
    made, trick = move.step.made, move.step.trick_won
    values = {"round": move.round, "turn": move.turn, "seat": move.seat, "by": move.by}
    if isinstance(made, Bet):
        return ("bet",), values | {"edge": made.edge.value, "low": made.low, "high": made.high}
    values |= {"trick": move.trick, "card": made}
    if trick is None:
        return ("play",), values
    return ("play", "trick"), values | {"winner": trick.winner, "heads": trick.heads, "lowest": trick.lowest}


def _save_seats(change: Change) -> None:
    before, game = change.before, change.game
    # A seat's number shifts when an earlier one is freed; its colour never does.
    gone = {sitter.colour: (number, sitter) for number, sitter in enumerate(before.seats)}
    seats = Seat.objects.filter(game_id=game.id)
    for number, sitter in enumerate(game.seats):
        stored = gone.pop(sitter.colour, None)
        if stored is None:
            seats.create(
                game_id=game.id,
                number=number,
                player_id=sitter.player_id,
                bot=sitter.bot,
                colour=sitter.colour,
                is_matched=sitter.is_matched,
                seen_at=change.now,
            )
        elif stored != (number, sitter):
            seats.filter(colour=sitter.colour).update(
                number=number, away=sitter.away, has_left=sitter.has_left, missed_turns=sitter.missed_turns
            )
    if gone:
        seats.filter(colour__in=gone).delete()


def _save_invitations(change: Change) -> None:
    before, game = change.before, change.game
    if closed := before.invited - game.invited:
        Invitation.objects.filter(game_id=game.id, player__in=closed).update(is_open=False)
    if answered := before.awaited - game.awaited:
        Invitation.objects.filter(game_id=game.id, player__in=answered).update(is_awaited=False)
    asked = [
        Invitation(
            game_id=game.id,
            player_id=each,
            is_open=each in game.invited,
            was_dropped=each not in game.invited,
            is_awaited=each in game.awaited,
            created_at=change.now,
        )
        for each in change.asked
    ]
    # An earlier invitation stays as it is if still open (one notice only), or if a block drops this one.
    renewed = ["is_open", "was_dropped", "created_at"] if game.invited - before.invited else ["is_open"]
    Invitation.objects.bulk_create(
        asked, update_conflicts=True, unique_fields=["game", "player"], update_fields=[*renewed, "is_awaited"]
    )


def _save_earlier_moves(change: Change) -> None:
    for move in change.earlier_moves:
        inserts, values = _move_rows(move)
        prepared.run(statements.save_move(*inserts), values | {"id": change.game.id})


def _save_rounds(change: Change) -> None:
    before, game = change.before, change.game
    if score := change.move and change.move.step.round_scored:
        gains = {"goats": list(score.goats), "hearts": list(score.hearts)}
        prepared.run(statements.SCORE_ROUND, {"id": game.id, "round": score.round, **gains})
    if game.state and (before.state is None or before.state.round.number != game.state.round.number):
        round_ = game.state.round
        deal = {"first": round_.first, "hands": [list(hand) for hand in round_.dealt]}
        prepared.run(statements.DEAL_ROUND, {"id": game.id, "round": round_.number, **deal})
