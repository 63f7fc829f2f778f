"""Finds the member behind each name and number of a file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from games.spreadsheets.layouts.totals_and_footnotes import is_sentence
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.spelling import NameIndex, differ_only_in_digits
from games.spreadsheets.notes import Notes, Place, quoted

_LIKENESS_TO_SUGGEST = 0.7
_LIKENESS_TO_WARN = 0.83
_MOST_NAMED = 3
_UNLIKE_A_NAME = re.compile(r"^[\W\d]*$|[<>*?=@;]")


@dataclass(eq=False, slots=True)
class Person:
    """A member, or with no `id` yet, one to create."""

    name: str
    number: str = ""
    is_visitor: bool = False
    id: UUID | None = None

    def __str__(self) -> str:
        if not self.number:
            return self.name
        return _("%(name)s (no. %(number)s)") % {"name": self.name, "number": self.number}


class Roster:
    """A club's people under every name and number they have had, and those that a file adds."""

    def __init__(self, people: Iterable[Person], former: Iterable[tuple[Person, str, str]] = ()) -> None:
        self.new: dict[Person, Place] = {}
        self.has_refused_a_stranger = False
        self._names: NameIndex[Person] = NameIndex()
        self._by_number: dict[str, Person] = {}
        self._by_loose_number: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            self._add(person, person.name, person.number)
        for person, name, number in former:
            self._add(person, name, number)

    def match(self, places: Mapping[Mention, Place], notes: Notes, *, create: bool) -> dict[Mention, Person]:
        """Each mention left out has its error."""
        matching = _Matching(self, places, notes, create)
        numbered = [mention for mention in places if mention.number]
        # Known numbers first: whether an unknown one is a namesake's depends on who else is listed.
        strangers = [mention for mention in numbered if not matching.by_number(mention)]
        for mention in strangers:
            if not matching.by_number(mention):
                matching.with_unknown_number(mention)
        for mention in places:
            if not mention.number:
                matching.by_name(mention)
        for mention in reversed(list(places)):
            if mention.name and (person := matching.found.get(mention)) in self.new and person:
                person.name, self.new[person] = mention.name, places[mention]  # the first spelling met
        return matching.found

    def named(self, name: str) -> list[Person]:
        return self._names.same(name)

    def near(self, name: str, likeness: float) -> list[Person]:
        return self._names.near(name, likeness=likeness)

    def numbered(self, mention: Mention) -> Person | None:
        """A spreadsheet drops the zeros of 007, so 7 will do when the name agrees."""
        alike = self._by_loose_number.get(_loose(mention.number), [])
        exact = self._by_number.get(mention.number)
        if mention.name:
            named = self.named(mention.name)
            alike = [person for person in alike if person in named]
            if exact in named:
                return exact
        return alike[0] if len(alike) == 1 and (mention.name or not exact) else exact

    def enrol(self, mention: Mention, place: Place) -> Person:
        person = Person(*mention)
        self._add(person, person.name, person.number)
        self.new[person] = place
        return person

    def _add(self, person: Person, name: str, number: str) -> None:
        self._names.add(name, person)
        if number:
            self._by_number.setdefault(number, person)
            if person not in (alike := self._by_loose_number[_loose(number)]):
                alike.append(person)


def _loose(number: str) -> str:
    return number.replace(" ", "").casefold().lstrip("0")


def _listed(people: list[Person]) -> str:
    return ", ".join(quoted(str(person)) for person in people[:_MOST_NAMED])


class _Matching:
    def __init__(self, roster: Roster, places: Mapping[Mention, Place], notes: Notes, create: bool) -> None:
        self.roster, self.places, self.notes, self.create = roster, places, notes, create
        self.found: dict[Mention, Person] = {}
        self.listed_by_number: set[Person] = set()
        self.given_a_number: dict[Person, str] = {}
        self.number_given_to: dict[str, Person] = {}

    def by_number(self, mention: Mention) -> bool:
        """Whether the number is someone's."""
        owner = self.roster.numbered(mention) or self.number_given_to.get(mention.number)
        if owner and mention.name and owner not in self.roster.named(mention.name):
            text = _("The number %(number)s belongs to %(owner)s, not to %(name)s.")
            self._error(mention, text, owner=quoted(owner.name))
        elif owner:
            self.found[mention] = owner
            self.listed_by_number.add(owner)
        return owner is not None

    def with_unknown_number(self, mention: Mention) -> None:
        fits = self.roster.named(mention.name) if mention.name else []
        unlisted = [person for person in fits if person not in self.listed_by_number]
        if not mention.name:
            self._error(mention, _("No member has the number %(number)s, and the name is missing."))
        elif len(unlisted) == 1 and not unlisted[0].number:
            self._give_number(unlisted[0], mention)
        elif unlisted:
            text = _(
                "%(name)s has the number %(number)s here, but the club has %(members)s. "
                "Correct the number. If this is a namesake, add them among the members first."
            )
            self._error(mention, text, members=_listed(unlisted))
        elif any(person in self.given_a_number for person in fits):
            self._ambiguous_numbers(mention)
        elif person := self._unknown(mention, namesakes=fits):
            self.listed_by_number.add(person)

    def by_name(self, mention: Mention) -> None:
        fits = self.roster.named(mention.name)
        if len(fits) == 1:
            self.found[mention] = fits[0]
        elif not fits:
            self._unknown(mention, namesakes=[])
        elif len(exact := [p for p in fits if (p.name, p.number) == (mention.name, "")]) == 1:
            self.found[mention] = exact[0]  # who has no number to be told by
            text = _("%(name)s is read as the member spelt just so, and not as %(members)s.")
            self._warn(mention, text, members=_listed([p for p in fits if p is not exact[0]]))
        else:
            text = _("%(name)s could be any of %(members)s. Say which in a “number” column.")
            self._error(mention, text, members=_listed(fits))

    def _give_number(self, person: Person, mention: Mention) -> None:
        self.found[mention] = person
        self.listed_by_number.add(person)
        self.given_a_number[person] = mention.number
        self.number_given_to[mention.number] = person

    def _ambiguous_numbers(self, mention: Mention) -> None:
        text = _(
            "%(name)s has several numbers in this file, and none in the club. "
            "Give that member their number first."
        )
        self._error(mention, text)

    def _unknown(self, mention: Mention, *, namesakes: list[Person]) -> Person | None:
        if not self.create:
            self.roster.has_refused_a_stranger = True
            near = namesakes or self.roster.near(mention.name, _LIKENESS_TO_SUGGEST)
            text = _("%(name)s is not a member of the club.")
            hint = _("Did you mean %(members)s?") if near else ""
            self._error(mention, f"{text} {hint}".strip(), members=_listed(near))
            return None
        near = namesakes or [
            person
            for person in self.roster.near(mention.name, _LIKENESS_TO_WARN)
            if not differ_only_in_digits(person.name, mention.name)
        ]
        if near:
            text = _("%(name)s is new, but close to %(members)s. If they are one person, correct the file.")
            self._warn(mention, text, members=_listed(near))
        elif _UNLIKE_A_NAME.search(mention.name) or is_sentence(mention.name):
            self._warn(mention, _("%(name)s is new, and doesn't look like a name."))
        self.found[mention] = self.roster.enrol(mention, self.places[mention])
        return self.found[mention]

    def _error(self, mention: Mention, text: str, **details: str) -> None:
        self.notes.error(self.places[mention], _worded(mention, text, details))

    def _warn(self, mention: Mention, text: str, **details: str) -> None:
        self.notes.warn(self.places[mention], _worded(mention, text, details))


def _worded(mention: Mention, text: str, details: dict[str, str]) -> str:
    return text % {"name": quoted(mention.name), "number": quoted(mention.number), **details}
