"""A meeting's tables, drawn or played."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Prefetch, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.competition.draw.seating import count_repeats
from games.models import League, Meeting, Member, Pad, Player, ScoreSheet, SheetLine
from games.models.clubs.pads import PAD_LIFE

REPORTED = "reported"


@dataclass(frozen=True, slots=True)
class MeetingSheets:
    sheets: list[ScoreSheet]  # on paper and not void, by game and table, with lines and members loaded
    stages: Mapping[int, str] = field(default_factory=dict)  # the stages' names, by game

    @property
    def games(self) -> list[tuple[int, list[ScoreSheet]]]:
        return [(game, list(sheets)) for game, sheets in groupby(self.sheets, lambda sheet: sheet.game)]

    def title_of(self, game: int) -> str:
        return self.stages.get(game) or _("Game %(game)s") % {"game": game}

    @property
    def last_game(self) -> int:
        return max((sheet.game for sheet in self.sheets), default=0)

    @property
    def first_open_game(self) -> int:
        """The first game that can still be drawn: a result, report or stage closes its game and
        earlier ones."""
        played = (sheet.game for sheet in self.sheets if status_of(sheet) != ScoreSheet.Status.WAITING)
        return 1 + max((*played, *self.stages), default=0)

    @property
    def next_game(self) -> int:
        """The first game that no table has begun, as far as pads and results tell."""
        return 1 + max((sheet.game for sheet in self.sheets if has_begun(sheet)), default=0)

    @property
    def next_game_to_draw(self) -> int:
        return max(self.next_game, self.first_open_game)

    @property
    def under_way(self) -> list[ScoreSheet]:
        return [sheet for sheet in self.sheets if is_under_way(sheet)]

    @property
    def waiting(self) -> list[ScoreSheet]:
        return [sheet for sheet in self.sheets if sheet.status == ScoreSheet.Status.WAITING]

    @property
    def reported(self) -> list[ScoreSheet]:
        return [sheet for sheet in self.sheets if status_of(sheet) == REPORTED]

    @property
    def repeats(self) -> int:
        return count_repeats(seated_at(sheet) for sheet in self.sheets if sheet.game not in self.stages)

    @property
    def stamp(self) -> str:
        """A digest of who sits where. It doesn't change when sheets are filled."""
        seated = [(sheet.pk, sorted(line.member_id for line in sheet.lines.all())) for sheet in self.sheets]
        return hashlib.sha256(repr(seated).encode()).hexdigest()[:16]


def sheets_of(meeting: Meeting) -> MeetingSheets:
    lines = Prefetch("lines", SheetLine.objects.select_related("member"))
    sheets = (
        meeting.league.paper_sheets.filter(date=meeting.date).select_related("pad").prefetch_related(lines)
    )
    drawn = MeetingSheets(list(sheets), dict(meeting.stages.order_by().values_list("game", "name")))
    for sheet in drawn.sheets:
        sheet.stage_name = drawn.stages.get(sheet.game)
    return drawn


def sheets_by_place(sheets: QuerySet[ScoreSheet]) -> QuerySet[ScoreSheet]:
    """Sheets by game and table. At one table, the last is the current sheet, or else the latest void one."""
    holds_it = ExpressionWrapper(~Q(status=ScoreSheet.Status.VOID), BooleanField())
    return (
        sheets.order_by("game", "table", holds_it, "updated_at")
        .select_related("pad")
        .prefetch_related("lines")
    )


def pad_of(sheet: ScoreSheet) -> Pad | None:
    return getattr(sheet, "pad", None)


def status_of(sheet: ScoreSheet) -> str:
    """The sheet's stored status, or REPORTED for a drawn sheet whose pad has finished."""
    pad = pad_of(sheet) if sheet.status == ScoreSheet.Status.WAITING else None
    return REPORTED if pad and pad.is_reported else sheet.status


def is_under_way(sheet: ScoreSheet) -> bool:
    """Whether the table is being played online, or its pad holds a score and has not reported."""
    if sheet.is_played_online:
        return True
    pad = pad_of(sheet) if status_of(sheet) == ScoreSheet.Status.WAITING else None
    return bool(pad and any(map(filled_cells, pad.lines)))


def has_begun(sheet: ScoreSheet) -> bool:
    return status_of(sheet) != ScoreSheet.Status.WAITING or is_under_way(sheet)


def filled_cells(line: Mapping[str, Any]) -> dict[tuple[str, int], object]:
    """What a pad's line holds, by field and round."""
    return {
        (name, index): cell
        for name, held in line.items()
        for index, cell in enumerate(held if isinstance(held, list) else [held])
        if cell is not None
    }


def live_pad(sheet: ScoreSheet, league: League) -> Pad | None:
    """The sheet's pad, or None once its code has expired or while the table is online."""
    if (
        sheet.dealt_id
        or league.pads == League.Reports.OFF
        or sheet.status == ScoreSheet.Status.VOID
        or not (pad := pad_of(sheet))
    ):
        return None
    drawn_on = timezone.localdate(pad.drawn_at, league.club.zone)
    return pad if league.club.today() <= max(sheet.date, drawn_on) + PAD_LIFE else None


def seated_at(sheet: ScoreSheet) -> list[Member]:
    return [line.member for line in sheet.lines.all()]


def unlinked_at(sheets: Iterable[ScoreSheet]) -> list[Member]:
    """Those of the sheets' players who aren't linked to an online player, by name."""
    seated = [line.member_id for sheet in sheets for line in sheet.lines.all()]
    return list(Member.objects.filter(pk__in=seated).exclude(player__kind__in=Player.ONLINE_KINDS))
