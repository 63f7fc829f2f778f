"""Two organisers' changes to one form, put together cell by cell."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

Cells = dict[str, str]  # by field's name; an empty cell may be left out


class Versions(NamedTuple):
    shown: Cells  # what the page held when it was opened
    typed: Cells  # what the page sent
    stored: Cells  # what is stored now, with a colleague's changes


class Loss(NamedTuple):
    """A colleague's value that saving would undo, in words."""

    label: object
    theirs: object
    mine: object


def differing(one: Cells, other: Cells, names: Iterable[str]) -> list[str]:
    return [name for name in names if one.get(name, "") != other.get(name, "")]


def merge(
    versions: Versions, names: Iterable[str], group_of: Callable[[str], str | None]
) -> tuple[Cells, list[str]]:
    """The merged cells, and the names of those where what was typed overrides a colleague's change.

    A group of cells that the user changed is kept whole. Any other group takes what is stored.
    """
    shown, typed, stored = versions
    groups = {name: group for name in names if (group := group_of(name))}
    touched = {groups[name] for name in differing(shown, typed, groups)}
    merged = {name: (typed if group in touched else stored).get(name, "") for name, group in groups.items()}
    return merged, differing(merged, stored, differing(shown, stored, groups))
