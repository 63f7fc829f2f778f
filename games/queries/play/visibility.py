"""A game as one viewer may see it. This is the only way from a GameSnapshot to a client.

Parts that stay the same from move to move are cached, so never change a view's parts in place.
"""

from functools import cache, lru_cache
from hashlib import blake2s
from uuid import UUID

from games.models.play.snapshot import GameSnapshot, Sitter
from games.queries.common.json_values import Json, stamp
from games.queries.play.remembered import MOST_GAMES, recall
from games.queries.play.shown_names import shown_player
from games.queries.play.social import has_room_for, was_removed
from games.rules.bets import Bet
from games.rules.game import GameState
from games.rules.rounds import Phase, RoundScore
from games.rules.seating import MAX_PLAYERS
from games.rules.tricks import Play, Trick


def view_of(game: GameSnapshot, seat: int | None) -> Json:
    """The game as its viewer may see it. `seat` is the viewer's own, or None for a watcher."""
    return for_seat(watchers_view(game), game, seat)


def short_view_of(game: GameSnapshot, seat: int | None) -> Json:
    view = view_of(game, seat)
    del view["heads"]
    if view["you"]:
        del view["you"]["hand"]
    return view


def shared_watchers_view(game: GameSnapshot) -> Json:
    """The cached watchers' view. Don't change it: a move's answer and its streams share it."""
    held = recall(game.id)
    if held is None or held.game is not game:
        return watchers_view(game)
    held.watchers_view = held.watchers_view or watchers_view(game)
    return held.watchers_view


def watchers_view(game: GameSnapshot) -> Json:
    state = game.state
    return {
        "id": str(game.id),
        "version": game.version,
        "status": game.status,
        "visibility": game.visibility,
        "code": None,
        "size": game.size,
        "host": game.host,
        "auto_start": game.auto_start,
        "opened_by_seek": game.opened_by_seek,
        "auto_last_card": game.auto_last_card,
        "hints": game.hints,
        "turn_seconds": game.turn_seconds,
        "bot_pause_ms": game.bot_pause_ms,
        "league": game.league_id and str(game.league_id),
        "rated": game.is_rated,
        "starts_at": stamp(game.starts_at) if game.starts_at and game.is_waiting else None,
        "daily": game.daily and game.daily.isoformat(),
        "drawn": game.sheet_id is not None,
        "created_at": stamp(game.created_at),
        "updated_at": stamp(game.active_at or game.created_at),
        "ended_at": game.ended_at and stamp(game.ended_at),
        "heads": game.heads,
        "deal": {"commitment": game.commitment, "seed": game.seed if game.shows_its_cards else None},
        "round": state and _round(state),
        "turn": _turn(game),
        "you": None,
        "rematch": game.rematch_id and str(game.rematch_id),
        **scoresheet_of(game),
    }


def for_seat(watchers: Json, game: GameSnapshot, seat: int | None) -> Json:
    """Add what a seat alone may see to the watchers' view, which is built once for all."""
    if seat is None:
        return watchers
    in_play = game.in_play
    you = {
        "seat": seat,
        "hand": game.state.round.hand(seat) if game.state else (),
        "legal_bets": [bet_json(bet) for bet in in_play.round.legal_bets(seat)] if in_play else (),
        "legal_cards": in_play.round.legal_cards(seat) if in_play else (),
        "missed_turns": game.seats[seat].missed_turns,
        "invitations": _invitations(game) if game.guests and seat == game.host else (),
    }
    return watchers | {"code": game.code, "you": you}


def _invitations(game: GameSnapshot) -> list[Json]:
    return [
        {"player": shown_player(guest.player_id, guest.name), "awaited": guest.is_awaited}
        for guest in sorted(game.guests)
        if game.seat_of(guest.player_id) is None
    ]


def scoresheet_of(game: GameSnapshot) -> Json:
    state = game.state
    result = state and state.result
    return {
        "seats": _seats(game),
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


@cache
def bet_json(bet: Bet) -> Json:
    return {"edge": bet.edge.value, "low": bet.low, "high": bet.high, "hearts": bet.hearts}


@lru_cache(MOST_GAMES)
def trick_json(trick: Trick) -> Json:
    return trick._asdict() | {"goats": trick.goats, "plays": _plays(trick.plays)}


def _plays(plays: tuple[Play, ...]) -> list[Json]:
    return [{"seat": seat, "card": card} for seat, card in plays]


@lru_cache(MOST_GAMES * MAX_PLAYERS)
def _score(score: RoundScore) -> Json:
    return score._asdict() | {"bets": [bet_json(bet) for bet in score.bets]}


def _seats(game: GameSnapshot) -> list[Json]:
    state = game.state
    if state is None:
        return [_seat(number, sitter, 0, 0, 0, 0, None) for number, sitter in enumerate(game.seats)]
    round_ = state.round
    columns = (game.seats, state.hearts, round_.goats, round_.tricks_won, round_.cards_left, round_.bets)
    return [_seat(number, *row) for number, row in enumerate(zip(*columns, strict=True))]


def _seat(
    number: int, sitter: Sitter, hearts: int, goats: int, tricks: int, cards: int, bet: Bet | None
) -> Json:
    return {
        "seat": number,
        "player": sitter.player_id and _player(sitter.player_id, sitter.name),
        "bot": sitter.bot or None,
        "colour": sitter.colour,
        "away": sitter.away,
        "has_left": sitter.has_left,
        "rating_change": sitter.rating_change,
        "hearts": hearts,
        "goats": goats,
        "tricks": tricks,
        "cards": cards,
        "bet": bet and bet_json(bet),
    }


@lru_cache(MOST_GAMES * MAX_PLAYERS)
def _player(player_id: UUID, name: str | None) -> Json:
    return {"id": str(player_id), "name": name}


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


def _turn(game: GameSnapshot) -> Json | None:
    state = game.in_play
    if state is None:
        return None
    return {
        "number": state.turn,
        "seat": state.seat_to_move,
        "started_at": game.turn_started_at and stamp(game.turn_started_at),
        "deadline": game.deadline and stamp(game.deadline),
    }
