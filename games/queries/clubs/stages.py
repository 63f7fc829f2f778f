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

    def is_final(self) -> bool:
        """Whether the stage has one table. Void ones count, or voiding a semi-final would make a final."""
        sheets = self.row.meeting.sheets.filter(game=self.row.game)
        return len(set(sheets.values_list("table", flat=True))) == 1


def stage_rows(league: League) -> list[Stage]:
    return list(Stage.objects.filter(meeting__league=league).select_related("meeting"))


def stage_names(league: League) -> dict[tuple[date, int], str]:
    """The stages' names, by date and game. The paper sheets of those games give no points."""
    return {(row.meeting.date, row.game): row.name for row in stage_rows(league)}


def stage_of(sheet: ScoreSheet, names: dict[tuple[date, int], str]) -> str | None:
    return None if sheet.online_id else names.get((sheet.date, sheet.game))


def stages_of(league: League) -> list[StoredStage]:
    """The league's stages, in the order played. A void sheet is no part of its stage."""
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


def last_stage_of(league: League) -> StoredStage | None:
    """The league's last stage that isn't wholly void."""
    return next((stage for stage in reversed(stages_of(league)) if stage.played.tables), None)


def is_decided(league: League) -> bool:
    """Whether the league has a podium. A tournament, or a league with stages, needs its final or closing."""
    if league.is_closed:
        return True
    if last := last_stage_of(league):
        return last.played.is_complete and last.is_final()
    return not league.is_tournament
