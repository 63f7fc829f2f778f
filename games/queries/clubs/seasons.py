"""One member's games, and how their points arose."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from games.competition.scoring import to_show
from games.models import Adjustment, League, Member, ScoreSheet
from games.queries.clubs.played_sheets import outcomes_of
from games.queries.clubs.stages import stage_names, stage_of
from games.queries.clubs.stats import filled_in_order


class GameOfMember(NamedTuple):
    sheet: ScoreSheet  # its lines are loaded
    size: int
    hearts: int  # as played
    forfeit: bool
    place: int
    points: Decimal
    counts: bool  # False when it isn't among the best N


class Season(NamedTuple):
    games: list[GameOfMember]  # in the order played
    games_points: Decimal
    adjustments: list[Adjustment]
    points: Decimal


def season_of(league: League, member: Member) -> Season:
    """The member's games that gave points, which leaves out stages."""
    formula = league.formula
    stages, own = stage_names(league), filled_in_order(league.sheets.filter(lines__member=member))
    sheets = [sheet for sheet in own if not stage_of(sheet, stages)]
    played, points = [], []
    for sheet in sheets:
        outcomes = outcomes_of(sheet, formula)
        line, place, worth = next(outcome for outcome in outcomes if outcome.line.member_id == member.pk)
        points.append(worth)
        played.append((sheet, len(outcomes), line.hearts or 0, line.forfeit, place, to_show(worth)))
    counted = set(formula.counted(points))
    adjustments = list(league.adjustments.filter(member=member, is_void=False))
    total = formula.total(points, len(points))
    return Season(
        [GameOfMember(*game, index in counted) for index, game in enumerate(played)],
        to_show(total),
        adjustments,
        to_show(total + sum(Fraction(adjustment.points) for adjustment in adjustments)),
    )
