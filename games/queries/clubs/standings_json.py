"""The standings as the API and the JSON export give them."""

from games.models import League
from games.queries.clubs.audience import Audience
from games.queries.clubs.standings import Standing, league_standings


def standings_json(league: League, *, full_names: bool) -> dict[str, list[dict[str, object]]]:
    """The answer of the standings route: as anyone gets it, or as the club's own export."""
    audience = Audience(league, full_names=full_names)
    return {"results": [standing_json(standing, audience) for standing in league_standings(league)]}


def standing_json(line: Standing, audience: Audience) -> dict[str, object]:
    return {
        "rank": line.rank,
        "player": audience.person(line.member.pk).as_json(),
        "member": {"id": str(line.member.pk)},
        "points": float(line.points),
        "games": line.games,
        "wins": line.wins,
        "hearts": line.hearts,
        "hearts_per_round": float(line.hearts_per_round),
        "rating": float(line.rating),
        "stage": line.stage or None,
        "tie_break": line.tie_break or None,
        "categories": list(line.categories) if audience.sees_entries else [],
        "team": line.team or None if audience.sees_entries else None,
    }
