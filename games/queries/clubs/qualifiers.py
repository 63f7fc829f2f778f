"""Who goes through to a stage."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from games.competition.stages import Cut, cut_at, table_places
from games.models import League, Member, Stage
from games.queries.clubs.entries import withdrawn_from
from games.queries.clubs.stages import StoredStage, stages_of
from games.queries.clubs.standings import ranks_before


class Drift(NamedTuple):
    """How a stage's players differ from those whom its rule would choose now."""

    stage: Stage
    missing: list[Member]
    extra: list[Member]


def cuts_for(
    league: League, stages: Sequence[StoredStage], upto: int, *, top: int | None, per_table: int | None
) -> list[Cut]:
    """For a stage that follows the first `upto` of `stages`: one cut, or one for each table of the stage
    before. It passes over the withdrawn, and whoever forfeited that stage.
    """
    ranks = ranks_before(league, stages, upto)
    # Whoever goes home after playing a stage had a right to their seat.
    tables = (table for stage in stages[upto:] for table in stage.played.tables if table.hearts)
    stayed = {player for table in tables for player in table.players}
    eligible = ranks.keys() - (set(map(str, withdrawn_from(league))) - stayed)
    if upto:
        eligible -= stages[upto - 1].played.forfeiters
    if top:
        return [cut_at(top, ranks, eligible)]
    if not (per_table and upto and (previous := stages[upto - 1].played).is_complete):
        return []
    earlier = ranks_before(league, stages, upto - 1)
    return [cut_at(per_table, table_places(table, earlier), eligible) for table in previous.tables]


def drifts(league: League) -> list[Drift]:
    """Stages whose players no longer match their rule. Nobody is unseated: the organiser judges."""
    stages, found = stages_of(league), []
    for index, (row, _day, played) in enumerate(stages):
        if cuts := cuts_for(league, stages, index, top=row.top, per_table=row.per_table):
            through = [player for cut in cuts for player in cut.through]
            possible = {*through, *(player for cut in cuts for player in cut.tied)}
            missing = [player for player in through if player not in played.players]
            extra = [player for player in played.players if player not in possible]
            if missing or extra:
                members = league.club.members.in_bulk([*missing, *extra])
                found.append(Drift(row, *([members[UUID(pk)] for pk in ids] for ids in (missing, extra))))
    return found
