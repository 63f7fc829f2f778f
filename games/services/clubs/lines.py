"""A table's scores as programs and pads send them: for each seat `hearts`, or `round_hearts`, or `bets` and
`goats`.
"""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.errors import FieldError, InvalidInput, invalid
from games.rules import sheets as rules
from games.rules.sheets import BadSheet, Fault, Problem, Scores
from games.services.clubs.sheet_faults import describe

Line = dict[str, Any]  # a bet is {"low", "high"}; an empty cell is None
FIELDS = ("hearts", "round_hearts", "bets", "goats")


def scores_from(lines: Sequence[Line]) -> Scores:
    """The scores, from the finest detail given. Any coarser detail must agree with it."""
    try:
        scores = _read(lines)
    except BadSheet as bad:
        raise _refusal(bad.faults) from None
    for seat, line in enumerate(lines):
        rounds = tuple(hearts for hearts in line.get("round_hearts") or () if hearts is not None)
        if line.get("hearts") not in (None, scores.totals[seat]) or (
            rounds and scores.hearts and rounds != scores.hearts[seat]
        ):
            raise invalid(
                "lines", _("Seat %(seat)d: the hearts don't match the rounds or bets.") % {"seat": seat}
            )
    return scores


def check_unfinished(lines: Sequence[Line]) -> None:
    """Refuse what the rules refuse, but allow empty cells."""
    try:
        _read(lines)
    except BadSheet as bad:
        if faults := [fault for fault in bad.faults if not _is_an_empty_cell(fault, lines)]:
            raise _refusal(faults) from None


def in_full(line: Line) -> Line:
    """The line with every field present, so that equal lines compare equal."""
    bets = line.get("bets") and [bet and {"low": bet["low"], "high": bet.get("high")} for bet in line["bets"]]
    return {field: line.get(field) for field in FIELDS} | {"bets": bets}


def lines_from(scores: Scores) -> list[Line]:
    return [
        {
            "hearts": total,
            "round_hearts": list(scores.hearts[seat]) if scores.hearts else None,
            "bets": [{"low": low, "high": high} for low, high in scores.bets[seat]] if scores.bets else None,
            "goats": list(scores.goats[seat]) if scores.goats else None,
        }
        for seat, total in enumerate(scores.totals)
    ]


def _read(lines: Sequence[Line]) -> Scores:
    by_round, bets, goats = ([line.get(field) or [] for line in lines] for field in FIELDS[1:])
    if any(bets) or any(goats):
        return rules.from_bets(
            [[bet and (bet["low"], bet.get("high")) for bet in own] for own in bets], goats
        )
    if any(by_round):
        return rules.from_rounds(by_round)
    return rules.from_totals([line.get("hearts") for line in lines])


def _is_an_empty_cell(fault: Fault, lines: Sequence[Line]) -> bool:
    field = {Problem.NO_SUCH_BET: "bets", Problem.GOATS_IMPOSSIBLE: "goats"}.get(fault.problem)
    if field and fault.seat is not None and fault.round is not None:
        return (lines[fault.seat].get(field) or [])[fault.round : fault.round + 1] in ([], [None])
    return fault.problem in (Problem.EMPTY, Problem.NO_ROUND)


def _refusal(faults: Sequence[Fault]) -> InvalidInput:
    return InvalidInput([FieldError("lines", _located(fault)) for fault in faults])


def _located(fault: Fault) -> str:
    told = {"seat": fault.seat, "round": (fault.round or 0) + 1, "fault": describe(fault)}
    if fault.seat is None:
        return describe(fault)
    if fault.round is None:
        return _("Seat %(seat)d: %(fault)s") % told
    return _("Seat %(seat)d, round %(round)d: %(fault)s") % told
