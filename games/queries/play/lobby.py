"""Which games a player's list holds, and how many people are around."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from games.models import Bar, Club, Game, League, Member, Removal, Seat
from games.models.clock import database_now
from games.queries.common.json_values import Json
from games.queries.common.paging import Place, older_than
from games.queries.play.social import seats_to_avoid

_LONGEST_LIVE_TURN = timedelta(minutes=5)
_LONGEST_LIVE_GAME = timedelta(hours=6)  # it keeps the count to the newest rows of an index


def people_around() -> Json:
    now = database_now()
    live = Game.objects.filter(
        Q(turn_seconds=None) | Q(turn_seconds__lte=_LONGEST_LIVE_TURN.seconds),
        Q(status=Game.Status.PLAYING, active_at__gt=now - _LONGEST_LIVE_TURN)
        | Q(status=Game.Status.WAITING, opened_by_seek=True),
        status__in=Game.UNFINISHED,
        visibility__in=Game.Visibility.values,
        created_at__gt=now - _LONGEST_LIVE_GAME,
    )
    present = (
        live.filter(seats__away=False).values_list("status").annotate(Count("seats__player", distinct=True))
    )
    return {"playing": 0, "waiting": 0} | dict(present)


def listed_games(
    *,
    player_id: UUID,
    mine: bool,
    my_turn: bool,
    status: str | Collection[str] | None,
    after: Place | None,
    limit: int,
    only_open: bool = False,
    invited: bool = False,
) -> list[Place]:
    games = Game.objects.all()
    if status:
        games = games.filter(status__in=[status] if isinstance(status, str) else status)
    if after:
        games = games.filter(older_than(**after._asdict()))
    if only_open:
        games = games.filter(_open_to(player_id))

    if invited:
        sources = [
            games.filter(_within_reach(player_id), invitations__player=player_id, invitations__is_open=True)
        ]
    elif my_turn:
        sources = [
            games.filter(seats__player=player_id, seats__number=F("seat_to_move"), seats__has_left=False)
        ]
    else:
        sources = [games.filter(seats__player=player_id)]
        if not mine:
            sources.append(games.filter(_within_reach(player_id), visibility=Game.Visibility.PUBLIC))
    # Each source walks an index of its own; an OR of the two would read every game.
    return sorted({place for source in sources for place in _newest(source, limit)}, reverse=True)[:limit]


def _within_reach(player_id: UUID) -> Q:
    """Leaves out league games of other clubs, as `GameSnapshot.is_visible_to` does."""
    clubs = Member.objects.filter(player=player_id).values("club")
    run = Club.objects.filter(organisers__player=player_id)
    return Q(league=None) | Q(league__in=League.objects.filter(Q(club__in=clubs) | Q(club__in=run)))


def _open_to(player_id: UUID) -> Q:
    """Other people's games that the player could join or watch now."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    is_full = Exists(seats.filter(number=OuterRef("size") - 1))
    own_leagues = League.objects.filter(club__members__player=player_id, is_closed=False)
    is_welcome = Q(
        ~Exists(seats_to_avoid(player_id)),
        ~Exists(Removal.objects.filter(game=OuterRef("pk"), player=player_id)),
        ~Q(Exists(Bar.objects.filter(player=player_id)), visibility=Game.Visibility.PUBLIC),
        Q(league=None) | Q(league__in=own_leagues),
    )
    can_sit = Q(~is_full, is_welcome, status=Game.Status.WAITING)
    can_watch = Q(Exists(seats.filter(bot="", away=False)), status=Game.Status.PLAYING)
    return Q(~Exists(seats.filter(player=player_id)), can_sit | can_watch)


def _newest(games: QuerySet[Game], limit: int) -> list[Place]:
    return [
        Place(*row) for row in games.order_by("-created_at", "-id").values_list("created_at", "id")[:limit]
    ]
