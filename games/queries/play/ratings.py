"""Ratings, profiles and the leaderboard."""

from collections import Counter, defaultdict
from datetime import timedelta
from uuid import UUID

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.competition.forfeits import merits
from games.competition.online_ratings import PROVISIONAL_GAMES
from games.errors import Refusal
from games.models import Bar, Game, Player, Rating, Round, Seat
from games.models.clock import database_now
from games.queries.common.forfeits import forfeits_in
from games.queries.common.json_values import Json, stamp
from games.queries.common.paging import Place, older_than
from games.queries.play.shown_names import shown_player
from games.queries.play.social import Listed, opponents_among

LEADERBOARD_PLACES = 100
LEADERBOARD_MEMORY = timedelta(days=30)


def _rating_json(value: int, games: int) -> Json:
    return {"value": value, "provisional": games < PROVISIONAL_GAMES, "games": games}


def own_rating(player_id: UUID) -> Json:
    rating = Rating.objects.filter(player=player_id).first() or Rating()
    return {"rating": _rating_json(rating.value, rating.games), "listed": rating.is_listed}


def ratings_of(player_id: UUID, *, after: Place | None = None, limit: int | None = None) -> list[Listed]:
    """The player's rating after each rated game, latest first."""
    seats = Seat.objects.filter(player=player_id, rating__isnull=False).order_by(
        "-game__ended_at", "-game_id"
    )
    if after:
        seats = seats.filter(older_than(game__ended_at=after.created_at, game=after.id))
    rows = seats.values_list("game", "game__ended_at", "rating", "rating_change")
    return [
        Listed(Place(at, game), {"game": str(game), "ended_at": stamp(at), "value": value, "change": change})
        for game, at, value, change in rows[:limit]
        if at
    ]


def profile_for(reader_id: UUID, player_id: UUID) -> Json:
    """Blocks play no part here, or one would show."""
    players = Player.objects.filter(id=player_id, kind__in=Player.ONLINE_KINDS)
    if player_id != reader_id and not opponents_among(reader_id, [player_id]):
        players = players.filter(rating__is_listed=True)
    if (player := players.first()) is None:
        raise Refusal("not_found", _("There is no such player among those you have met."))
    return {
        "player": shown_player(player.id, player.name),
        "rating": own_rating(player_id)["rating"],
        "head_to_head": _head_to_head(reader_id, player_id),
    }


def _head_to_head(reader_id: UUID, player_id: UUID) -> Json:
    """Over the finished games that they shared outside any league, placed as for a rating."""
    finished = Seat.objects.filter(game__status=Game.Status.FINISHED, game__league=None)
    shared = finished.filter(player=player_id, game__seats__player=reader_id).exclude(player=reader_id)
    theirs = dict(shared.values_list("game", "number"))
    own = dict(finished.filter(player=reader_id, game__in=theirs).values_list("game", "number"))
    rounds: defaultdict[UUID, list[list[int]]] = defaultdict(list)
    for game, hearts in Round.objects.filter(game__in=own).values_list("game", "hearts"):
        rounds[game].append(hearts or [])
    leads = []
    for game, forfeits in forfeits_in(own).items():
        merit = merits([sum(by_round) for by_round in zip(*rounds[game], strict=True)], forfeits)
        leads.append(merit[own[game]] - merit[theirs[game]])
    outcomes = Counter("ahead" if lead > 0 else "behind" if lead < 0 else "level" for lead in leads)
    return {"games": len(leads)} | {outcome: outcomes[outcome] for outcome in ("ahead", "level", "behind")}


def leaderboard(limit: int = LEADERBOARD_PLACES) -> list[Json]:
    """The best `limit` of those who chose to be listed. Equals share a rank."""
    listed = Rating.objects.filter(
        ~Exists(Bar.objects.filter(player=OuterRef("player"))),
        is_listed=True,
        games__gte=PROVISIONAL_GAMES,
        played_at__gte=database_now() - LEADERBOARD_MEMORY,
        player__account__is_active=True,
    )
    rows = listed.order_by("-value", "player_id").values_list("player", "player__name", "value", "games")
    ranks: dict[int, int] = {}
    return [
        {
            "rank": ranks.setdefault(value, place),
            "player": shown_player(player, name),
            "rating": _rating_json(value, games),
        }
        for place, (player, name, value, games) in enumerate(rows[:limit], 1)
    ]
