"""Leagues and sheets as JSON."""

from collections.abc import Container
from uuid import UUID

from games.competition.scoring import Counting, Formula, to_show
from games.models import Club, League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.common.json_values import Json, stamp
from games.rules.ranking import ranks


def club_json(club: Club) -> Json:
    return {"id": str(club.pk), "name": club.name}


def league_json(league: League, own_clubs: Container[UUID]) -> Json:
    return {
        "id": str(league.pk),
        "name": league.name,
        "club": club_json(league.club),
        "published": league.is_published,
        "closed": league.is_closed,
        "can_play": league.club_id in own_clubs and not league.is_closed,
        "scoring": league.scoring,
        "counting": league.counting,
        "best_games": league.best_games if league.counting == Counting.BEST else None,
        "min_games": league.min_games if league.counting == Counting.MEAN else None,
        "tie_breaks": league.tie_breaks,
        "created_at": stamp(league.created_at),
    }


def sheet_json(sheet: ScoreSheet, formula: Formula, audience: Audience) -> Json:
    lines = list(sheet.lines.all())
    hearts = [line.hearts or 0 for line in lines]
    return {
        "id": str(sheet.pk),
        "date": sheet.date.isoformat(),
        "game": sheet.game,
        "table": sheet.table,
        "online": audience.online_id(sheet),
        "rounds": sheet.rounds,
        "lines": [
            {
                "player": audience.person(line.member_id).as_json(),
                "visitor": audience.person(line.member_id).is_visitor,
                "hearts": line.hearts,
                "rank": rank,
                "points": float(to_show(points)),
                "round_hearts": line.round_hearts,
                "bets": [{"low": low, "high": high} for low, high in line.spans] or None,
                "goats": line.goats,
                "server_moves": line.server_moves,
            }
            for line, rank, points in zip(
                lines, ranks(hearts), formula.game_points(hearts, sheet.rounds), strict=True
            )
        ],
    }
