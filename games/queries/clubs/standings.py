"""Standings: an open league's come from its sheets, and a closed league's are stored."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from games.competition.scoring import Counting, to_show
from games.competition.stages import last_reached, through_stages, tie_breaks_of
from games.competition.standings import Tally
from games.models import Adjustment, Club, League, Member, ScoreSheet
from games.queries.clubs.entries import entries_of
from games.queries.clubs.played_sheets import PlayedSheet, filled_sheets, replay_club
from games.queries.clubs.revisions import Revision
from games.queries.clubs.stages import StoredStage, stages_of


class Standing(NamedTuple):
    """One member's line of the standings. The decimals are rounded to be shown."""

    rank: int | None
    member: Member
    points: Decimal
    games: int
    wins: int
    hearts: int
    hearts_per_round: Decimal
    rating: Decimal
    exact_points: Fraction
    stage: str = ""  # the last stage that the member reached
    tie_break: str = ""  # what set the member apart from an equal: a TieBreak, or EARLIER_RANK
    categories: Sequence[str] = ()
    team: str = ""


def league_standings(league: League) -> list[Standing]:
    """Best first. A reopened imported ranking holds until its league gets a result."""
    return final_standings(league) or with_entries(league, standings_from_sheets(league) or _stored(league))


def final_standings(league: League) -> list[Standing]:
    """A closed league's stored standings. Empty while the league is open."""
    return _stored(league) if league.is_closed else []


def _stored(league: League) -> list[Standing]:
    return [
        Standing._make(getattr(row, field) for field in Standing._fields)._replace(
            exact_points=Fraction(row.exact_points or row.points)
        )
        for row in league.final_standings.select_related("member")
    ]


def shared_standings(revision: Revision, league: League) -> list[Standing]:
    return revision.once("standings", lambda: league_standings(league))


def with_entries(league: League, standings: Sequence[Standing]) -> list[Standing]:
    entries = entries_of(league, [standing.member for standing in standings])
    return [
        standing._replace(categories=entry.categories, team=entry.team)
        for standing, entry in zip(standings, entries, strict=True)
    ]


def has_games_or_points(league: League) -> bool:
    filled = league.sheets.filter(status=ScoreSheet.Status.FILLED)
    return filled.exists() or league.adjustments.filter(is_void=False).exists()


def standings_from_sheets(
    league: League, day: date | None = None, *, ranked: Iterable[Member] = ()
) -> list[Standing]:
    """The league's standings or, with `day`, that meeting's: the sum of its games, then its stages.

    `ranked` takes the place of the club's members who aren't visitors.
    """
    formula = replace(league.formula, counting=Counting.SUM) if day else league.formula
    tally, stages = Tally(formula), [stage for stage in stages_of(league) if day in (None, stage.date)]
    gives_points = points_filter(stages)

    def count(sheet: PlayedSheet) -> None:
        if day in (None, sheet.date) and gives_points(sheet):
            tally.add_game(sheet.game)

    rated = replay_club(league.club_id, league, count)
    final = [line.member for line in final_standings(league)] if day else ranked
    members = {str(member.pk): member for member in final} or ranked_members(league.club_id)
    for adjustment in () if day else league.adjustments.filter(is_void=False):
        adjust(tally, adjustment)
    qualifying, played = tally.standings(members), [stage.played for stage in stages]
    lines, reached = through_stages(qualifying, played, members), last_reached(played)
    broke = tie_breaks_of(qualifying, played, formula)
    return [
        Standing(
            line.rank,
            members[line.player],
            to_show(line.points),
            line.games,
            line.wins,
            line.hearts,
            to_show(line.hearts_per_round),
            to_show(Fraction(rated.get(line.player, 0))),
            line.points,
            reached.get(line.player, ""),
            broke.get(line.player, ""),
        )
        for line in lines
    ]


def ranks_before(league: League, stages: Sequence[StoredStage], upto: int) -> dict[str, int | None]:
    """Each member's rank, by id, once the first `upto` of the league's `stages` are played."""
    tally, members = Tally(league.formula), ranked_members(league.club_id)
    for sheet in filter(points_filter(stages), filled_sheets(Q(league=league), league)):
        tally.add_game(sheet.game)
    for adjustment in league.adjustments.filter(is_void=False):
        adjust(tally, adjustment)
    lines = through_stages(tally.standings(members), [stage.played for stage in stages[:upto]], members)
    return {line.player: line.rank for line in lines}


def points_filter(stages: Sequence[StoredStage]) -> Callable[[PlayedSheet], bool]:
    """A test of whether a sheet gives points, which those of a stage don't."""
    games = {(stage.date, stage.row.game) for stage in stages}
    return lambda sheet: not games or bool(sheet.online_id) or (sheet.date, sheet.number) not in games


def club_ratings(club: Club) -> dict[UUID, Decimal]:
    """The rating of each member who has played, over all the club's leagues."""
    rated = replay_club(club.pk, None, lambda _sheet: None)
    return {UUID(member): to_show(Fraction(rating)) for member, rating in rated.items()}


def adjust(tally: Tally, adjustment: Adjustment) -> None:
    tally.adjust(str(adjustment.member_id), Fraction(adjustment.points))


def ranked_members(club_id: UUID) -> dict[str, Member]:
    return {str(member.pk): member for member in Member.objects.filter(club=club_id, is_visitor=False)}
