"""Importing a list of players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder, is_made_of, read_name
from games.models import AuditEntry, Club, League, Member, User
from games.models.clubs.uploads import FileKind
from games.services.clubs.entries import EntryChanges
from games.services.clubs.imports.entries import Listed, join_rows, write_entries
from games.services.clubs.imports.memory import plan_with_memory
from games.services.clubs.imports.people import check_entry, club_people, entry_of, match_people
from games.services.clubs.imports.plans import Plan, Progress, calendar_of, no_progress
from games.services.clubs.imports.recording import Recording
from games.services.clubs.imports.tournament_tabs import EntriesPlan
from games.services.clubs.locks import lock_club, lock_open_league, refuse_if_closed
from games.services.clubs.members import MemberEntry, add_members, change_member
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.layouts.players import PlayerRow, SignUp, read_players, read_sign_ups
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import quoted
from games.spreadsheets.values.dates import spelled


@dataclass
class PlayersPlan(Plan):
    added: list[MemberEntry] = field(default_factory=list)
    changed: list[tuple[Member, MemberEntry]] = field(default_factory=list)
    unchanged: int = 0
    entries: dict[Person, EntryChanges] | None = None  # of a sign-up list: those that are new or change

    def counts(self) -> list[tuple[str, int]]:
        return [
            *super().counts(),
            (_("Members changed"), len(self.changed)),
            (_("Members unchanged"), self.unchanged),
            *([] if self.entries is None else [(_("Entries added or changed"), len(self.entries))]),
        ]

    def effects(self) -> Iterator[object]:
        yield from self.added
        yield from ((member.pk, member.number, member.birth_date, entry) for member, entry in self.changed)
        yield from ((person.id or person.name, change) for person, change in (self.entries or {}).items())


def plan_players(
    *, club: Club, data: bytes, create: bool, answers: Answers = NO_ANSWERS, league: League | None = None
) -> PlayersPlan:
    """Writes nothing. A file never renames a member, and an empty cell erases nothing.

    With a `league`, the file is its sign-up list.
    """
    if league:
        refuse_if_closed(league)
    answers = replace(answers, destination=str((league or club).pk))
    return plan_with_memory(
        club, _kind(league), answers, PlayersPlan, partial(_plan, club, league, data, create)
    )


def _kind(league: League | None) -> FileKind:
    return FileKind.SIGN_UP if league else FileKind.PLAYERS


def _plan(
    club: Club, league: League | None, data: bytes, create: bool, plan: PlayersPlan, answers: Answers
) -> None:
    asked = (data, calendar_of(club), plan.notes, answers)
    sign_ups = read_sign_ups(*asked) if league else []
    rows = [sign_up.person for sign_up in sign_ups] if league else read_players(*asked)
    places = {row.who: row.place for row in reversed(rows)}
    in_order = {row.who: places[row.who] for row in rows}
    found = match_people(club, club_people(club), in_order, plan, create=create, answers=answers)
    members = club.members.in_bulk()
    listed: dict[Person, PlayerRow] = {}
    for row in rows:
        if person := found.get(row.who):
            listed[person] = _once(listed[person], row, plan) if person in listed else row
    for person, row in listed.items():
        if person.id in members:
            _compare(members[person.id], row, plan)
        else:
            plan.added.append(entry_of(person, row.birth_date))
    plan.new_members = [person for person in listed if person.id not in members]
    if league:
        plan.entries = _entries(league, sign_ups, found, plan)


@transaction.atomic
def import_players(
    *,
    club: Club,
    data: bytes,
    create: bool,
    actor: User | None = None,
    as_previewed: str | None = None,
    progress: Progress = no_progress,
    answers: Answers = NO_ANSWERS,
    file_name: str = "",
    import_id: UUID | None = None,
    league: League | None = None,
) -> PlayersPlan:
    """All or nothing. `as_previewed` is the fingerprint of the plan that the organiser agreed to."""
    lock_club(club.pk)
    if league:
        lock_open_league(league)
    plan = plan_players(club=club, data=data, create=create, answers=answers, league=league)
    plan.refuse_unless_sound(as_previewed=as_previewed)
    recording = Recording(club, league, _kind(league), file_name, actor, import_id)
    # In the order in which the end of an online game locks them, so that the two can't deadlock.
    for done, (member, entry) in enumerate(sorted(plan.changed, key=lambda change: change[0].pk)):
        progress(0.3 + 0.6 * done / len(plan.changed))
        change_member(member=member, entry=entry, actor=actor, via=AuditEntry.Via.IMPORT)
    added = add_members(club=club, entries=plan.added, are_active=not (league and league.is_tournament))
    for person, member in zip(plan.new_members, added, strict=True):
        person.id = member.pk
    if league and plan.entries:
        recording.changes[EntriesPlan.key] = write_entries(league, plan.entries, actor)
    recording.finish(plan, answers)
    return plan


def _once(first: PlayerRow, again: PlayerRow, plan: PlayersPlan) -> PlayerRow:
    details = {"name": quoted(again.who.name or again.who.number), "place": first.place._replace(column=None)}
    born = {first.birth_date, again.birth_date} - {None}
    if len(born) > 1 or bool(first.who.number) != bool(again.who.number):
        text = _("%(name)s is also on %(place)s, with other details. If they are two people, number both.")
        plan.notes.error(again.place, text % details)
    else:
        text = _("%(name)s is also on %(place)s, and is read as one person. Namesakes need numbers.")
        plan.notes.warn(again.place, text % details)
    return first._replace(birth_date=first.birth_date or again.birth_date)


def _entries(
    league: League, sign_ups: Sequence[SignUp], found: Mapping[Mention, Person], plan: PlayersPlan
) -> dict[Person, EntryChanges]:
    listed: dict[Person, Listed] = {}
    for row, categories, team in sign_ups:
        if person := found.get(row.who):
            earlier, place = listed.get(person, Listed()), row.place._replace(column=None)
            listed[person] = join_rows(earlier, Listed(categories, team), place, plan.notes)
    stored = {entry.member_id: entry for entry in league.entries.all()}
    changed = {}
    for person, asked in listed.items():
        was = stored.get(person.id) if person.id else None
        changes = asked.differences(*((was.categories, was.team, was.is_withdrawn) if was else Listed()))
        if changes or not was:
            changed[person] = changes
    return changed


def _compare(member: Member, row: PlayerRow, plan: PlayersPlan) -> None:
    number, born = member.number or row.who.number, row.birth_date or member.birth_date
    surname = _surname_learnt(member, row.who)
    if (number, born, surname) == (member.number, member.birth_date, "") or member.is_anonymous:
        plan.unchanged += 1
        return
    if born and member.birth_date not in (None, born):
        text = _("The birth date of %(name)s changes to %(date)s. If this is a namesake, number both.")
        plan.notes.warn(row.place, text % {"name": quoted(member.name), "date": spelled(born)})
    entry = MemberEntry(member.name, number, born, member.is_visitor, surname)
    check_entry(entry, row.place, plan)
    plan.changed.append((member, entry))


def _surname_learnt(member: Member, who: Mention) -> str:
    """Only one that is in doubt, or would otherwise be mistaken, is worth a change."""
    if not who.surname or member.name_order == NameOrder.TOLD or not is_made_of(member.name, who.name):
        return ""
    surname = read_name(member.name, who.surname).last_name
    return surname if surname != member.last_name or member.name_order == NameOrder.DOUBTFUL else ""
