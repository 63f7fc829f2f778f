"""The score sheet's form: a grid of players by rounds, read into the rules' own terms."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games.admin.clubs.sheet_merging import (
    CELLS,
    can_merge,
    is_in_result,
    line_up,
    loss_of_all,
    losses_in_result,
)
from games.admin.forms import DayField, EditForm
from games.admin.merging import Loss, Versions
from games.admin.scope import AdminRequest
from games.errors import InvalidInput
from games.models import League, Member, ScoreSheet
from games.queries.clubs.meetings import REPORTED, status_of
from games.rules import sheets as rules
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, rounds_in_game
from games.rules.sheets import BadSheet, Fault, Problem, Scores, Span
from games.services.clubs.lines import scores_from
from games.services.clubs.members import MemberEntry, clean_entry, match_key, members_called
from games.services.clubs.sheet_faults import describe

SEATS = range(MAX_PLAYERS)
ROUNDS = range(rounds_in_game(MAX_PLAYERS))
DETAILS = [("totals", _("Totals")), ("rounds", _("By round")), ("bets", _("Bets and goats"))]
NEWCOMERS = [
    ("", _("New to the club?")),
    ("member", _("Add as a member")),
    ("visitor", _("Add as a visitor")),
]
_NO_BET: Span = (-1, -1)


def span_text(span: Span) -> str:
    low, high = span
    return f"{low}+" if high is None else f"{low}-{high}" if high else "0"


# A phone's number pad has no dash, so "1125" is 11-25 too.
SPANS_BY_DIGITS = {re.sub(r"\D", "", span_text(span)): span for span in rules.BETS_BY_SPAN}


class Row(NamedTuple):
    player: forms.BoundField
    newcomer: forms.BoundField
    total: forms.BoundField
    rounds: list[dict[str, forms.BoundField]]
    faults: list[tuple[str, int | None, str]]  # the cell's id, its round, and what is wrong


class SheetForm(EditForm):
    """The grid. Once valid, it has `players`, by seat, and `scores`."""

    date = DayField(label=_("Date"))
    game = forms.IntegerField(label=_("Game"))
    table = forms.IntegerField(label=_("Table"))
    detail = forms.ChoiceField(choices=DETAILS, widget=forms.RadioSelect)
    sheet = forms.UUIDField(required=False, widget=forms.HiddenInput)
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    # The sheet that took this table, or was voided, while the page was open, once the organiser has seen it.
    overrules = forms.UUIDField(required=False, widget=forms.HiddenInput)
    seated = forms.CharField(required=False)  # only in `shown`: members' ids, to recognise a renamed player
    reason = forms.CharField(label=_("Reason for the correction (optional)"), required=False)

    players: list[Member | MemberEntry]
    scores: Scores

    def __init__(self, request: AdminRequest, *, league: League, initial: dict[str, Any]) -> None:
        super().__init__(request, initial=initial)
        self.league, self.members = league, list(league.club.members.all())
        for seat in SEATS:
            self.fields[f"newcomer_{seat}"] = forms.ChoiceField(choices=NEWCOMERS, required=False)
            by_round = (f"{kind}_{seat}_{index}" for kind in ("hearts", "bet", "goats") for index in ROUNDS)
            for name in (f"player_{seat}", f"total_{seat}", *by_round):
                self.fields[name] = forms.CharField(required=False)

    def lined_up(self, versions: Versions) -> Versions:
        versions = line_up(versions, self.league.club)
        self._can_merge = can_merge(versions)
        return versions

    def group_of(self, name: str) -> str | None:
        if "sheet" not in self.initial or name in ("sheet", "version", "overrules", "reason", "seated"):
            return None
        return "result" if is_in_result(name) and not self._can_merge else name

    def losses_in(self, names: Sequence[str], versions: Versions) -> list[Loss]:
        of_place = super().losses_in([name for name in names if not is_in_result(name)], versions)
        return of_place + losses_in_result(list(filter(is_in_result, names)), versions)

    def tell_that_it_replaces(self, other: ScoreSheet) -> None:
        if "detail" in (cells := cells_of(other)):
            self.losses = [loss_of_all({name: str(value) for name, value in cells.items()})]

    def rows(self) -> list[Row]:
        return [
            Row(
                self[f"player_{seat}"],
                self[f"newcomer_{seat}"],
                self[f"total_{seat}"],
                [
                    {kind: self[f"{kind}_{seat}_{index}"] for kind in ("hearts", "bet", "goats")}
                    for index in ROUNDS
                ],
                self._faults_of(seat),
            )
            for seat in SEATS
        ]

    def clean(self) -> None:
        self.ask_about_date(self.league)
        kinds = CELLS.get(self.cleaned_data.get("detail", ""))
        if kinds is None:
            return
        seats = [seat for seat in SEATS if self._text(f"player_{seat}") or self._has_scores(seat, kinds)]
        self.players = [self._player(seat) for seat in seats]
        who = [player if isinstance(player, Member) else match_key(player.name) for player in self.players]
        faults = rules.seating_faults(who)
        try:
            self.scores = self._with_all_its_detail(self._scores(seats, kinds), seats)
        except BadSheet as bad:
            faults += bad.faults
        for fault in dict.fromkeys(faults):
            cell = _cell_of(fault, seats, kinds)
            if cell is None or cell not in self.errors:
                self.add_error(cell, describe(fault))

    def _with_all_its_detail(self, scores: Scores, seats: Sequence[int]) -> Scores:
        """`scores`, with the rounds or bets typed under another tab if they agree. None is dropped
        unasked."""
        finer = list(CELLS.values())[list(CELLS).index(detail_of(scores)) + 1 :]
        typed = [kinds for kinds in finer if any(self._has_scores(seat, kinds) for seat in seats)]
        for kinds in reversed(typed):
            with suppress(BadSheet):
                detailed = self._scores(seats, kinds, is_shown=False)
                if detailed.totals == scores.totals and scores.hearts in (None, detailed.hearts):
                    return detailed
        if typed:
            doubt = _("This sheet has rounds or bets under another tab, which don't give these hearts.")
            self.ask("less detail", doubt=str(doubt), label=str(_("Drop them, and keep what is shown here")))
        return scores

    def _text(self, name: str) -> str:
        return str(self.cleaned_data.get(name, ""))

    def _has_scores(self, seat: int, kinds: Sequence[str]) -> bool:
        prefixes = tuple(f"{kind}_{seat}" for kind in kinds)
        return any(self._text(name) for name in self.fields if name.startswith(prefixes))

    def _player(self, seat: int) -> Member | MemberEntry:
        field, typed = f"player_{seat}", self._text(f"player_{seat}")
        found, newcomer = members_called(typed, self.members), self._text(f"newcomer_{seat}")
        if len(found) == 1:
            return found[0]
        if not typed:
            self.add_error(field, _("Whose scores are these?"))
        elif found:
            self.add_error(field, _("Which one? %(names)s") % {"names": ", ".join(map(str, found))})
        elif not newcomer:
            self.add_error(field, _("Nobody has this name. Correct it, or add them to the club."))
        else:
            try:
                return clean_entry(MemberEntry(typed, is_visitor=newcomer == "visitor"))
            except InvalidInput as refusal:
                self.add_error(field, refusal.errors[0].detail)
        return MemberEntry(typed)

    def _scores(self, seats: Sequence[int], kinds: Sequence[str], *, is_shown: bool = True) -> Scores:
        number = partial(self._number, is_shown=is_shown)
        if kinds == CELLS["totals"]:
            return rules.from_totals([number(f"total_{seat}") for seat in seats])
        counts = [[number(f"{kinds[-1]}_{seat}_{index}") for index in ROUNDS] for seat in seats]
        if kinds == CELLS["rounds"]:
            return rules.from_rounds(counts)
        return rules.from_bets(
            [[self._bet(f"bet_{seat}_{index}") for index in ROUNDS] for seat in seats], counts
        )

    def _number(self, field: str, *, is_shown: bool) -> int | None:
        text = self._text(field)
        if re.fullmatch(r"-?[0-9]{1,4}", text):
            return int(text)
        if text and is_shown:
            self.add_error(field, _("“%(text)s” is not a whole number.") % {"text": text})
        return 0 if text else None

    def _bet(self, field: str) -> Span | None:
        text = self._text(field)
        numbers = re.findall(r"[0-9]{1,4}", text)
        if len(numbers) == 2:
            return int(numbers[0]), int(numbers[1])
        return SPANS_BY_DIGITS.get("".join(numbers), _NO_BET) if text else None

    def _faults_of(self, seat: int) -> list[tuple[str, int | None, str]]:
        faults = []
        for name, errors in self.errors.items():
            _kind, *place = name.split("_")
            if place and place[0] == str(seat):
                faults.append((self[name].auto_id, int(place[1]) + 1 if place[1:] else None, str(errors[0])))
        return faults


def _cell_of(fault: Fault, seats: Sequence[int], kinds: Sequence[str]) -> str | None:
    if fault.seat is None:
        return None
    if fault.problem is Problem.PLAYER_TWICE:
        return f"player_{seats[fault.seat]}"
    kind = kinds[-1] if fault.problem is Problem.GOATS_IMPOSSIBLE else kinds[0]
    return f"{kind}_{seats[fault.seat]}" + ("" if fault.round is None else f"_{fault.round}")


def detail_of(scores: Scores) -> str:
    return "bets" if scores.bets else "rounds" if scores.hearts else "totals"


def cells_of(sheet: ScoreSheet) -> dict[str, Any]:
    """A stored sheet, as the form's initial values."""
    cells = {name: getattr(sheet, name) for name in ("date", "game", "table", "version")} | {
        "sheet": sheet.pk
    }
    # A pad's report fills the form, for the organiser to correct.
    scores = scores_from(sheet.pad.lines) if status_of(sheet) == REPORTED else sheet.scores
    lines = list(sheet.lines.select_related("member"))
    cells["seated"] = " ".join(str(line.member_id) for line in lines)
    for line in lines:
        seat = line.seat
        cells[f"player_{seat}"] = str(line.member)
        if scores:
            cells[f"total_{seat}"] = scores.totals[seat]
            for kind, grid in (("hearts", scores.hearts), ("bet", scores.bets), ("goats", scores.goats)):
                values: Sequence[Any] = grid[seat] if grid else ()
                texts = map(span_text, values) if kind == "bet" else values
                cells |= {f"{kind}_{seat}_{index}": value for index, value in enumerate(texts)}
    return cells | ({"detail": detail_of(scores)} if scores else {})


def preview_tables(members: Sequence[Member]) -> dict[str, object]:
    """What the page's script needs to suggest names, and to add up as one types."""
    bets = {digits: rules.BETS_BY_SPAN[span] for digits, span in SPANS_BY_DIGITS.items()}
    return {
        "members": [str(member) for member in members if not member.is_anonymous],
        "fewestPlayers": MIN_PLAYERS,
        "roundPays": sorted(rules.ROUND_PAYS),
        "bets": {
            digits: {
                "text": span_text((bet.low, bet.high)),
                "low": bet.low,
                "high": bet.high,
                "hearts": bet.hearts,
            }
            for digits, bet in bets.items()
        },
    }
