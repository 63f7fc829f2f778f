"""One mention at a time: by the organiser's answer, by number or by name, with each one's errors."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.spreadsheets.answers import NEW_MEMBER, NO_ANSWERS, VISITOR, Answers
from games.spreadsheets.formats.budget import budgeted
from games.spreadsheets.layouts.totals_and_footnotes import is_sentence
from games.spreadsheets.matching.doubts import Doubt
from games.spreadsheets.matching.mentions import Mention, unmarked
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.roster import Roster
from games.spreadsheets.matching.spelling import differ_only_in_digits, spelling_key
from games.spreadsheets.notes import WHOLE_FILE, Note, Notes, Place, quoted

_LIKENESS_TO_SUGGEST = 0.7
_LIKENESS_TO_WARN = 0.83
_MOST_NAMED = 3
_UNLIKE_A_NAME = re.compile(r"^[\W\d]*$|[<>*?=@;]")
_AN_ID = re.compile("[0-9a-f-]{36}")


def _listed(people: list[Person]) -> str:
    return ", ".join(quoted(str(person)) for person in people[:_MOST_NAMED])


def match_mentions(
    roster: Roster,
    places: Mapping[Mention, Place],
    notes: Notes,
    *,
    create: bool,
    answers: Answers = NO_ANSWERS,
) -> dict[Mention, Person]:
    """Each mention left out has its error."""
    matching = Matching(roster, places, notes, create, answers)
    unanswered = [mention for mention in budgeted(places) if not matching.by_answer(mention)]
    # Known numbers first: whether an unknown one is a namesake's depends on who else is listed.
    strangers = [mention for mention in unanswered if mention.number and not matching.by_number(mention)]
    for mention in budgeted(strangers):
        if not matching.by_number(mention):
            matching.with_unknown_number(mention)
    for mention in budgeted(unanswered):
        if not mention.number:
            matching.by_name(mention)
    for mention in budgeted(reversed(unanswered)):  # so that a new member keeps the first spelling met
        if mention.name and (person := matching.found.get(mention)) and person in roster.new:
            roster.new[person] = places[mention]
            _describe(person, mention)
    matching.by_name_given()
    return matching.found


def _describe(person: Person, mention: Mention) -> None:
    person.name = unmarked(mention.name)
    if mention.surname or (mention.order and not person.surname):
        person.surname, person.order = mention.surname, mention.order
    person.public_name = mention.public_name or person.public_name
    person.is_visitor = person.is_visitor or person.name != mention.name


class Matching:
    def __init__(
        self, roster: Roster, places: Mapping[Mention, Place], notes: Notes, create: bool, answers: Answers
    ) -> None:
        self.roster, self.places, self.notes, self.create = roster, places, notes, create
        self.found: dict[Mention, Person] = {}
        self.listed_by_number: set[Person] = set()
        self.number_given_to: dict[str, Person] = {}
        self.told = {spelling_key(spelling): answer for spelling, answer in answers.names.items()}
        self.remembered = answers.remembered_names
        self.given_a_name: dict[Mention, str] = {}
        in_file = {spelling_key(mention.name) for mention in places} if self.told else set()
        for spelling in answers.names:
            if places and spelling_key(spelling) not in in_file:
                notes.warn(WHOLE_FILE, _("No row has the name %(name)s.") % {"name": quoted(spelling)})

    def by_answer(self, mention: Mention) -> bool:
        """Whether the organiser has said, now or of an earlier file, that this name is someone's."""
        if not mention.name or not (self.told or self.remembered):
            return False
        key, named = spelling_key(mention.name), self.roster.named(mention.name)
        answer = self.told.get(key, "")
        if answer in (NEW_MEMBER, VISITOR) or (mention.number and self.roster.numbered(mention) in named):
            return False
        if answer and not _AN_ID.fullmatch(answer):
            if is_another := spelling_key(answer) != key:
                self.given_a_name[mention] = answer
            return is_another
        person = self.roster.by_id.get(answer or str(self.remembered.get(key, "")))
        if person is None or (
            not answer and (named or mention.number not in ("", person.number or mention.number))
        ):
            return False
        self.found[mention] = person
        self._doubt(
            mention, Doubt(mention.name, named, person, may_be_new=not named, is_remembered=not answer)
        )
        return True

    def by_name_given(self) -> None:
        """Last, since the name given may be that of someone whom this file adds."""
        for mention, name in self.given_a_name.items():
            numbered = self.roster.numbered(Mention("", name))
            fits = self.roster.named(name) or ([numbered] if numbered else [])
            if not fits and self.create:
                fits = [
                    self.roster.enrol(Mention(name, mention.number, mention.is_visitor), self.places[mention])
                ]
            if len(fits) == 1:
                self.found[mention] = fits[0]
                self._doubt(mention, Doubt(mention.name, [], fits[0]))
                continue
            text = (
                _("%(name)s is said to be %(other)s, but several members have that name. Give their number.")
                if fits
                else _("%(name)s is said to be %(other)s, who is not a member of the club.")
            )
            self._doubt(
                mention, Doubt(mention.name, fits, note=self._error(mention, text, other=quoted(name)))
            )

    def by_number(self, mention: Mention) -> bool:
        """Whether the number is someone's."""
        owner = self.roster.numbered(mention) or self.number_given_to.get(mention.number)
        if owner and mention.name and owner not in self.roster.named(mention.name):
            text = _("The number %(number)s belongs to %(owner)s, not to %(name)s.")
            note = self._error(mention, text, owner=quoted(owner.name))
            self._doubt(mention, Doubt(mention.name, [owner], note=note, may_be_new=False))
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
            self.found[mention] = self.number_given_to[mention.number] = unlisted[0]
            self.listed_by_number.add(unlisted[0])
        elif unlisted:
            text = _(
                "%(name)s has the number %(number)s here, but the club has %(members)s. "
                "Correct the number. If this is a namesake, add them among the members first."
            )
            self._error(mention, text, members=_listed(unlisted))
        elif any(not person.number for person in fits):  # listed, so under a number that this file gives them
            text = _(
                "%(name)s has several numbers in this file, and none in the club. "
                "Give that member their number first."
            )
            self._error(mention, text)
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
            note = self._error(mention, text, members=_listed(fits))
            self._doubt(mention, Doubt(mention.name, fits, note=note, may_be_new=False))

    def _unknown(self, mention: Mention, *, namesakes: list[Person]) -> Person | None:
        answer = self.told.get(spelling_key(mention.name))
        is_told_new = answer in (NEW_MEMBER, VISITOR)
        if not self.create and not is_told_new:
            self.roster.has_refused_a_stranger = True
            near = namesakes or self.roster.near(mention.name, _LIKENESS_TO_SUGGEST)
            text = _("%(name)s is not a member of the club.")
            hint = _("Did you mean %(members)s?") if near else ""
            note = self._error(mention, f"{text} {hint}".strip(), members=_listed(near))
            self._doubt(mention, Doubt(mention.name, near, note=note))
            return None
        near = namesakes or [
            person
            for person in self.roster.near(mention.name, _LIKENESS_TO_WARN)
            if not differ_only_in_digits(person.name, mention.name)
        ]
        warning = None
        if near and not is_told_new:
            text = _("%(name)s is new, but close to %(members)s. Are they one person?")
            warning = self._warn(mention, text, members=_listed(near))
        elif not is_told_new and (_UNLIKE_A_NAME.search(mention.name) or is_sentence(mention.name)):
            warning = self._warn(mention, _("%(name)s is new, and doesn't look like a name."))
        person = self.found[mention] = self.roster.enrol(mention, self.places[mention])
        person.is_visitor = answer == VISITOR if is_told_new else person.is_visitor
        self._doubt(mention, Doubt(mention.name, near, person, warning))
        return person

    def _doubt(self, mention: Mention, doubt: Doubt) -> None:
        self.roster.doubts.setdefault(spelling_key(mention.name), doubt)

    def _error(self, mention: Mention, text: str, **details: str) -> Note:
        self.notes.error(self.places[mention], _worded(mention, text, details))
        return self.notes.errors[-1]

    def _warn(self, mention: Mention, text: str, **details: str) -> Note:
        self.notes.warn(self.places[mention], _worded(mention, text, details))
        return self.notes.warnings[-1]


def _worded(mention: Mention, text: str, details: dict[str, str]) -> str:
    return text % {"name": quoted(mention.name), "number": quoted(mention.number), **details}
