"""A plan as the preview page lists it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.admin.clubs.name_lists import NameList, name_list
from games.models import Club
from games.queries.clubs.names import names_for_the_public
from games.services.clubs.imports.comparing import Action, Step
from games.services.clubs.imports.people import entry_of
from games.services.clubs.imports.plans import Plan
from games.services.clubs.imports.players import PlayersPlan
from games.services.clubs.imports.results import ResultsPlan
from games.services.clubs.imports.standings import StandingsPlan
from games.services.clubs.members import unsaved_members
from games.spreadsheets.matching.person import Person

_SHOWN_AT_FIRST = 60


class Listing(NamedTuple):
    items: Sequence[Any]
    total: int
    more: int


class ShownLine(NamedTuple):
    player: Person
    before: int | None
    after: int | None  # None if the player leaves the sheet


def preview_context(plan: Plan, *, whole: bool) -> dict[str, Any]:
    def listing(items: Sequence[Any]) -> Listing:
        shown = items if whole else items[:_SHOWN_AT_FIRST]
        return Listing(shown, len(items), len(items) - len(shown))

    def sheets(steps: list[Step]) -> Listing:
        listed = listing(steps)
        return listed._replace(items=[(step, _lines(step)) for step in listed.items])

    asked = {
        *plan.notes.questions,
        *(doubt.note for doubt in plan.doubts.values()),
    }  # shown with their choices
    context = {
        "plan": plan,
        "errors": listing([note for note in plan.notes.errors if note not in asked]),
        "warnings": listing([note for note in plan.notes.warnings if note not in asked]),
        "has_effects": any(True for _effect in plan.effects()),
    }
    if isinstance(plan, PlayersPlan):
        context |= {"new_members": listing(plan.added), "changed_members": listing(plan.changed)}
    if isinstance(plan, StandingsPlan):
        context |= {"new_members": listing(plan.new_members), "ranking": listing(plan.lines)}
    if isinstance(plan, ResultsPlan):
        plain = [step for step in plan.steps if not step.conflict]
        context |= {
            "new_members": listing(plan.new_members),
            "conflicts": [(step, _lines(step)) for step in plan.steps if step.conflict],  # never cut short
            "added": sheets([step for step in plain if step.action is Action.ADD]),
            "changed": sheets([step for step in plain if step.action is Action.CHANGE]),
            "left": sheets([step for step in plain if step.action in (Action.SAME, Action.LEAVE)]),
        }
    return context


def public_names_of(club: Club, plan: Plan) -> NameList | None:
    """The public names of the people whom the import would add."""
    if club.full_names or not plan.new_members:
        return None
    stored = list(club.members.order_by("created_at", "id"))
    new = unsaved_members(club, list(map(entry_of, plan.new_members)), stored)
    public = names_for_the_public(club, [member for member in (*stored, *new) if not member.is_visitor])
    return name_list(club, {member.name: member for member in new if not member.is_visitor}, public)


def _lines(step: Step) -> list[ShownLine]:
    after = dict(step.new.played.lines)
    before = dict(step.old.played.lines) if step.old else {}
    if step.action is Action.LEAVE:
        after = before
    return [ShownLine(player, before.get(player), after.get(player)) for player in after | before]
