"""The rows of a league's settings that give its categories by birth date."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.admin.forms import DayField, EditForm
from games.admin.merging import Cells, Versions
from games.models import League
from games.names import fold
from games.services.clubs.entries import MAX_CATEGORIES
from games.services.clubs.leagues import AgeCategory

SPARE_ROWS = 2
_MOST_ROWS = 2 * MAX_CATEGORIES  # two organisers' lists, put together

Row = tuple[str, ...]  # as typed: the name, then the two dates


class AgeCategoriesForm(EditForm):
    """The rows of age categories. One is tracked by its name or dates, since a removal moves rows up."""

    def add_ages(self, league: League) -> None:
        rules = league.age_categories
        self.initial.update({_cell(row, part): rule[part] for row, rule in enumerate(rules) for part in rule})
        self._age_rows, self._removed_rows = 0, set[str]()
        sent = sum(_cell(row, "name") in self.data for row in range(_MOST_ROWS))
        self._grow_to(max(sent, min(len(rules) + SPARE_ROWS, MAX_CATEGORIES)))

    def ages(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in _cells(row)] for row in range(self._age_rows)]

    def lined_up(self, versions: Versions) -> Versions:
        first = _rows(versions.shown)
        if _rows(versions.stored) == first:
            return versions
        shown, typed, stored = keyed = [_by_key(_rows(cells), first) for cells in versions]
        keys = list(shown | stored | typed)[:_MOST_ROWS]
        self._grow_to(len(keys))
        self._removed_rows = {
            str(row) for row, key in enumerate(keys) if key in shown and not (key in typed and key in stored)
        }
        lined_up = []
        for cells, rows in zip(versions, keyed, strict=True):
            lined_up.append({name: text for name, text in cells.items() if not name.startswith("age_")})
            for row, key in enumerate(keys):
                lined_up[-1].update(zip(_cells(row), rows.get(key, ()), strict=False))
        return Versions(*lined_up)

    def group_of(self, name: str) -> str:
        """The fields of a removed row are merged as one, since half a category is no category."""
        row = _row_in(name)
        return f"age_{row}" if row in self._removed_rows else name

    def label_of(self, name: str, versions: Versions) -> object:
        if not (row := _row_in(name)) or name == _cell(row, "name"):
            return self[name].label
        category = versions.stored.get(_cell(row, "name")) or versions.typed.get(_cell(row, "name"))
        return f"{category} · {self[name].label}"

    def _grow_to(self, count: int) -> None:
        for row in range(self._age_rows, count):
            self.fields[_cell(row, "name")] = forms.CharField(label=_("Category"), required=False)
            self.fields[_cell(row, "born_from")] = DayField(label=_("Born from"), required=False)
            self.fields[_cell(row, "born_until")] = DayField(label=_("Born until"), required=False)
            self._age_rows += 1


def _cell(row: int | str, part: str) -> str:
    return f"age_{row}_{part}"


def _cells(row: int) -> list[str]:
    return [_cell(row, part) for part in AgeCategory._fields]


def _row_in(name: str) -> str:
    return name.split("_")[1] if name.startswith("age_") else ""


def _rows(cells: Cells) -> list[Row]:
    rows = (tuple(cells.get(name, "") for name in _cells(row)) for row in range(_MOST_ROWS))
    return [row for row in rows if any(row)]


def _by_key(rows: list[Row], first: list[Row]) -> dict[str, Row]:
    """The rows, keyed by the name that each had in `first`. A renamed category is known by its dates."""
    names = {fold(row[0]) for row in rows}
    renamed = {row[1:]: fold(row[0]) for row in first if fold(row[0]) not in names}
    known, keyed = {fold(row[0]) for row in first}, dict[str, Row]()
    for row in rows:
        key = fold(row[0])
        key = key if key in known else renamed.pop(row[1:], key)
        keyed[f"{key} {len(keyed)}." if key in keyed else key] = row
    return keyed
