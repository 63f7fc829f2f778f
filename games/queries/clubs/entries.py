"""Who is in a league, and in which categories and team."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import League, Meeting, Member, ScoreSheet, SheetLine
from games.names import fold


class Entrant(NamedTuple):
    member: Member
    categories: list[str]  # those given by hand, then those of the birth date
    team: str
    is_withdrawn: bool
    given_categories: list[str]


def entries_of(league: League, members: Iterable[Member]) -> list[Entrant]:
    """An entrant for each member, in the same order, whether or not they have an entry."""
    stored = {entry.member_id: entry for entry in league.entries.all()}
    entrants = []
    for member in members:
        entry = stored.get(member.pk)
        given, team, is_withdrawn = (
            (entry.categories, entry.team, entry.is_withdrawn) if entry else ([], "", False)
        )
        by_age = [name for name in _by_age(league, member.birth_date) if fold(name) not in map(fold, given)]
        entrants.append(Entrant(member, [*given, *by_age], team, is_withdrawn, given))
    return entrants


def players_of(league: League) -> QuerySet[Member]:
    """Everyone with an entry, a sheet, a rank or a tick in the league. Unapproved online games don't
    count."""
    lines = SheetLine.objects.filter(
        Q(sheet__online_id=None) | Q(sheet__status=ScoreSheet.Status.FILLED), sheet__league=league
    )
    return league.club.members.filter(
        Q(pk__in=league.entries.values("member"))
        | Q(pk__in=lines.values("member"))
        | Q(pk__in=league.final_standings.values("member"))
        | Q(pk__in=Meeting.present.through.objects.filter(meeting__league=league).values("member"))
    )


def withdrawn_from(league: League) -> set[UUID]:
    return set(league.entries.filter(is_withdrawn=True).values_list("member", flat=True))


def teams_in(league: League) -> dict[UUID, str]:
    return dict(league.entries.exclude(team="").values_list("member", "team"))


def _by_age(league: League, born: date | None) -> list[str]:
    if born is None:
        return []
    day = born.isoformat()
    rules = league.age_categories
    return [
        rule["name"] for rule in rules if (rule["born_from"] or day) <= day <= (rule["born_until"] or day)
    ]
