"""How a player stands at the daily deal."""

from collections.abc import Container
from datetime import UTC, date, timedelta
from uuid import UUID

from games.models import DailyCount, DailyTry
from games.models.clock import database_now
from games.queries.common.json_values import Json

_A_DAY = timedelta(days=1)


def today() -> date:
    return database_now().astimezone(UTC).date()


def daily_of(player_id: UUID, day: date | None = None) -> Json:
    """For today, or for an earlier day."""
    current = today()
    day, tries = day or current, DailyTry.objects.filter(player=player_id)
    game, hearts, par = (
        tries.filter(deal=day).values_list("game", "hearts", "deal__par").first() or [None] * 3
    )
    counts = dict(DailyCount.objects.filter(deal=day).order_by("hearts").values_list("hearts", "players"))
    result = hearts is not None and {
        "hearts": hearts,
        "rank": 1 + sum(players for theirs, players in counts.items() if theirs > hearts),
        "par": par,
        "spread": [{"hearts": theirs, "players": players} for theirs, players in counts.items()],
    }
    return {
        "date": day.isoformat(),
        "game": game and str(game),
        "streak": _streak(set(tries.exclude(hearts=None).values_list("deal", flat=True)), current),
        "players": sum(counts.values()),
        "result": result or None,
    }


def _streak(finished: Container[date], current: date) -> int:
    last = day = current if current in finished else current - _A_DAY
    while day in finished:
        day -= _A_DAY
    return (last - day).days


def exported_daily_tries(player_id: UUID) -> list[Json]:
    tries = DailyTry.objects.filter(player=player_id).order_by("-deal")
    return [
        {"date": each.deal_id.isoformat(), "game": str(each.game_id), "hearts": each.hearts} for each in tries
    ]
