"""What a workbook's other tabs bring to a league. To add one, write its class and list it in `TAB_PLANS`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.competition.scoring import Counting, Scoring, TieBreak
from games.errors import InvalidInput
from games.models import League, User
from games.models.clubs.leagues import MAX_REASON_LENGTH
from games.names import has_control_characters
from games.queries.clubs.exports import scoring_settings
from games.queries.clubs.standings import has_games_or_points
from games.rules.seating import TABLE_SIZES
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.imports.closed_leagues import ClosingPlan, UnplayedPlan
from games.services.clubs.imports.tab_plan import TabPlan
from games.services.clubs.imports.tournament_tabs import EntriesPlan, StagesPlan
from games.services.clubs.leagues import MAX_GAMES_COUNTED, MAX_TEAM_SIZE, amend_league, clean_points
from games.spreadsheets.layouts.league_tabs import ADJUSTMENTS, CLOSED, SCORING, Entry
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import quoted
from games.spreadsheets.values.cells import decimal_number

_MOST_ADJUSTMENTS = 2000


class ScoringPlan(TabPlan):
    tab, key = SCORING, "scoring"
    label = gettext_lazy("Scoring settings changed")

    def read(self, entries: Sequence[Entry]) -> None:
        self.before = scoring_settings(self.league)
        self.after = dict(self.before)
        for (setting, value), place in entries:
            if setting == CLOSED:
                continue
            try:
                _argument(setting, value)
                self.after[setting] = value
            except (KeyError, ValueError, InvalidInput):
                text = _("%(setting)s can't be %(value)s. Export the league again, or remove this tab.")
                self.notes.error(place, text % {"setting": quoted(setting), "value": quoted(value)})
        has_scales = all(f"points_{size}" in self.after for size in TABLE_SIZES)
        if self.after["scoring"] == Scoring.CUSTOM and not has_scales:
            self.notes.error(self.place, _("The points for each place are missing for a size of table."))

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        changed = [(name, value) for name, value in self.after.items() if self.before.get(name) != value]
        # An old export, sent back to mend one score, must not undo the settings chosen since.
        if changed and has_games_or_points(self.league):
            text = _(
                "This scoring isn't the league's, which has results and keeps its own. See its settings."
            )
            self.notes.warn(self.place, text)
            return []
        return changed

    def write(self, actor: User | None) -> Any:
        _score(self.league, self.after, actor)
        return {"before": self.before, "after": scoring_settings(self.league)}

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        if scoring_settings(league) == written["after"]:
            _score(league, written["before"], actor)


def _argument(setting: str, value: str) -> Any:
    """As `amend_league` takes it."""
    if setting == "team_size" and 1 <= int(value) <= MAX_TEAM_SIZE:
        return int(value)
    if setting in ("best_games", "min_games") and 1 <= int(value) <= MAX_GAMES_COUNTED:
        return int(value)
    if setting == "tie_breaks":
        return [TieBreak(word) for word in value.split()]
    points = [decimal_number(word) for word in value.split()]
    if setting == f"points_{len(points)}" and len(points) in TABLE_SIZES and None not in points:
        return [clean_points(number or Decimal(0), setting) for number in points]
    return {"scoring": Scoring, "counting": Counting}[setting](value)


def _score(league: League, settings: Mapping[str, str], actor: User | None) -> None:
    arguments = {setting: _argument(setting, value) for setting, value in settings.items()}
    scales = {size: arguments.pop(f"points_{size}", ()) for size in TABLE_SIZES}
    if arguments.get("scoring") is Scoring.CUSTOM:
        arguments["points_by_place"] = scales
    amend_league(league=league, actor=actor, **arguments)


class _Given(NamedTuple):
    who: Mention
    day: date
    points: Decimal
    reason: str


class AdjustmentsPlan(TabPlan):
    tab, key = ADJUSTMENTS, "adjustments"
    label = gettext_lazy("Adjustments added")

    def read(self, entries: Sequence[Entry]) -> None:
        self.given: list[_Given] = []
        self.new: list[_Given] = []
        if len(entries) > _MOST_ADJUSTMENTS:
            text = _("A file brings %(most)d adjustments at most.")
            return self.notes.error(self.place, text % {"most": _MOST_ADJUSTMENTS})
        days = self.dates_of(entries)
        for (day, name, number, visitor, cell, reason, *halves), place in entries:
            if not (who := self.mention(name, number, visitor, halves, place)):
                continue
            if not (points := _points(cell)):
                self.notes.error(place, _("%(cell)s is not a number of points.") % {"cell": quoted(cell)})
            elif len(reason) > MAX_REASON_LENGTH or has_control_characters(reason):
                text = _("Give a reason, in %(most)d characters at most.")
                self.notes.error(place, text % {"most": MAX_REASON_LENGTH})
            elif day in days:
                self.given.append(_Given(who, days[day], points, reason))
        return None

    def compare(self, found: Mapping[Mention, Person]) -> Sequence[object]:
        """One that is stored isn't made again, even if it was voided, or its reason erased."""
        rows = self.league.adjustments.values_list("member", "date", "points", "is_void")
        stored = Counter[object](row[:3] for row in rows)
        for given in self.given:
            stored[key := (found[given.who].id, given.day, given.points)] -= 1
            if stored[key] < 0:
                self.new.append(given)
                self.people.append(found[given.who])
        if self.new and any(stored[row[:3]] > 0 and not row[3] for row in rows):
            text = _(
                "The league keeps adjustments that this tab lacks. If one was corrected here, void it there."
            )
            self.notes.warn(self.place, text)
        return [
            (person.id or person.name, *given[1:])
            for person, given in zip(self.people, self.new, strict=True)
        ]

    def write(self, actor: User | None) -> Any:
        members, made = self.league.club.members.in_bulk([person.id for person in self.people]), []
        for person, (_who, day, points, reason) in zip(self.people, self.new, strict=True):
            # An anonymised member's adjustment has lost its reason.
            told: dict[str, Any] = {"member": members[person.id], "points": points, "reason": reason or "—"}
            adjustment = add_adjustment(league=self.league, actor=actor, **told)
            self.league.adjustments.filter(pk=adjustment.pk).update(date=day)
            made.append(str(adjustment.pk))
        return made

    @staticmethod
    def undo(league: League, written: Any, actor: User | None) -> None:
        league.adjustments.filter(pk__in=written).delete()


def _points(cell: str) -> Decimal | None:
    try:
        return clean_points(decimal_number(cell) or Decimal(0), "points")
    except InvalidInput:
        return None


# In the order to write them.
TAB_PLANS: list[type[TabPlan]] = [
    ScoringPlan,
    AdjustmentsPlan,
    EntriesPlan,
    UnplayedPlan,
    StagesPlan,
    ClosingPlan,
]
