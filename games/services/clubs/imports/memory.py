"""What a club has answered about its files, so that next week's asks nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from games.models import Club
from games.models.clubs.uploads import FileKind, KnownColumn, KnownSpelling, PastImport
from games.services.clubs.imports.plans import Plan
from games.spreadsheets.answers import Answers, header_digest, header_key, meaning_named
from games.spreadsheets.layouts.column_roles import meaning_of

SomePlan = TypeVar("SomePlan", bound=Plan)


def plan_with_memory(
    club: Club, kind: FileKind, answers: Answers, make: Callable[[Answers], SomePlan]
) -> SomePlan:
    answers = replace(answers, remembered_names=dict(club.known_spellings.values_list("key", "member")))
    columns = dict(club.known_columns.filter(kind=kind).values_list("header_digest", "role"))
    plan = make(replace(answers, remembered_columns=columns))
    # A column that was passed over in another file may be the one that this file can't do without.
    if columns and not plan.notes.first_rows and (afresh := make(answers)).notes.first_rows:
        return afresh
    return plan


def remember(club: Club, kind: FileKind, answers: Answers, plan: Plan, record: PastImport | None) -> None:
    """Call it once the plan's new members have their ids."""
    given = {meaning[::2] for role in answers.columns.values() if (meaning := meaning_named(role))}
    for column in plan.notes.columns.values():
        role = answers.by_header.get(header_key(column.header))
        usual = meaning_of(column.header)
        if not role and column.role == "ignore" and usual and usual[::2] in given:
            role = "ignore"  # another column was chosen over this one
        if role and column.header:
            values: dict[str, object] = {"role": role, "learnt_from": record}
            key = header_digest(column.header)
            KnownColumn.objects.update_or_create(values, club=club, kind=kind, header_digest=key)
    for key, person in plan.learnt.items():
        if person.id:
            values = {"member_id": person.id, "learnt_from": record}
            KnownSpelling.objects.update_or_create(values, club=club, key=key)
