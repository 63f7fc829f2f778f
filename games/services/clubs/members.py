"""Adding, changing and deleting members."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from datetime import date
from itertools import count
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder, NameParts, is_made_of, is_surname_first, read_name
from games.errors import Refusal, invalid
from games.models import AuditEntry, Club, FormerName, Member, Player
from games.models.clubs.audit import Actor
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH, MAX_NUMBER_LENGTH
from games.names import fold, has_control_characters
from games.services.clubs import audit
from games.services.clubs.locks import current_member, lock_club, refuse_if_anonymous
from games.services.clubs.member_names import doubt_new_names, respelled
from games.services.common.birth_dates import clean_birth_date
from games.services.common.names import clean_name
from games.spreadsheets.values.cells import is_spreadsheet_error


class MemberEntry(NamedTuple):
    name: str
    number: str = ""
    birth_date: date | None = None
    is_visitor: bool = False
    surname: str = ""  # the words of `name` that are the family name, if known
    order: NameOrder | None = None  # for a name whose order neither `surname` nor its writing tells
    public_name: str = ""  # for a new member only

    @property
    def name_parts(self) -> NameParts:
        if self.order is NameOrder.TOLD and not self.surname:
            return NameParts(self.name, "")
        parts = read_name(self.name, self.surname)
        return (
            parts
            if parts.name_order is NameOrder.TOLD
            else parts._replace(name_order=self.order or parts.name_order)
        )


def entry_named(
    *,
    name: str | None = None,
    first_name: str | None = None,
    last_name: str | None = None,
    was: Member | None = None,
) -> MemberEntry:
    """An entry from a whole name, its parts, or both. What isn't given stays as it `was`."""
    first, last = _clean_part(first_name, "first_name"), _clean_part(last_name, "last_name")
    if first is None and last is None:
        return MemberEntry(was.name if was and name is None else name or "")
    if name is not None:
        first = read_name(name, last or "").first_name if first is None else first
        last = read_name(name, first).first_name if last is None else last  # the words that are left
        if not is_made_of(name, first, last):
            raise invalid("name", _("The name must be made of the first name and the surname."))
        return MemberEntry(name, surname=last, order=NameOrder.TOLD)
    known = was.name_parts if was else NameParts("", "")
    order = known.name_order if first is None or last is None else NameOrder.TOLD
    first, last = known.first_name if first is None else first, known.last_name if last is None else last
    if was and sorted(was.name.replace(",", " ").split()) == sorted(f"{first} {last}".split()):
        name = was.name
    else:
        name = f"{last} {first}" if was and is_surname_first(was.name, known) else f"{first} {last}"
    if order is NameOrder.DOUBTFUL:
        return MemberEntry(name, order=order)
    return MemberEntry(name, surname=last, order=NameOrder.TOLD)


def _clean_part(part: str | None, field: str) -> str | None:
    part = part and " ".join(part.split())
    return part and clean_name(part, field=field, max_length=MAX_MEMBER_NAME_LENGTH)


def match_key(name: str) -> str:
    """A key that is equal for two spellings of one name, whatever their word order."""
    return " ".join(sorted(fold(name).split())) or name


def members_called(typed: str, members: Iterable[Member]) -> list[Member]:
    """The members whose name and number match exactly, or else whatever the case, accents and word order."""
    known, key = list(members), match_key(typed)
    exact = [member for member in known if str(member) == typed]
    return exact or [member for member in known if key in (match_key(member.name), match_key(str(member)))]


def clean_entry(entry: MemberEntry) -> MemberEntry:
    name = clean_name(" ".join(entry.name.split()), max_length=MAX_MEMBER_NAME_LENGTH)
    # Marks of a damaged file, which an import of the club's own export would refuse.
    if "\ufffd" in name or is_spreadsheet_error(name):
        raise invalid(
            "name", _("“%(name)s” is a spreadsheet's error, or has lost a letter.") % {"name": name}
        )
    number = entry.number.strip()
    if len(number) > MAX_NUMBER_LENGTH or has_control_characters(number) or is_spreadsheet_error(number):
        detail = _("A member number has %(most)d printable characters at most.")
        raise invalid("number", detail % {"most": MAX_NUMBER_LENGTH})
    return entry._replace(
        name=name,
        number=number,
        birth_date=clean_birth_date(entry.birth_date),
        public_name=_clean_part(entry.public_name, "public_name") or "",
    )


def unsaved_members(club: Club, entries: Sequence[MemberEntry], stored: Sequence[Member]) -> list[Member]:
    """The members that the entries would make, unsaved, beside the club's `stored` members."""
    new = [
        Member(
            club=club,
            name=entry.name,
            name_key=fold(entry.name),
            number=entry.number,
            birth_date=entry.birth_date,
            is_visitor=entry.is_visitor,
            public_name=entry.public_name,
            **entry.name_parts._asdict(),
        )
        for entry in entries
    ]
    doubt_new_names(new, stored)
    return new


@transaction.atomic
def add_members(*, club: Club, entries: Sequence[MemberEntry], are_active: bool = True) -> list[Member]:
    """Add members in the order given. Namesakes, old and new, each get a number if they have none."""
    lock_club(club.pk)
    cleaned = [clean_entry(entry) for entry in entries]
    stored = list(club.members.all())
    holders = {member.number: member.name for member in stored}
    for entry in cleaned:
        if entry.number and entry.number in holders:
            raise _number_taken(entry.number, holders[entry.number])
        holders[entry.number] = entry.name
    players = Player.objects.bulk_create(offline_player() for _entry in cleaned)
    added = unsaved_members(club, cleaned, stored)
    for member, player in zip(added, players, strict=True):
        member.player, member.is_active = player, are_active
    _number_namesakes(club, [*stored, *added])
    return Member.objects.bulk_create(added)


@transaction.atomic
def find_or_add_members(
    *, club: Club, entries: Sequence[MemberEntry], are_active: bool = True
) -> list[tuple[Member, bool]]:
    """Each entry's member, and whether they are new. A known name adds nobody."""
    lock_club(club.pk)
    known = {match_key(member.name): member for member in club.members.all()}
    keys = [match_key(entry.name) for entry in entries]
    new: dict[str, MemberEntry] = {}
    for key, entry in zip(keys, entries, strict=True):
        if key not in known:
            new.setdefault(key, entry)
    known.update(
        zip(new, add_members(club=club, entries=list(new.values()), are_active=are_active), strict=True)
    )
    return [(known[key], new.pop(key, None) is not None) for key in keys]


@transaction.atomic
def add_members_unless_known(
    *, club: Club, entries: Sequence[MemberEntry], namesakes: Container[int] = ()
) -> list[Member]:
    """Add the unknown names. `namesakes` holds the indexes of known names that are other people."""
    plain = [entry for index, entry in enumerate(entries) if index not in namesakes]
    added = [member for member, is_new in find_or_add_members(club=club, entries=plain) if is_new]
    others = [entry for index, entry in enumerate(entries) if index in namesakes]
    return added + add_members(club=club, entries=others)


@transaction.atomic
def add_member(*, club: Club, entry: MemberEntry) -> Member:
    """Add one member. A namesake needs a number here, so that nobody is added twice by mistake."""
    if entry.number.strip():
        return add_members(club=club, entries=[entry])[0]
    ((member, is_new),) = find_or_add_members(club=club, entries=[entry])
    if not is_new:
        detail = _("%(name)s is already in the club. If this is someone else, give them a number.")
        raise invalid("number", detail % {"name": member})
    return member


@transaction.atomic
def change_member(
    *, member: Member, entry: MemberEntry, actor: Actor, via: AuditEntry.Via = AuditEntry.Via.ADMIN
) -> Member:
    """Change a member. Unless the entry gives the surname, what is known of it is kept."""
    member, entry = current_member(member), clean_entry(entry)
    refuse_if_anonymous(member)
    club = member.club
    if entry.number and (holder := club.members.filter(number=entry.number).exclude(pk=member.pk).first()):
        raise _number_taken(entry.number, holder.name)
    parts = entry.name_parts if entry.surname or entry.order else respelled(entry.name, known_from=member)
    parts = parts or unsaved_members(club, [entry], list(club.members.all()))[0].name_parts
    values = {field: getattr(entry, field) for field in ("name", "number", "birth_date", "is_visitor")}
    values |= {**parts._asdict(), "name_key": fold(entry.name)}
    may_need_a_number = entry.name != member.name or bool(member.number and not entry.number)
    action = AuditEntry.Action.MEMBER_CHANGED
    audit.change(member, values, action=action, actor=actor, via=via, club=club, member=member)
    if may_need_a_number:
        _number_namesakes(club, list(club.members.all()))
        member.refresh_from_db()
    return member


@transaction.atomic
def set_active(*, club: Club, member_ids: Collection[UUID], is_active: bool, actor: Actor) -> int:
    """Make members active or inactive, and return how many changed."""
    lock_club(club.pk)
    changed = list(club.members.filter(pk__in=member_ids, is_active=not is_active).order_by("pk"))
    for member in changed:
        action = AuditEntry.Action.MEMBER_CHANGED
        audit.change(member, {"is_active": is_active}, action=action, actor=actor, club=club, member=member)
    return len(changed)


def offline_player() -> Player:
    """An unsaved, nameless player. What a club knows of someone is on the member, and is erased there."""
    return Player(kind=Player.Kind.OFFLINE)


def _number_taken(number: str, holder: str) -> Refusal:
    detail = _("Number %(number)s already belongs to %(name)s.")
    return invalid("number", detail % {"number": number, "name": holder})


def _number_namesakes(club: Club, members: Sequence[Member]) -> None:
    keyed = [(match_key(member.name), member) for member in members if not member.is_anonymous]
    bearers = Counter(key for key, _member in keyed)
    unnumbered = [member for key, member in keyed if bearers[key] > 1 and not member.number]
    if not unnumbered:
        return
    former = FormerName.objects.filter(member__club=club).values_list("number", flat=True)
    taken = {*former, *(member.number for member in members)}
    # Our numbers start with a K, so that they never clash with one that the club gives out later.
    free = (number for index in count(1) if (number := f"K{index}") not in taken)
    for member in unnumbered:
        member.number = next(free)
    Member.objects.bulk_update([member for member in unnumbered if not member._state.adding], ["number"])


@transaction.atomic
def delete_member(*, member: Member) -> None:
    """Delete a member added by mistake. One with results is refused."""
    member = current_member(member)
    if has_results(member):
        detail = _("This member is or was on a score sheet, or has points. Merge or anonymise them instead.")
        raise Refusal("has_results", detail)
    member.audit.all().delete()
    member.delete()
    drop_if_offline(member.player)


def has_results(member: Member) -> bool:
    """Whether a result names the member, even in the old values of a corrected sheet."""
    seated = [str(member.pk)]
    in_history = member.club.audit.filter(before__members__contains=seated)
    return any(
        rows.exists() for rows in (member.lines, member.adjustments, member.final_standings, in_history)
    )


def is_online(member: Member) -> bool:
    return member.player.kind in Player.ONLINE_KINDS


def drop_if_offline(player: Player) -> None:
    Player.objects.filter(pk=player.pk, kind=Player.Kind.OFFLINE, memberships=None).delete()
