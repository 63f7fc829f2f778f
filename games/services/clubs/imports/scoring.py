"""Puts a file's sheets before the rules, and points each fault at its cell."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.rules.seating import MAX_PLAYERS, TABLE_SIZES, rounds_in_game
from games.rules.sheets import BadSheet, Fault, Problem, Scores, from_rounds, from_totals, seating_faults
from games.services.clubs.sheet_faults import describe
from games.spreadsheets.layouts.column_roles import Key, Role
from games.spreadsheets.layouts.line import Line
from games.spreadsheets.layouts.results import FileSheet
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.notes import Notes, quoted
from games.spreadsheets.values.cells import yes_or_no


class Played(NamedTuple):
    """Who sat at a table, and what they scored. A drawn sheet has no totals."""

    players: Sequence[Person]
    totals: Sequence[int | None]
    hearts: Sequence[Sequence[int]] | None
    forfeits: Sequence[int] | None = None  # seats; None for a file that has no such column

    @property
    def forfeiters(self) -> list[Person]:
        return [self.players[seat] for seat in self.forfeits or ()]

    @property
    def lines(self) -> list[tuple[Person, int | None]]:
        return list(zip(self.players, self.totals, strict=True))

    @property
    def result(self) -> frozenset[tuple[Person, int | None]]:
        """Equal for the same players and hearts, in any order."""
        return frozenset(self.lines)

    def tells_nothing_new(self, other: "Played") -> bool:
        return (
            self.result == other.result
            and (not self.hearts or self._by_round() == other._by_round())
            and (self.forfeits is None or set(self.forfeiters) == set(other.forfeiters))
        )

    def _by_round(self) -> dict[Person, tuple[int, ...]]:
        return dict(zip(self.players, map(tuple, self.hearts or ()), strict=False))


class CheckedSheet(NamedTuple):
    source: FileSheet
    played: Played
    scores: Scores


def check_sheet(
    sheet: FileSheet, people: Mapping[Mention, Person], notes: Notes, stored: Collection[Played] = ()
) -> CheckedSheet | None:
    """None comes with its errors. `stored` is what the league holds at this date, game and table."""
    found = [people.get(line.who) if line.who else None for line in sheet.lines]
    is_seated = _check_seating(sheet, found, notes)
    if len(found) not in TABLE_SIZES:
        return None
    players = [person for person in found if person]
    scores = _as_stored(sheet.lines, found, stored) or _scores(sheet.lines, notes)
    if scores is None or not is_seated or len(players) < len(found):
        return None
    return CheckedSheet(sheet, Played(players, scores.totals, scores.hearts, _forfeits(sheet, notes)), scores)


def _forfeits(sheet: FileSheet, notes: Notes) -> list[int] | None:
    if Role.FORFEIT not in sheet.lines[0].layout:
        return None
    seats = []
    for seat, line in enumerate(sheet.lines):
        for row in line.round_lines or [line]:
            cell = row.layout.cell(row.row, Role.FORFEIT)
            if (is_forfeit := yes_or_no(cell)) is None:
                notes.error(
                    row.place(Role.FORFEIT), _("%(cell)s is neither yes nor no.") % {"cell": quoted(cell)}
                )
            elif is_forfeit and row.layout.own:
                notes.error(
                    row.place(Role.FORFEIT),
                    _("This row holds several scores, so it doesn't say which is forfeited."),
                )
            elif is_forfeit and seat not in seats:
                seats.append(seat)
    if len(seats) == len(sheet.lines):
        notes.error(sheet.place, _("Every player of this sheet has forfeited, so it can't count."))
    return seats


def _check_seating(sheet: FileSheet, found: Sequence[Person | None], notes: Notes) -> bool:
    lines = sheet.lines
    if len(lines) not in TABLE_SIZES:
        size = describe(Fault(Problem.TABLE_SIZE, number=len(lines)))
        if lines[0].layout.is_a_row_a_table:
            notes.error(sheet.place, size)
            return False
        rows = ", ".join(str(line.row.number) for line in lines[:12]) + ("…" if len(lines) > 12 else "")
        text = _("The rows with this date, game and table are: %(rows)s.") % {"rows": rows}
        if len(lines) > MAX_PLAYERS:
            text += " " + _("Tell the games and tables apart in “game” and “table” columns.")
        notes.error(sheet.place, f"{size} {text}")
        return False
    faults = seating_faults(
        [person or line.who or object() for person, line in zip(found, lines, strict=True)]
    )
    for fault in faults:
        line = lines[fault.seat or 0]
        name = quoted(line.who.name or line.who.number) if line.who else ""
        notes.error(line.place(Role.PLAYER), f"{describe(fault)} ({name})")
    return not faults


def _as_stored(
    lines: Sequence[Line], found: Sequence[Person | None], stored: Collection[Played]
) -> Scores | None:
    """Totals that are stored already pass, even those that were saved before the rules refused them."""
    if not stored or any(line.total is None or any(h is not None for h in line.rounds) for line in lines):
        return None
    totals = tuple(line.total or 0 for line in lines)
    result = frozenset(zip(found, totals, strict=True))
    return (
        Scores(totals)
        if all(line.is_sound for line in lines) and any(old.result == result for old in stored)
        else None
    )


def _scores(lines: Sequence[Line], notes: Notes) -> Scores | None:
    has_rounds = any(hearts is not None for line in lines for hearts in line.rounds)
    try:
        scores = from_rounds(_rounds(lines, notes)) if has_rounds else from_totals([li.total for li in lines])
    except BadSheet as bad:
        for fault in bad.faults:
            line = lines[fault.seat or 0]
            if line.is_sound or fault.problem is not Problem.EMPTY:  # an unreadable cell is told once
                is_of_the_table = fault.problem is Problem.TOTALS_TOO_HIGH_TOGETHER
                notes.error(line.place(None if is_of_the_table else _column_of(fault, line)), describe(fault))
        return None
    is_sound = all(line.is_sound for line in lines)
    return scores if is_sound and (not has_rounds or _totals_agree(lines, scores, notes)) else None


def _rounds(lines: Sequence[Line], notes: Notes) -> list[tuple[int | None, ...]]:
    most = rounds_in_game(len(lines))
    played = {index for line in lines for index, hearts in enumerate(line.rounds) if hearts is not None}
    if len(played) <= most or any(any(line.rounds[most:]) for line in lines):
        return [line.rounds for line in lines]
    text = _("The zeros past round %(number)d are passed over, since this table can't have played more.")
    notes.warn(lines[0].place(most + 1), text % {"number": most})
    return [line.rounds[:most] for line in lines]


def _warn_of_missing_rounds(lines: Sequence[Line], scores: Scores, notes: Notes) -> None:
    """With no total to check them, a misspelt header would pass for a game cut short."""
    most = rounds_in_game(len(lines))
    if lines[0].round_lines:
        if scores.rounds < most:
            text = _("This game has rows for %(played)d of its %(most)d rounds, so it is read as cut short.")
            notes.warn(lines[0].place(), text % {"played": scores.rounds, "most": most})
        return
    missing = [number for number in range(1, most + 1) if number not in lines[0].layout]
    if missing and scores.rounds < most:
        text = _("No column gives round %(number)d, so this game is read as cut short.")
        notes.warn(lines[0].place(), text % {"number": missing[0]})


def _column_of(fault: Fault, line: Line) -> Key:
    if fault.round is not None:
        return fault.round + 1
    return Role.HEARTS if Role.HEARTS in line.layout else 1


def _totals_agree(lines: Sequence[Line], scores: Scores, notes: Notes) -> bool:
    if all(line.total is None for line in lines):
        _warn_of_missing_rounds(lines, scores, notes)
        return True
    wrong = [(line, total) for line, total in zip(lines, scores.totals, strict=True) if line.total != total]
    for line, total in wrong:
        text = _("The rounds add up to %(sum)d, but the total is %(total)d.")
        notes.error(
            line.place(Role.HEARTS),
            describe(Fault(Problem.EMPTY))
            if line.total is None
            else text % {"sum": total, "total": line.total},
        )
    return not wrong
