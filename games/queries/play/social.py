"""A player's past opponents, invitations and blocks."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from games.models import Block, Club, Event, Game, Invitation, Player, Round, Seat, prepared
from games.models.play import statements
from games.models.play.snapshot import GameSnapshot
from games.queries.common.json_values import Json, stamp
from games.queries.common.paging import Place, older_than
from games.queries.play.shown_names import shown_player


class Listed(NamedTuple):
    place: Place
    shown: Json


def opponents_of(player_id: UUID, *, after: Place | None, limit: int) -> list[Listed]:
    """Past opponents, latest first, less those the player blocked. Those who blocked the player stay."""
    seats = _opponents_seats(player_id).exclude(
        player__in=Block.objects.filter(player=player_id).values("blocked")
    )
    people = seats.values("player", "player__name").annotate(
        games=Count("id"), last=Max(Coalesce("game__ended_at", "game__active_at"))
    )
    if after:
        people = people.filter(older_than(last=after.created_at, player=after.id))
    rows = people.order_by("-last", "-player").values_list("player", "player__name", "games", "last")
    return [
        Listed(
            Place(last, other),
            {"player": shown_player(other, name), "games": games, "last_played_at": stamp(last)},
        )
        for other, name, games, last in rows[:limit]
    ]


def opponents_among(player_id: UUID, others: Collection[UUID]) -> set[UUID]:
    return set(_opponents_seats(player_id).filter(player__in=others).values_list("player", flat=True))


def _opponents_seats(player_id: UUID) -> QuerySet[Seat]:
    was_dealt = Exists(Round.objects.filter(game=OuterRef("game")))
    played = Seat.objects.filter(was_dealt, player=player_id).values("game")
    present = Seat.objects.filter(game__in=played, player__isnull=False)
    return present.exclude(player=player_id).exclude(player__kind=Player.Kind.ERASED)


def all_who_sat(game_id: UUID) -> set[UUID]:
    """Everyone who sat in the game, including those who left before it started."""
    taken = Event.objects.filter(game=game_id, type="seat_taken").values_list("data", flat=True)
    return {UUID(seat["player"]) for seat in taken if seat["player"]}


def invitations_received(player_id: UUID) -> QuerySet[Invitation]:
    """The player's invitations, open or not."""
    return Invitation.objects.filter(player=player_id, was_dropped=False)


def open_invitations() -> QuerySet[Invitation]:
    """Open invitations. One to a league's game holds only within its club: see `is_visible_to`."""
    own_clubs = Club.objects.filter(
        Q(members__player=OuterRef("player")) | Q(organisers__player=OuterRef("player")),
        leagues=OuterRef("game__league"),
    )
    is_within_reach = Q(game__league=None) | Q(Exists(own_clubs))
    return Invitation.objects.filter(is_within_reach, is_open=True, game__status=Game.Status.WAITING)


def blocks_of(player_id: UUID, *, after: Place | None = None, limit: int | None = None) -> list[Listed]:
    blocks = Block.objects.filter(player=player_id).order_by("-created_at", "-blocked_id")
    if after:
        blocks = blocks.filter(older_than(created_at=after.created_at, blocked=after.id))
    rows: list[tuple[UUID, str, datetime]] = list(
        blocks.values_list("blocked", "blocked__name", "created_at")[:limit]
    )
    return [
        Listed(Place(at, other), {"player": shown_player(other, name), "created_at": stamp(at)})
        for other, name, at in rows
    ]


def kept_apart(these: Collection[UUID], those: Collection[UUID]) -> set[UUID]:
    """The players among `these` who have blocked one of `those`, or are blocked by one."""
    if not (these and those):
        return set()
    return {
        one for (one,) in prepared.run(statements.KEPT_APART, {"these": list(these), "those": list(those)})
    }


def is_kept_from(game: GameSnapshot, player_id: UUID) -> bool:
    return bool(kept_apart([player_id], game.player_ids))


def has_room_for(rematch: GameSnapshot, player_id: UUID) -> bool:
    """Whether the player could join the rematch. A block makes it look full, so as not to show."""
    is_kept_out = is_kept_from(rematch, player_id) and rematch.seat_of(player_id) is None
    return rematch.is_waiting and not rematch.is_full and not is_kept_out


def is_kept_from_rematch(game: GameSnapshot, player_id: UUID) -> bool:
    return (
        game.by_invitation and is_kept_from(game, player_id) and Game.objects.filter(rematch=game.id).exists()
    )


def was_removed(game: GameSnapshot, player_id: UUID) -> bool:
    return bool(prepared.run(statements.WAS_REMOVED, {"id": game.id, "player": player_id}))


def is_barred(player_id: UUID) -> bool:
    return bool(prepared.run(statements.IS_BARRED, {"player": player_id}))


def seats_to_avoid(player_id: UUID) -> QuerySet[Seat, Any]:
    """The seats of players kept apart from this one, as a subquery for games."""
    blocked = Block.objects.filter(player=player_id).values("blocked")
    blockers = Block.objects.filter(blocked=player_id).values("player")
    return Seat.objects.filter(Q(player__in=blocked) | Q(player__in=blockers), game=OuterRef("pk"))
