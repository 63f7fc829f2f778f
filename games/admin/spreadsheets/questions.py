"""The preview's questions, and the answers that its form sends back.

An answer's value is JSON that names its own column or spelling, so a page left open can't answer for another.
What is already so is never sent back, so that the club remembers only what the organiser said.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.admin.clubs.name_lists import orders_in
from games.admin.spreadsheets.previews import Listing
from games.models import Upload
from games.models.clubs.uploads import FileKind
from games.rules.seating import MAX_PLAYERS
from games.services.clubs.imports.plans import Plan
from games.spreadsheets.answers import NEW_MEMBER, VISITOR, role_label
from games.spreadsheets.matching.doubts import Doubt, candidates
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Note, ShownColumn

_NAMES_AT_ONCE, _MOST_NAMES = 30, 300
_NEAR_NAMES = 4
_PERSON = ["player", "surname first", "first name", "last name", "public name", "number", "visitor"]
_SERIES = ("round", "player", "hearts", "table")
_ROLES = {
    FileKind.PLAYERS: [*_PERSON, "birth date", "status"],
    FileKind.SIGN_UP: [*_PERSON, "birth date", "category", "team", "status"],
    FileKind.RANKING: ["rank", "points", "added points", *_PERSON],
    FileKind.RESULTS: [
        *("date", "game", "table", "round", "hearts", "own hearts", *_PERSON, "online", "forfeit"),
        *(f"{role} {number + 1}" for role in _SERIES for number in range(MAX_PLAYERS)),
    ],
}


class Option(NamedTuple):
    label: str
    value: str
    is_chosen: bool = False


class NameQuestion(NamedTuple):
    doubt: Doubt
    options: list[Option]


def questions_context(plan: Plan, upload: Upload, *, whole: bool) -> dict[str, Any]:
    notes = plan.notes

    def about(doubts: list[Doubt]) -> Listing:
        shown = doubts[: _MOST_NAMES if whole else _NAMES_AT_ONCE]
        return Listing(
            [_name_question(doubt, plan) for doubt in shown], len(doubts), len(doubts) - len(shown)
        )

    doubts = sorted(plan.doubts.values(), key=lambda doubt: doubt.taken_for is not None)
    roles = list(
        {role: None for row in notes.first_rows for role, cell in row.items() if cell not in (None, "")}
    )
    return {
        "column_questions": list(_column_questions(plan)),
        "open_names": about([doubt for doubt in doubts if doubt.note]),
        "settled_names": about([doubt for doubt in doubts if not doubt.note]),
        "everyone": [Option(str(person), _reference(person)) for person in (*plan.members, *plan.new_members)]
        if doubts
        else [],
        "columns": [
            (column, _roles(column, ["ignore", *_ROLES[upload.kind]])) for column in notes.columns.values()
        ],
        "first_labels": list(map(role_label, roles)),
        "first_rows": [[_shown(role, row.get(role), plan) for role in roles] for row in notes.first_rows],
        "given_date": upload.answers.get("date", ""),
    }


def answers_in(form: QueryDict) -> dict[str, Any]:
    """The form's answers, for `answer_upload`. Values that our own page can't have sent are dropped."""
    found: dict[str, Any] = {"columns": {}, "names": {}, "surname_first": orders_in(form)}
    for field, value in form.items():
        with suppress(ValueError, RecursionError):
            match json.loads(str(value)) if field.startswith("answer") else None:
                case ["columns" | "names" as kind, str(subject), str(answer)] if _is_storable(
                    subject + answer
                ):
                    found[kind][subject] = answer
                case ["has_header", bool(has_header)]:
                    found["has_header"] = has_header
    with suppress(ValueError):
        found["date"] = date.fromisoformat(form.get("date", "")).isoformat()
    return found


def _shown(role: str, cell: object, plan: Plan) -> object:
    doubt = plan.doubts.get(spelling_key(str(cell))) if role == "player" else None
    if doubt and doubt.taken_for and doubt.taken_for.name != cell:
        return f"{cell} → {doubt.taken_for}"
    return cell


def _is_storable(text: str) -> bool:
    return "\0" not in text and text == text.encode(errors="replace").decode()


def _column_questions(plan: Plan) -> Iterator[tuple[str, Note, list[Option]]]:
    for note, choices in plan.notes.questions.items():
        text = note.text
        if len(roles := {choice.role for choice in choices}) == 1 and note.place.row is None:
            text = _("Which is the “%(role)s” column?") % {"role": role_label(roles.pop())}
        yield text, note, [Option(c.label, _value("columns", c.column, c.role)) for c in choices]


def _roles(column: ShownColumn, roles: list[str]) -> list[Option]:
    return [
        Option(
            role_label(role),
            "" if role == column.role else _value("columns", column.name, role),
            role == column.role,
        )
        for role in dict.fromkeys([*roles, column.role])
    ]


def _name_question(doubt: Doubt, plan: Plan) -> NameQuestion:
    taken = doubt.taken_for
    is_new = taken is not None and taken.id is None and doubt.spelling.startswith(taken.name)
    others = [person for person in (*plan.members, *plan.new_members) if person is not taken]
    people = candidates(doubt, others, plan.named) if taken is None else doubt.near[:_NEAR_NAMES]
    choices = [
        (str(p), _reference(p), p is taken)
        for p in dict.fromkeys([taken, *people])
        if p and not (is_new and p is taken)
    ]
    if doubt.may_be_new:
        is_visitor = bool(taken and taken.is_visitor)
        choices += [
            (_("New member"), NEW_MEMBER, is_new and not is_visitor),
            (_("Visitor"), VISITOR, is_new and is_visitor),
        ]
    options = [
        Option(label, _value("names", doubt.spelling, answer), is_so) for label, answer, is_so in choices
    ]
    return NameQuestion(doubt, options)


def _reference(person: Person) -> str:
    return str(person.id or person.name)


def _value(*parts: str) -> str:
    return json.dumps(parts, ensure_ascii=False)
