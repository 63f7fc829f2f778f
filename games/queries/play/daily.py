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
    day = day or today()
    rows = DailyTry.objects.filter(player=player_id).values_list("deal", "game", "hearts", "deal__par")
    tries = {tried: (game, hearts, par) for tried, game, hearts, par in rows}
    game, hearts, par = tries.get(day, (None, None, None))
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
        "streak": _streak({tried for tried, (_game, own, _par) in tries.items() if own is not None}),
        "players": sum(counts.values()),
        "result": result or None,
    }


def _streak(finished: Container[date]) -> int:
    last = day = today() if today() in finished else today() - _A_DAY
    while day in finished:
        day -= _A_DAY
    return (last - day).days


def exported_daily_tries(player_id: UUID) -> list[Json]:
    tries = DailyTry.objects.filter(player=player_id).order_by("-deal")
    return [
        {"date": each.deal_id.isoformat(), "game": str(each.game_id), "hearts": each.hearts} for each in tries
    ]
