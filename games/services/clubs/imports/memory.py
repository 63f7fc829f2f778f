"""What a club has answered about its files, so that next week's asks nothing."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from games.models import Club
from games.models.clubs.uploads import FileKind, KnownColumn, KnownSpelling, PastImport
from games.services.clubs.imports.plans import Plan
from games.spreadsheets.answers import Answers, header_key, meaning_named
from games.spreadsheets.formats.budget import on_a_budget
from games.spreadsheets.layouts.column_roles import meaning_of
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import WHOLE_FILE, Unreadable

SomePlan = TypeVar("SomePlan", bound=Plan)


def plan_with_memory(
    club: Club,
    kind: FileKind,
    answers: Answers,
    empty: type[SomePlan],
    fill: Callable[[SomePlan, Answers], None],
) -> SomePlan:
    """Fills a plan, on a budget of time and memory. A fault of the whole file becomes the plan's error."""

    def make(columns: dict[str, str]) -> SomePlan:
        plan = empty()
        try:
            with on_a_budget():
                fill(plan, replace(answers, remembered=columns))
        except Unreadable as fault:
            plan.notes.error(WHOLE_FILE, str(fault))
        plan.notes.sort()
        return plan

    spellings = dict(club.known_spellings.values_list("key", "member"))
    members = {*spellings, *map(spelling_key, club.members.values_list("name", flat=True))}
    answers = replace(answers, remembered_names=spellings, members=members)
    remembered = dict(club.known_columns.filter(kind=kind).values_list("header_digest", "role"))
    plan = make(remembered)
    # A column that was passed over in another file may be the one that this file can't do without.
    needed = {digest: role for digest, role in remembered.items() if role != "ignore"}
    if (
        needed != remembered
        and not plan.notes.first_rows
        and (plan.notes.lacking_roles or not plan.notes.questions)
    ):
        afresh = make(needed)
        return afresh if afresh.notes.first_rows else plan
    return plan


def remember(club: Club, kind: FileKind, answers: Answers, plan: Plan, record: PastImport | None) -> None:
    """Call it once the plan's new members have their ids."""
    given = {meaning[::2] for role in answers.columns.values() if (meaning := meaning_named(role))}
    learnt = answers.to_remember | plan.notes.learnt
    for column in plan.notes.columns.values():
        role = answers.columns.get(column.name) or answers.by_header.get(header_key(column.header))
        usual = meaning_of(column.header)
        if not role and column.role == "ignore" and usual and usual[::2] in given:
            role = "ignore"  # another column was chosen over this one
        if role:
            learnt[column.digest] = role
    for digest, role in learnt.items():
        values: dict[str, object] = {"role": role, "learnt_from": record}
        KnownColumn.objects.update_or_create(values, club=club, kind=kind, header_digest=digest)
    for key, person in plan.learnt.items():
        if person.id:
            values = {"member_id": person.id, "learnt_from": record}
            KnownSpelling.objects.update_or_create(values, club=club, key=key)
