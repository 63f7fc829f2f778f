"""Importing a past season of which only the ranking is left."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Club, League, User
from games.models.clubs.uploads import FileKind
from games.queries.clubs.reports import left_out_by_closing
from games.queries.clubs.standings import Standing, has_games_or_points
from games.services.clubs.clubs import title_fields
from games.services.clubs.final_standings import store_ranking
from games.services.clubs.imports.memory import plan_with_memory
from games.services.clubs.imports.people import add_people, club_people, match_people
from games.services.clubs.imports.plans import Plan
from games.services.clubs.imports.recording import Recording, ranking_of
from games.services.clubs.leagues import find_league
from games.services.clubs.locks import lock_club
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.layouts.rankings import RankedRow, read_ranking
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import WHOLE_FILE, quoted


class RankedLine(NamedTuple):
    rank: int | None
    person: Person
    points: Decimal


@dataclass
class StandingsPlan(Plan):
    lines: list[RankedLine] = field(default_factory=list)
    is_stored: bool = False  # the league is closed on this very ranking

    def counts(self) -> list[tuple[str, int]]:
        label = _("Players unchanged") if self.is_stored else _("Players ranked")
        return [(label, len(self.lines)), *super().counts()]

    def effects(self) -> Iterator[object]:
        yield from super().effects()
        if not self.is_stored:
            yield from ((rank, person.id or person.name, points) for rank, person, points in self.lines)


def plan_standings(
    *, club: Club, league_name: str, data: bytes, create: bool, answers: Answers = NO_ANSWERS
) -> StandingsPlan:
    """Writes nothing. The league needn't exist yet."""
    league = _league_named(club, league_name)
    return plan_with_memory(
        club, FileKind.RANKING, answers, StandingsPlan, partial(_plan, club, league, data, create)
    )


@transaction.atomic
def import_standings(
    *,
    club: Club,
    league_name: str,
    data: bytes,
    create: bool,
    actor: User | None = None,
    as_previewed: str | None = None,
    answers: Answers = NO_ANSWERS,
    file_name: str = "",
    import_id: UUID | None = None,
) -> StandingsPlan:
    """All or nothing. It makes the league if need be, and closes it. `create` is for unknown names."""
    lock_club(club.pk)
    plan = plan_standings(club=club, league_name=league_name, data=data, create=create, answers=answers)
    plan.refuse_unless_sound(as_previewed=as_previewed)
    is_new = _league_named(club, league_name) is None
    league = find_league(club=club, name=league_name, create=True)
    recording = Recording(club, league, FileKind.RANKING, file_name, actor, import_id)
    add_people(club, plan.new_members)
    if not plan.is_stored:
        before, members = ranking_of(league), club.members.in_bulk()
        lines = [
            Standing(rank, members[person.id], points, 0, 0, 0, Decimal(0), Decimal(0), Fraction(points))
            for rank, person, points in plan.lines
        ]
        store_ranking(league=league, lines=lines, actor=actor)
        recording.changes["ranking"] = {"before": before, "after": ranking_of(league), "is_new": is_new}
    recording.finish(plan, answers)
    return plan


def _league_named(club: Club, name: str) -> League | None:
    return club.leagues.filter(name_key=title_fields(name)["name_key"]).first()


def _plan(
    club: Club, league: League | None, data: bytes, create: bool, plan: StandingsPlan, answers: Answers
) -> None:
    rows = read_ranking(data, plan.notes, answers)
    places = {row.who: row.place for row in sorted(rows, key=lambda row: row.place.row or 0)}
    found = match_people(club, club_people(club), places, plan, create=create, answers=answers)
    listed: dict[Person, RankedRow] = {}
    for row in rows:
        if (person := found.get(row.who)) and (first := listed.setdefault(person, row)) is not row:
            text = _("%(name)s is also on %(place)s. If they are two people, number both.")
            details = {"name": quoted(person.name), "place": first.place._replace(column=None)}
            plan.notes.error(row.place, text % details)
    plan.lines = [RankedLine(row.rank, person, row.points) for person, row in listed.items()]
    if league:
        _compare(league, plan)


def _compare(league: League, plan: StandingsPlan) -> None:
    stored = list(league.final_standings.values_list("rank", "member", "points"))
    plan.is_stored = league.is_closed and stored == [
        (rank, who.id, points) for rank, who, points in plan.lines
    ]
    if has_games_or_points(league):
        text = _("The league “%(league)s” has results of its own. Import the ranking into a new league.")
        plan.notes.error(WHOLE_FILE, text % {"league": league.name})
    elif league.is_closed and not plan.is_stored and not plan.notes.errors:
        text = _("The league “%(league)s” is closed. An organiser must reopen it first.")
        plan.notes.error(WHOLE_FILE, text % {"league": league.name})
    elif stored and not league.is_closed:
        plan.notes.warn(WHOLE_FILE, _("This ranking replaces the one that the league has."))
    if not league.is_closed and (left_out := left_out_by_closing(league)):
        plan.notes.warn(WHOLE_FILE, left_out)
