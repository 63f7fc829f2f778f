"""A club's people, as a file's names and numbers look them up."""

from collections import defaultdict
from collections.abc import Iterable

from games.spreadsheets.matching.doubts import Doubt
from games.spreadsheets.matching.mentions import Mention, unmarked
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.spelling import NameIndex
from games.spreadsheets.notes import Place


class Roster:
    """A club's people under every name and number they have had, and those that a file adds."""

    def __init__(self, people: Iterable[Person], former: Iterable[tuple[Person, str, str]] = ()) -> None:
        self.new: dict[Person, Place] = {}
        self.has_refused_a_stranger = False
        self.doubts: dict[str, Doubt] = {}  # by `spelling_key`
        self.by_id: dict[str, Person] = {}
        self._names: NameIndex[Person] = NameIndex()
        self._by_number: dict[str, Person] = {}
        self._by_loose_number: dict[str, list[Person]] = defaultdict(list)
        for person in people:
            self._add(person, person.name, person.number)
            self.by_id[str(person.id)] = person
        for person, name, number in former:
            self._add(person, name, number)

    def named(self, name: str) -> list[Person]:
        return self._names.same(name) or self._names.same(unmarked(name))

    def near(self, name: str, likeness: float) -> list[Person]:
        return self._names.near(unmarked(name), likeness=likeness)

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
        person = Person(unmarked(mention.name), mention.number, mention.is_visitor)
        person.surname, person.order = mention.surname, mention.order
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
