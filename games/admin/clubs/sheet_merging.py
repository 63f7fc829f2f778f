"""Two organisers' versions of one sheet: merged cell by cell, if their seats and detail are the same."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.admin.merging import Cells, Loss, Versions, differing
from games.models import Club, FormerName
from games.rules.seating import MAX_PLAYERS

CELLS = {"totals": ("total",), "rounds": ("hearts",), "bets": ("bet", "goats")}
PLAYERS = [f"player_{seat}" for seat in range(MAX_PLAYERS)]
_KINDS = {"player", "newcomer", "total", "hearts", "bet", "goats"}


def is_in_result(name: str) -> bool:
    return name == "detail" or name.partition("_")[0] in _KINDS


def line_up(versions: Versions, club: Club) -> Versions:
    """The versions, less differences that don't change the result: a new name, or another tab."""
    shown, typed, stored = (dict(cells) for cells in versions)
    if differing(shown, stored, PLAYERS):
        names = {str(member.pk): str(member) for member in club.members.all()}
        merged = FormerName.objects.filter(member__club=club).select_related("member")
        names |= {str(former.pk): str(former.member) for former in merged}
        seated = zip(PLAYERS, shown.get("seated", "").split(), strict=False)
        renamed = {shown[field]: names[pk] for field, pk in seated if pk in names and field in shown}
        for cells in (shown, typed):
            cells |= {field: renamed.get(cells[field], cells[field]) for field in PLAYERS if field in cells}
    stored.setdefault("detail", shown.get("detail", ""))  # a drawn sheet has none
    if _is_changed(shown, stored) and not _is_changed(shown, typed):
        typed["detail"] = shown.get("detail", "")
    return Versions(shown, typed, stored)


def can_merge(versions: Versions) -> bool:
    shown, typed, stored = versions
    is_reseated = differing(shown, typed, PLAYERS) or differing(shown, stored, PLAYERS)
    return not is_reseated and typed.get("detail") == stored.get("detail")


def losses_in_result(names: Sequence[str], versions: Versions) -> list[Loss]:
    _shown, typed, stored = versions
    if not can_merge(versions):
        return [loss_of_all(stored)] if set(names) - {"detail"} else []
    labels = {"total": _("Hearts"), "hearts": _("Hearts"), "bet": _("Bet"), "goats": _("Goats")}
    losses = []
    for name in names:
        kind, *place = name.split("_")
        if kind in CELLS.get(typed.get("detail", ""), ()):  # the other tabs' cells follow from these
            rounds = [_("R%(number)s") % {"number": int(index) + 1} for index in place[1:]]
            label = " · ".join([stored.get(f"player_{place[0]}", "—"), *rounds, labels[kind]])
            losses.append(Loss(label, stored.get(name) or "—", typed.get(name) or "—"))
    return losses


def loss_of_all(theirs: Cells) -> Loss:
    lines = (
        f"{theirs[field]} {theirs.get(f'total_{seat}', '')}".strip()
        for seat, field in enumerate(PLAYERS)
        if field in theirs
    )
    return Loss(_("The whole sheet"), ", ".join(lines), _("the sheet below"))


def _is_changed(before: Cells, after: Cells) -> bool:
    return bool(differing(before, after, filter(is_in_result, (before | after).keys() - {"detail"})))
