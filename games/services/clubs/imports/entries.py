"""Entries from a file, be it a sign-up list or a workbook's tab: what would change, and taking it back."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from games.errors import InvalidInput
from games.models import League, User
from games.services.clubs.entries import (
    EntryChanges,
    change_entries,
    clean_categories,
    clean_label,
    label_key,
)
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Notes, Place, quoted


class Listed(NamedTuple):
    """What a file says of one person's entry. What it leaves empty erases nothing."""

    categories: Sequence[str] = ()
    team: str = ""
    is_withdrawn: bool = False

    def differences(self, categories: Sequence[str], team: str, is_withdrawn: bool) -> EntryChanges:
        changes = EntryChanges()
        if not set(map(label_key, self.categories)) <= set(map(label_key, categories)):
            changes["categories"] = self.categories
        if self.team and label_key(self.team) != label_key(team):
            changes["team"] = self.team
        if self.is_withdrawn and not is_withdrawn:
            changes["is_withdrawn"] = True
        return changes


def join_rows(earlier: Listed, row: Listed, place: Place, notes: Notes) -> Listed:
    """What one person's rows say together. `place` is the later row's."""
    if earlier.team and row.team and label_key(earlier.team) != label_key(row.team):
        text = _("This player is in %(team)s here, and in %(other)s above. Keep one team.")
        notes.error(place, text % {"team": quoted(row.team), "other": quoted(earlier.team)})
    categories = list(dict.fromkeys([*earlier.categories, *row.categories]))
    listed = Listed(categories, earlier.team or row.team, earlier.is_withdrawn or row.is_withdrawn)
    try:
        clean_categories(listed.categories, {})
        if listed.team:
            clean_label(listed.team, "team")
    except InvalidInput as refusal:
        for error in refusal.errors:
            notes.error(place, _("Category or team: %(fault)s") % {"fault": error.detail})
    return listed


def write_entries(league: League, changes: Mapping[Person, EntryChanges], actor: User | None) -> Any:
    """Returns what `undo_entries` needs: the audit has the values, and loses them with an erasure."""
    by_id = {person.id: change for person, change in changes.items() if person.id}
    had_one = set(league.entries.values_list("member", flat=True))
    first = _last_change(league)
    change_entries(league=league, changes=by_id, actor=actor)
    new, history = [str(pk) for pk in by_id if pk not in had_one], [first, _last_change(league)]
    return {"members": list(map(str, by_id)), "new": new, "history": history}


def undo_entries(league: League, written: Any, actor: User | None) -> None:
    """A value that someone has changed again since stays, and so does its entry."""
    first, last = written["history"]
    entries = {entry.member_id: entry for entry in league.entries.all()}
    back: dict[UUID, Any] = {}
    # By member too, since a merge hands a duplicate's history to someone whose entry the file never touched.
    for change in league.audit.filter(pk__gt=first, pk__lte=last, member__in=written["members"]):
        if change.member_id and (entry := entries.get(change.member_id)):
            same = [name for name, value in change.after.items() if getattr(entry, name, None) == value]
            back[change.member_id] = {name: change.before[name] for name in same if name in change.before}
    change_entries(league=league, changes=back, actor=actor)
    is_blank = Q(categories=[], team="", is_withdrawn=False)
    league.entries.filter(is_blank | Q(member__is_anonymous=True), member__in=written["new"]).delete()


def _last_change(league: League) -> int:
    return league.audit.values_list("pk", flat=True).first() or 0
