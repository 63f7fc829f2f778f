"""A game as one viewer may see it. This is the only way from a GameSnapshot to a client."""

from hashlib import blake2s
from uuid import UUID

from games.models.play.snapshot import GameSnapshot, Sitter
from games.queries.common.json_values import Json, stamp
from games.queries.play.company import has_room_for, was_removed
from games.queries.play.remembered import recall
from games.rules.bets import Bet
from games.rules.game import GameState
from games.rules.rounds import Phase, RoundScore
from games.rules.tricks import Play, Trick


def view_of(table: GameSnapshot, seat: int | None) -> Json:
    """The game as its viewer may see it. `seat` is the viewer's own, or None for a watcher."""
    return for_seat(watchers_view(table), table, seat)


def short_view_of(table: GameSnapshot, seat: int | None) -> Json:
    view = view_of(table, seat)
    del view["heads"]
    if view["you"]:
        del view["you"]["hand"]
    return view


def shared_watchers_view(table: GameSnapshot) -> Json:
    """The cached watchers' view. Don't change it: a move's answer and its streams share it."""
    held = recall(table.id)
    if held is None or held.table is not table:
        return watchers_view(table)
    held.watchers_view = held.watchers_view or watchers_view(table)
    return held.watchers_view


def watchers_view(table: GameSnapshot) -> Json:
    state = table.state
    return {
        "id": str(table.id),
        "version": table.version,
        "status": table.status,
        "visibility": table.visibility,
        "code": None,
        "size": table.size,
        "host": table.host,
        "auto_start": table.auto_start,
        "opened_by_seek": table.opened_by_seek,
        "auto_last_card": table.auto_last_card,
        "hints": table.hints,
        "turn_seconds": table.turn_seconds,
        "bot_pause_ms": table.bot_pause_ms,
        "league": table.league_id and str(table.league_id),
        "created_at": stamp(table.created_at),
        "updated_at": stamp(table.active_at or table.created_at),
        "ended_at": table.ended_at and stamp(table.ended_at),
        "heads": table.heads,
        "deal": {"commitment": table.commitment, "seed": table.seed if table.has_ended else None},
        "round": state and _round(state),
        "turn": _turn(table),
        "you": None,
        "rematch": table.rematch_id and str(table.rematch_id),
        **scoresheet_of(table),
    }


def for_seat(watchers: Json, table: GameSnapshot, seat: int | None) -> Json:
    """Add what a seat alone may see to the watchers' view, which is built once for all."""
    if seat is None:
        return watchers
    in_play = table.in_play
    you = {
        "seat": seat,
        "hand": table.state.round.hand(seat) if table.state else (),
        "legal_bets": [bet_json(bet) for bet in in_play.round.legal_bets(seat)] if in_play else (),
        "legal_cards": in_play.round.legal_cards(seat) if in_play else (),
    }
    return watchers | {"code": table.code, "you": you}


def scoresheet_of(table: GameSnapshot) -> Json:
    state = table.state
    result = state and state.result
    return {
        "seats": _seats(table),
        "scores": [_score(score) for score in state.scores] if state else [],
        "result": result and result._asdict(),
    }


def rematch_offer(rematch: GameSnapshot | None, player_id: UUID) -> Json:
    """What a player of the previous game may know of a rematch that they haven't joined."""
    if rematch is None or rematch.was_called_off:
        return {"game": None, "seated": False, "has_room": False}
    return {
        "game": str(rematch.id),
        "seated": rematch.seat_of(player_id) is not None,
        "has_room": has_room_for(rematch, player_id) and not was_removed(rematch, player_id),
    }


def etag_of(version: int, seat: int | None, final_names: list[str | None] | None) -> str:
    # An ended game's names count, since a rename changes its view but no longer its version.
    return f'"{version}-{blake2s(repr((seat, final_names)).encode(), digest_size=6).hexdigest()}"'


def bet_json(bet: Bet) -> Json:
    return {"edge": bet.edge.value, "low": bet.low, "high": bet.high, "hearts": bet.hearts}


def trick_json(trick: Trick) -> Json:
    return trick._asdict() | {"goats": trick.goats, "plays": _plays(trick.plays)}


def _plays(plays: tuple[Play, ...]) -> list[Json]:
    return [{"seat": seat, "card": card} for seat, card in plays]


def _score(score: RoundScore) -> Json:
    return score._asdict() | {"bets": [bet_json(bet) for bet in score.bets]}


def _seats(table: GameSnapshot) -> list[Json]:
    state = table.state
    if state is None:
        return [_seat(number, sitter, 0, 0, 0, 0, None) for number, sitter in enumerate(table.seats)]
    round_ = state.round
    columns = (table.seats, state.hearts, round_.goats, round_.tricks_won, round_.cards_left, round_.bets)
    return [_seat(number, *row) for number, row in enumerate(zip(*columns, strict=True))]


def _seat(
    number: int, sitter: Sitter, hearts: int, goats: int, tricks: int, cards: int, bet: Bet | None
) -> Json:
    return {
        "seat": number,
        "player": sitter.player_id and {"id": str(sitter.player_id), "name": sitter.name},
        "bot": sitter.bot or None,
        "colour": sitter.colour,
        "away": sitter.away,
        "has_left": sitter.has_left,
        "hearts": hearts,
        "goats": goats,
        "tricks": tricks,
        "cards": cards,
        "bet": bet and bet_json(bet),
    }


def _round(state: GameState) -> Json:
    round_ = state.round
    has_trick = round_.phase is Phase.PLAYING and not round_.is_over
    return {
        "number": round_.number,
        "first": round_.first,
        "phase": round_.phase.value,
        "trick": {"number": len(round_.tricks) + 1, "plays": _plays(round_.open_trick)}
        if has_trick
        else None,
        "last_trick": state.last_trick and trick_json(state.last_trick),
    }


def _turn(table: GameSnapshot) -> Json | None:
    state = table.in_play
    if state is None:
        return None
    return {
        "number": state.turn,
        "seat": state.seat_to_move,
        "started_at": table.turn_started_at and stamp(table.turn_started_at),
        "deadline": table.deadline and stamp(table.deadline),
    }
