"""Standings: an open league's come from its sheets, and a closed league's are stored."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from heapq import merge
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from games.competition.scoring import Counting, to_show
from games.competition.stages import last_reached, through_stages, tie_breaks_of
from games.competition.standings import Line, Tally
from games.models import Adjustment, Club, League, Member, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.entries import entries_of
from games.queries.clubs.played_sheets import PlayedSheet, filled_sheets, replay_club
from games.queries.clubs.revisions import Revision
from games.queries.clubs.stages import StoredStage, stages_of


class Standing(NamedTuple):
    """One line, rounded to be shown."""

    rank: int | None
    member: Member
    points: Decimal
    games: int
    wins: int
    hearts: int
    hearts_per_round: Decimal
    rating: Decimal


class Placing(NamedTuple):
    """A line of the standings, with what else pages and routes tell of it."""

    line: Standing
    exact_points: Fraction
    stage: str = ""  # the last that they reached
    tie_break: str = ""  # what set them apart from an equal: a TieBreak, or EARLIER_RANK
    categories: Sequence[str] = ()
    team: str = ""


class DateStep(NamedTuple):
    date: date
    digest: int  # of all that its standings depend on; it holds within one process
    lines: Callable[[], list[Line]]  # until the next step is taken


ByDate = list[tuple[date, list[Line]]]


def league_standings(league: League) -> list[Standing]:
    return [placing.line for placing in _stored_or_from_sheets(league)[0]]


def league_placings(league: League) -> list[Placing]:
    placings, are_final = _stored_or_from_sheets(league)
    return placings if are_final else with_entries(league, placings)


def shared_placings(revision: Revision, league: League) -> list[Placing]:
    return revision.once("placings", lambda: league_placings(league))


def with_entries(league: League, placings: Sequence[Placing]) -> list[Placing]:
    entries = entries_of(league, [placing.line.member for placing in placings])
    return [
        placing._replace(categories=entry.categories, team=entry.team)
        for placing, entry in zip(placings, entries, strict=True)
    ]


def _stored_or_from_sheets(league: League) -> tuple[list[Placing], bool]:
    """And whether they are final. A reopened imported ranking holds until its league gets a result."""
    if league.is_closed and (stored := _stored(league)):
        return stored, True
    return placings_from_sheets(league) or _stored(league), False


def stored_standings(league: League) -> list[Standing]:
    """Empty while the league is open."""
    return [placing.line for placing in _stored(league)] if league.is_closed else []


def _stored(league: League) -> list[Placing]:
    return [
        Placing(
            Standing._make(getattr(row, field) for field in Standing._fields),
            Fraction(row.exact_points or row.points),
            *(row.stage, row.tie_break, row.categories, row.team),
        )
        for row in league.final_standings.select_related("member")
    ]


def has_games_or_points(league: League) -> bool:
    filled = league.sheets.filter(status=ScoreSheet.Status.FILLED)
    return filled.exists() or league.adjustments.filter(is_void=False).exists()


def standings_from_sheets(league: League) -> list[Standing]:
    return [placing.line for placing in placings_from_sheets(league)]


def placings_from_sheets(
    league: League, day: date | None = None, *, ranked: Iterable[Member] = ()
) -> list[Placing]:
    """With `day`, that meeting's own ranking: the sum of its games, then its stages.

    `ranked` takes the place of the club's members who aren't visitors.
    """
    formula = replace(league.formula, counting=Counting.SUM) if day else league.formula
    tally, stages = Tally(formula), [stage for stage in stages_of(league) if day in (None, stage.date)]
    gives_points = _gives_points(stages)

    def count(sheet: PlayedSheet) -> None:
        if day in (None, sheet.date) and gives_points(sheet):
            tally.add_game(sheet.game)

    rated = replay_club(league.club_id, league, count)
    final = [line.member for line in stored_standings(league)] if day else ranked
    members = {str(member.pk): member for member in final} or _ranked_members(league.club_id)
    for adjustment in () if day else league.adjustments.filter(is_void=False):
        _adjust(tally, adjustment)
    qualifying, played = tally.standings(members), [stage.played for stage in stages]
    lines, reached = through_stages(qualifying, played, members), last_reached(played)
    broke = tie_breaks_of(qualifying, played, formula)
    return [
        Placing(shown, line.points, reached.get(line.player, ""), broke.get(line.player, ""))
        for line, shown in zip(lines, _rounded(lines, members, rated), strict=True)
    ]


def ranks_before(league: League, stages: Sequence[StoredStage], upto: int) -> dict[str, int | None]:
    """By member's id, as they stand when the first `upto` of the league's `stages` are played."""
    tally, members = Tally(league.formula), _ranked_members(league.club_id)
    for sheet in filter(_gives_points(stages), filled_sheets(Q(league=league), league)):
        tally.add_game(sheet.game)
    for adjustment in league.adjustments.filter(is_void=False):
        _adjust(tally, adjustment)
    lines = through_stages(tally.standings(members), [stage.played for stage in stages[:upto]], members)
    return {line.player: line.rank for line in lines}


def _gives_points(stages: Sequence[StoredStage]) -> Callable[[PlayedSheet], bool]:
    games = {(stage.date, stage.row.game) for stage in stages}
    return lambda sheet: not games or bool(sheet.online_id) or (sheet.date, sheet.number) not in games


def standings_json(league: League, *, full_names: bool) -> dict[str, list[dict[str, object]]]:
    """The answer of the standings route: as anyone gets it, or as the club's own export."""
    audience = Audience(league, full_names=full_names)
    return {"results": [placing_json(placing, audience) for placing in league_placings(league)]}


def placing_json(placing: Placing, audience: Audience) -> dict[str, object]:
    line = placing.line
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
        "stage": placing.stage or None,
        "tie_break": placing.tie_break or None,
        "categories": list(placing.categories) if audience.sees_entries else [],
        "team": placing.team or None if audience.sees_entries else None,
    }


def standings_by_date(league: League) -> ByDate:
    """The race: the standings after each date that changed them. A line's `player` is a member's id."""
    return [(step.date, step.lines()) for step in each_date(league)]


def each_date(league: League) -> Iterator[DateStep]:
    ranked = {str(line.member.pk): line.member for line in stored_standings(league)}
    sheets = filled_sheets(Q(league=league), league)
    return _by_date(league, sheets, ranked or _ranked_members(league.club_id))


def standings_and_race(league: League) -> tuple[list[Standing], ByDate]:
    """`league_standings` and `standings_by_date`, from one reading of the sheets."""
    if stored := stored_standings(league):
        return stored, standings_by_date(league)
    sheets: list[PlayedSheet] = []
    rated = replay_club(league.club_id, league, sheets.append)
    members = _ranked_members(league.club_id)
    race = [(step.date, step.lines()) for step in _by_date(league, sheets, members)]
    return _rounded(race[-1][1] if race else [], members, rated) or league_standings(league), race


def club_ratings(club: Club) -> dict[UUID, Decimal]:
    """For each member who has played, over all the club's leagues."""
    rated = replay_club(club.pk, None, lambda _sheet: None)
    return {UUID(member): to_show(Fraction(rating)) for member, rating in rated.items()}


def _rounded(lines: list[Line], members: dict[str, Member], rated: dict[str, float]) -> list[Standing]:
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
        )
        for line in lines
    ]


def _by_date(league: League, sheets: Iterable[PlayedSheet], members: dict[str, Member]) -> Iterator[DateStep]:
    """`sheets` are in the order played."""
    stages, adjustments = stages_of(league), league.adjustments.filter(is_void=False).order_by("date")
    games = filter(_gives_points(stages), sheets)
    kinds: list[Iterable[PlayedSheet | Adjustment | StoredStage]] = [games, adjustments, stages]
    changes = merge(*kinds, key=lambda change: change.date)
    tally, played = Tally(league.formula), []
    digest = hash((repr(league.formula), *members))
    for day, that_day in groupby(changes, lambda change: change.date):
        for change in that_day:
            if isinstance(change, Adjustment):
                _adjust(tally, change)
                digest = hash((digest, day, change.member_id, str(change.points)))
            elif isinstance(change, StoredStage):
                played.append(change.played)
                digest = hash((digest, day, repr(change.played)))
            else:
                tally.add_game(game := change.game)
                digest = hash((digest, day, *game.players, *game.hearts, game.rounds, game.forfeits))
        yield DateStep(day, digest, lambda: through_stages(tally.standings(members), played, members))


def _adjust(tally: Tally, adjustment: Adjustment) -> None:
    tally.adjust(str(adjustment.member_id), Fraction(adjustment.points))


def _ranked_members(club_id: UUID) -> dict[str, Member]:
    return {str(member.pk): member for member in Member.objects.filter(club=club_id, is_visitor=False)}
