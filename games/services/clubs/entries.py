"""A member's categories and team in a league, and their withdrawal from it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypedDict, Unpack
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import AuditEntry, Entry, League, Member
from games.models.clubs.audit import Actor
from games.models.clubs.tournaments import MAX_LABEL_LENGTH
from games.names import fold
from games.services.clubs import audit
from games.services.clubs.locks import lock_open_league, member_gone
from games.services.clubs.members import MemberEntry, find_or_add_members, match_key
from games.services.common.names import clean_name

MAX_CATEGORIES = 10


class EntryChanges(TypedDict, total=False):
    categories: Sequence[str]
    team: str
    is_withdrawn: bool


def clean_label(label: str, field: str) -> str:
    """Check and tidy the name of a category, a team or a stage."""
    return clean_name(" ".join(label.split()), field=field, max_length=MAX_LABEL_LENGTH)


def change_entry(*, league: League, member: Member, actor: Actor, **changes: Unpack[EntryChanges]) -> Entry:
    """Change the member's entry, making one if there is none."""
    return change_entries(league=league, changes={member.pk: changes}, actor=actor)[0]


@transaction.atomic
def change_entries(*, league: League, changes: Mapping[UUID, EntryChanges], actor: Actor) -> list[Entry]:
    """Change entries, by member's id. A label that the league already has keeps its spelling."""
    lock_open_league(league)
    if league.club.members.filter(pk__in=changes).count() != len(changes):
        raise member_gone()
    Entry.objects.bulk_create([Entry(league=league, member_id=pk) for pk in changes], ignore_conflicts=True)
    entries = {entry.member_id: entry for entry in league.entries.all()}
    others = [entry for pk, entry in entries.items() if pk not in changes]
    teams = _spellings(entry.team for entry in others)
    categories = _spellings(name for entry in others for name in entry.categories)
    categories |= _spellings(rule["name"] for rule in league.age_categories)
    for member_id, change in changes.items():
        values: audit.Values = dict(change)
        if team := change.get("team", "").strip():
            values["team"] = teams.setdefault(label_key(team), clean_label(team, "team"))
        elif "team" in change:
            values["team"] = ""
        if "categories" in change:
            values["categories"] = clean_categories(change["categories"], categories)
        about = {"club_id": league.club_id, "league": league, "member_id": member_id}
        audit.change(entries[member_id], values, action=AuditEntry.Action.ENTRY_CHANGED, actor=actor, **about)
    return [entries[pk] for pk in changes]


@transaction.atomic
def enter_by_name(*, league: League, entries: Sequence[MemberEntry], actor: Actor) -> list[Member]:
    """Enter people by name. Unknown names become members, inactive if for a tournament only."""
    lock_open_league(league)
    bearers = defaultdict(list)
    for member in league.club.members.all():
        for key in {match_key(member.name), match_key(str(member))}:
            bearers[key].append(member)
    known = [bearers[match_key(entry.name)] for entry in entries]
    if namesakes := next((found for found in known if len(found) > 1), None):
        raise invalid("names", _("Which one? %(names)s") % {"names": ", ".join(map(str, namesakes))})
    unknown = [entry for entry, found in zip(entries, known, strict=True) if not found]
    added = iter(find_or_add_members(club=league.club, entries=unknown, are_active=not league.is_tournament))
    members = [found[0] if found else next(added)[0] for found in known]
    change_entries(league=league, changes={member.pk: {} for member in members}, actor=actor)
    return members


def label_key(label: str) -> str:
    return fold(label) or label


def _spellings(labels: Iterable[str]) -> dict[str, str]:
    return {label_key(label): label for label in labels}


def clean_categories(names: Sequence[str], known: dict[str, str]) -> list[str]:
    cleaned = list(
        dict.fromkeys(known.setdefault(label_key(name), clean_label(name, "categories")) for name in names)
    )
    if len(cleaned) > MAX_CATEGORIES:
        raise invalid("categories", _("A player has %(most)d categories at most.") % {"most": MAX_CATEGORIES})
    return cleaned
