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
from games.spreadsheets.answers import NEW_MEMBER, VISITOR, YEARS, header_on_row, role_label
from games.spreadsheets.matching.doubts import Doubt, candidates
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import YES_OR_NO, Answer, Choice, Note, Notes, ShownColumn, either_way

_NAMES_AT_ONCE, _MOST_NAMES = 30, 300
_NEAR_NAMES = 4
_PERSON = ["player", "surname first", "first name", "last name", "public name", "number", "visitor"]
_SERIES = ("round", "player", "hearts", "table")
_ROLES = {
    FileKind.PLAYERS: [*_PERSON, "birth date", "status"],
    FileKind.SIGN_UP: [*_PERSON, "birth date", "category", "team", "status"],
    FileKind.RANKING: ["rank", "points", "added points", *_PERSON],
    FileKind.RESULTS: [
        *("date", "game", "table", "round", "hearts", "own hearts", *_PERSON, "online", "forfeit", "status"),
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
        # Where a question has one choice, the other way out is a corrected file.
        "may_need_mending": any(
            not choices[1:] and note not in notes.lacking_roles for note, choices in notes.questions.items()
        ),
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
        "given_year": upload.answers.get("year", ""),
        "tabs": _tabs(notes, notes.picked_tabs),
        "header_rows": _header_rows(notes),
        "kept": [
            (text, _keeping(text, keep))
            for text, keep in (notes.statuses | upload.answers.get("kept", {})).items()
        ],
        "yes_or_no": [
            (
                subject,
                [
                    _option(c, is_chosen=c.answers[0].value == upload.answers[field])
                    for c in either_way(field)
                ],
            )
            for field, (subject, *_labels) in YES_OR_NO.items()
            if field in upload.answers
        ],
    }


def answers_in(form: QueryDict) -> dict[str, Any]:
    """The form's answers, for `answer_upload`. Values that our own page can't have sent are dropped."""
    found: dict[str, Any] = {"columns": {}, "names": {}, "kept": {}, "surname_first": orders_in(form)}
    for field, value in form.items():
        with suppress(ValueError, RecursionError):
            sent = json.loads(str(value)) if field.startswith("answer") else None
            if _is_storable(json.dumps(sent, ensure_ascii=False)):
                _take(sent, found)
    with suppress(ValueError):
        found["date"] = date.fromisoformat(form.get("date", "")).isoformat()
    with suppress(ValueError):
        _take(["year", int(form.get("year", ""))], found)
    return found


def _take(sent: object, found: dict[str, Any]) -> None:
    match sent:
        case ["columns" | "names" as kind, str(subject), str(answer)]:
            found[kind][subject] = answer
        case ["kept", str(subject), bool(keep)]:
            found["kept"][subject] = keep
        case [str(kind), bool(is_so)] if kind in ("has_header", "zeros", *YES_OR_NO):
            found[kind] = is_so
        case ["header_row", int(number)] if number >= 0:
            found |= header_on_row(number)
        case ["year", int(year)] if year in YEARS:
            found["year"] = year
        case ["tabs", [*names]] if all(isinstance(name, str) for name in names):
            found["tabs"] = names
        case [[*_first], *_others] as several:
            for one in several:
                _take(one, found)


def _shown(role: str, cell: object, plan: Plan) -> object:
    doubt = plan.doubts.get(spelling_key(str(cell))) if role == "player" else None
    if doubt and doubt.taken_for and doubt.taken_for.name != cell:
        return f"{cell} → {doubt.taken_for}"
    return cell


def _is_storable(text: str) -> bool:
    """Whether Postgres takes this JSON."""
    return "\\u0000" not in text and text == text.encode(errors="replace").decode()


def _column_questions(plan: Plan) -> Iterator[tuple[str, Note, list[Option]]]:
    for note, choices in plan.notes.questions.items():
        role = plan.notes.lacking_roles.get(note)
        text = _("Which is the “%(role)s” column?") % {"role": role_label(role)} if role else note.text
        yield text, note, list(map(_option, choices))


def _option(choice: Choice, *, is_chosen: bool = False) -> Option:
    sent = [
        [field, subject, value] if subject else [field, value] for field, value, subject in choice.answers
    ]
    return Option(choice.label, json.dumps(sent, ensure_ascii=False), is_chosen)


def _tabs(notes: Notes, picked: list[str]) -> list[Option]:
    offered = [[], picked, *([name] for name in notes.tabs)] if notes.tabs[1:] else []
    options = (
        _option(
            Choice(", ".join(names) or _("Every tab that fits"), (Answer("tabs", names),)),
            is_chosen=names == picked,
        )
        for names in offered
    )
    return list(dict.fromkeys(options))


def _header_rows(notes: Notes) -> list[Option]:
    labels = {0: _("This file has no header")} | {n: f"{n}. {cells}" for n, cells in notes.top_rows.items()}
    return [
        _option(Choice(label, (Answer("header_row", number),)), is_chosen=number == notes.header_row)
        for number, label in (labels.items() if notes.top_rows else ())
    ]


def _keeping(text: str, keep: bool) -> list[Option]:
    return [
        _option(Choice(label, (Answer("kept", value, text),)), is_chosen=value == keep)
        for label, value in ((_("Keep"), True), (_("Leave out"), False))
    ]


def _roles(column: ShownColumn, roles: list[str]) -> list[Option]:
    return [
        Option(role_label(role), _value("columns", column.name, role), role == column.role)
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
