"""A league's stages, as `competition.stages` ranks them."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from games.competition import stages
from games.models import League, ScoreSheet, Stage


class StoredStage(NamedTuple):
    row: Stage
    date: date
    played: stages.Stage  # its players are members' ids


def stage_rows(league: League) -> list[Stage]:
    return list(Stage.objects.filter(meeting__league=league).select_related("meeting"))


def stage_names(league: League) -> dict[tuple[date, int], str]:
    """By date and game. The paper sheets of those games give no points."""
    return {(row.meeting.date, row.game): row.name for row in stage_rows(league)}


def stage_of(sheet: ScoreSheet, names: dict[tuple[date, int], str]) -> str | None:
    return None if sheet.online_id else names.get((sheet.date, sheet.game))


def stages_of(league: League) -> list[StoredStage]:
    """In the order played. A void sheet is no part of its stage."""
    if not (rows := stage_rows(league)):
        return []
    places = Q(*(Q(date=row.meeting.date, game=row.game) for row in rows), _connector=Q.OR)
    tables = defaultdict(list)
    for sheet in league.paper_sheets.filter(places).prefetch_related("lines"):
        players, scores = [str(line.member_id) for line in sheet.lines.all()], sheet.scores
        table = stages.StageTable(players, scores.totals if scores else None, sheet.forfeits)
        tables[sheet.date, sheet.game].append(table)
    return [
        StoredStage(row, row.meeting.date, stages.Stage(row.name, tables[row.meeting.date, row.game]))
        for row in rows
    ]


def is_decided(league: League) -> bool:
    """Whether it has a podium. A tournament, or a league with stages, waits for its final or to close."""
    if league.is_closed:
        return True
    if played := [stage.played for stage in stages_of(league) if stage.played.tables]:
        return len(played[-1].tables) == 1 and played[-1].is_complete
    return not league.is_tournament
