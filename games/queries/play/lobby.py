"""Which games a player's list holds."""

from uuid import UUID

from django.db.models import F, QuerySet

from games.models import Game
from games.queries.common.paging import Place, older_than


def listed_games(
    *, player_id: UUID, mine: bool, my_turn: bool, status: str | None, after: Place | None, limit: int
) -> list[Place]:
    games = Game.objects.all()
    if status:
        games = games.filter(status=status)
    if after:
        games = games.filter(older_than(**after._asdict()))

    if my_turn:
        sources = [games.filter(seats__player=player_id, seats__number=F("seat_to_move"))]
    else:
        sources = [games.filter(seats__player=player_id)]
        if not mine:
            sources.append(games.filter(visibility=Game.Visibility.PUBLIC))
    # Each source walks an index of its own; an OR of the two would read every game.
    return sorted({place for source in sources for place in _newest(source, limit)}, reverse=True)[:limit]


def _newest(games: QuerySet[Game], limit: int) -> list[Place]:
    return [
        Place(*row) for row in games.order_by("-created_at", "-id").values_list("created_at", "id")[:limit]
    ]
