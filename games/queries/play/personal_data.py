"""A player's details and games, for their own export."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.db.models import F

from games.models import Bar, Bet, Complaint, Play, Player, Removal, Seat
from games.queries.accounts.profiles import profile_of
from games.queries.common.json_values import Json, stamp
from games.queries.play.daily import exported_daily_tries
from games.queries.play.ratings import own_rating, ratings_of
from games.queries.play.social import blocks_of, invitations_received

_GAMES_AT_ONCE = 50


def exported_details(player_id: UUID) -> Json:
    player = Player.objects.get(id=player_id)
    return {
        "player": profile_of(player_id) | {"created_at": stamp(player.created_at)},
        "tokens": [{"created_at": stamp(token.created_at)} for token in player.tokens.order_by("created_at")],
        "invitations": [
            {"game": str(each.game_id), "is_open": each.is_open, "created_at": stamp(each.created_at)}
            for each in invitations_received(player_id).order_by("-created_at")
        ],
        "removals": [
            {"game": str(each.game_id)} for each in Removal.objects.filter(player=player).order_by("-id")
        ],
        "blocks": [block.shown for block in blocks_of(player_id)],
        "complaints": [
            complaint_json(each) for each in Complaint.objects.filter(author=player).order_by("-created_at")
        ],
        **own_rating(player_id),
        "ratings": [each.shown for each in ratings_of(player_id)],
        "daily": exported_daily_tries(player_id),
        "barred": Bar.objects.filter(player=player).exists(),
    }


def complaint_json(complaint: Complaint) -> Json:
    return {
        "id": str(complaint.id),
        "player": str(complaint.player_id),
        "game": str(complaint.game_id),
        "reason": complaint.reason,
        "created_at": stamp(complaint.created_at),
    }


def exported_games(player_id: UUID) -> Iterator[Json]:
    """The player's games and cards played, but no hand: an export may be passed around in mid-game."""
    own = Seat.objects.filter(player=player_id).order_by("-game__created_at")
    seats = list(own.values_list("game", "game__status", "game__created_at", "number", "colour"))
    for start in range(0, len(seats), _GAMES_AT_ONCE):
        batch = seats[start : start + _GAMES_AT_ONCE]
        ids = [seat[0] for seat in batch]
        bets = _own_moves(Bet, player_id, ids, "edge", "low", "high")
        plays = _own_moves(Play, player_id, ids, "trick", "card")
        for game, status, created_at, number, colour in batch:
            about = {"id": str(game), "status": status, "created_at": stamp(created_at)}
            yield about | {"seat": number, "colour": colour, "bets": bets[game], "plays": plays[game]}


def _own_moves(
    model: type[Bet] | type[Play], player_id: UUID, games: list[UUID], *fields: str
) -> dict[UUID, list[Json]]:
    own = model.objects.filter(round__game__seats__player=player_id, round__game__seats__number=F("seat"))
    by_game = defaultdict(list)
    for game_id, *values in (
        own.filter(round__game__in=games)
        .order_by("turn")
        .values_list("round__game", "round__number", "turn", "by", *fields)
    ):
        by_game[game_id].append(dict(zip(("round", "turn", "by", *fields), values, strict=True)))
    return by_game
