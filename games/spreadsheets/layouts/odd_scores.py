"""Scores that the rules allow, but that may be no game's: a formula's zeros, or the points for places."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.rules.seating import MIN_PLAYERS
from games.spreadsheets.answers import Answers
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.notes import Answer, Choice, Notes

_ZEROS = "0, 0, 0"  # the subject of an answer


def without_zeros(lines: list[Line], answers: Answers, notes: Notes) -> list[Line]:
    """Some programs save a formula with 0 for its result, and next week's rows may be ready with theirs."""
    evenings: dict[tuple[str, str], list[Line]] = defaultdict(list)
    for line in lines if not answers.zeros else ():
        evenings[line.layout.tab.name, line.date].append(line)
    zeros = {key: own[0] for key, own in evenings.items() if _are_zeros(own)}
    nobody_scored = Choice(_("Nobody scored"), (Answer("zeros", True),))
    if first := next(iter(zeros.values()), None):
        if len(zeros) == len(evenings):
            text = _(
                "All the hearts are 0. If they are formulas, open the file in a spreadsheet program, "
                "recalculate it, and send it again. Did nobody score?"
            )
            notes.ask(first.layout.place(first.layout.row, Role.HEARTS), text, [nobody_scored])
        elif answers.keeps(_ZEROS) is not False:
            leave_out = Choice(_("Leave out such evenings"), (Answer("kept", False, _ZEROS),))
            text = _("This evening's hearts are all 0. Was it played?")
            notes.ask(first.place(), text, [leave_out, nobody_scored])
    if not zeros or notes.questions:
        return lines
    for first in zeros.values():
        notes.warn(first.place(), _("This evening's hearts are all 0, so it is left out."))
    return [line for line in lines if (line.layout.tab.name, line.date) not in zeros]


def _are_zeros(lines: list[Line]) -> bool:
    has_hearts = any(line.total or any(line.rounds) or line.online_id for line in lines)
    return not has_hearts and any(0 in (line.total, *line.rounds) for line in lines)


def ask_about_place_points(tables: Sequence[Sequence[Line]], answers: Answers, notes: Notes) -> None:
    """Hearts vary, so tables that score alike, under a header such as "Points", may hold something else."""
    loose = [lines for lines in tables if _is_loosely_headed(lines[0])]
    scores = [tuple(sorted((line.total or 0 for line in lines), reverse=True)) for lines in loose]
    for usual, count in Counter(scores).most_common(1):
        alike = [lines for lines, own in zip(loose, scores, strict=True) if own == usual]
        winners = {max(lines, key=lambda line: line.total or 0).player for lines in alike}
        shown = ", ".join(map(str, usual))
        is_a_scale = count * 2 > len(loose) and len(winners) > 1 and len(set(usual)) >= MIN_PLAYERS
        if is_a_scale and not answers.keeps(shown):
            text = _(
                "Most tables score %(scores)s. If these are points for places, add a column of hearts, "
                "and send the file again."
            )
            choice = Choice(_("These are hearts"), (Answer("kept", True, shown),))
            notes.ask(alike[0][0].place(Role.HEARTS), text % {"scores": shown}, [choice])


def _is_loosely_headed(line: Line) -> bool:
    layout = line.layout
    return Role.HEARTS in layout and not line.rounds and (bool(layout.own) or layout.rank(Role.HEARTS) > 0)
