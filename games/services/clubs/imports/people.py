"""The club's members, as a file's names are matched against them."""

from collections.abc import Mapping, Sequence
from datetime import date
from uuid import UUID

from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder, in_order
from games.errors import InvalidInput
from games.models import Club, FormerName
from games.services.clubs.imports.plans import Plan
from games.services.clubs.members import MemberEntry, add_members, clean_entry
from games.spreadsheets.answers import NO_ANSWERS, Answers
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.roster import Roster
from games.spreadsheets.matching.steps import match_mentions
from games.spreadsheets.notes import Place, quoted


def club_people(club: Club) -> dict[UUID, Person]:
    rows = club.members.values_list("name", "number", "is_visitor", "id")
    return {row[-1]: Person(*row) for row in rows}


def match_people(
    club: Club,
    people: Mapping[UUID, Person],
    places: Mapping[Mention, Place],
    plan: Plan,
    *,
    create: bool,
    answers: Answers = NO_ANSWERS,
) -> dict[Mention, Person]:
    """Adds to the plan the members to create, or the errors."""
    merged = FormerName.objects.filter(member__club=club).exclude(name="")
    former = [(people[old.member_id], old.name, old.number) for old in merged if old.member_id in people]
    roster = Roster(people.values(), former)
    found = match_mentions(roster, places, plan.notes, create=create, answers=answers)
    anonymous = set(club.members.filter(is_anonymous=True).values_list("pk", flat=True))
    plan.doubts, plan.named = roster.doubts, set(found.values())
    plan.members = [person for person in people.values() if person.id not in anonymous]
    plan.learnt = {
        key: doubt.taken_for
        for key, doubt in roster.doubts.items()
        if doubt.taken_for
        and not doubt.is_remembered
        and doubt.taken_for.id not in anonymous
        and not roster.named(doubt.spelling)
    }
    plan.has_unknown_names = roster.has_refused_a_stranger
    plan.new_members = list(dict.fromkeys(found[m] for m in places if found.get(m) in roster.new))
    public_names = {
        found[who]: who.public_name_column._replace(row=place.row)
        for who, place in reversed(list(places.items()))
        if who.public_name and who in found
    }
    for person, place in roster.new.items():
        if "\ufffd" in person.name:
            text = _("A letter of %(name)s was lost when the file was saved. Type the name again.")
            plan.notes.error(place, text % {"name": quoted(person.name)})
        check_entry(entry_of(person), place, plan, public_name_at=public_names.get(person))
        _put_in_order(person, answers.surname_first)
    return found


def _put_in_order(person: Person, answers: Mapping[str, bool]) -> None:
    read = entry_of(person).name_parts
    answer = answers.get(person.name, None if read.name_order is NameOrder.TOLD else answers.get(""))
    if answer is not None:
        _first_name, person.surname, person.order = in_order(person.name, surname_first=answer, known=read)


def entry_of(person: Person, birth_date: date | None = None) -> MemberEntry:
    return MemberEntry(
        person.name,
        person.number,
        birth_date,
        person.is_visitor,
        person.surname,
        person.order,
        person.public_name,
    )


def add_people(club: Club, people: Sequence[Person]) -> None:
    """Makes them members, and gives each their id."""
    for person, member in zip(
        people, add_members(club=club, entries=list(map(entry_of, people))), strict=True
    ):
        person.id = member.pk


def check_entry(entry: MemberEntry, place: Place, plan: Plan, *, public_name_at: Place | None = None) -> None:
    try:
        clean_entry(entry)
    except InvalidInput as refusal:
        for error in refusal.errors:
            plan.notes.error(
                public_name_at if public_name_at and error.field == "public_name" else place, error.detail
            )
