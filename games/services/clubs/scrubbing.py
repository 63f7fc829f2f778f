"""Taking an anonymised member's name out of the reasons and teams that organisers have typed."""

import re
import secrets

from games.models import Adjustment, AuditEntry, Entry, FinalStanding, Member
from games.models.clubs.tournaments import MAX_LABEL_LENGTH
from games.names import fold

_WORD = re.compile(r"[^\W_]+")
_SHORTEST_TELLING_WORD = 3
ERASED = "…"


def scrub_name(member: Member) -> None:
    """Remove the member's names where they stand whole, and any word of them that no other member bears."""
    club = member.club
    spellings = [member.name, member.public_name, *member.former_names.values_list("name", flat=True)]
    spellings += member.audit.filter(before__has_key="name").values_list("before__name", flat=True)
    names = [sorted(words) for spelling in spellings if (words := fold(spelling).split())]
    others = " ".join(club.members.exclude(pk=member.pk).values_list("name_key", flat=True)).split()
    own_words = {word for words in names for word in words if len(word) >= _SHORTEST_TELLING_WORD}
    names += [[word] for word in own_words.difference(others)]

    adjustments = list(Adjustment.objects.filter(league__club=club))
    entries = list(club.audit.exclude(reason=""))
    with_values = list(club.audit.filter(action__startswith="adjustment_"))
    reasoned: list[Adjustment | AuditEntry] = [*adjustments, *entries]
    for row in reasoned:
        row.reason = _without(row.reason, names)
    for values in (side for entry in with_values for side in (entry.before, entry.after) if "reason" in side):
        values["reason"] = _without(values["reason"], names)
    _scrub_teams(member, names)
    Adjustment.objects.bulk_update(adjustments, ["reason"])
    AuditEntry.objects.bulk_update(entries, ["reason"])
    AuditEntry.objects.bulk_update(with_values, ["before", "after"])


def _scrub_teams(member: Member, names: list[list[str]]) -> None:
    """Rename teams that bear the member's name, as a family's does. A code keeps two such teams apart."""
    for league_id, team in member.entries.values_list("league", "team"):
        if (scrubbed := _without(team, names)) != team:
            renamed = f"{scrubbed[: MAX_LABEL_LENGTH - 5]} {secrets.token_hex(2).upper()}"
            for model in (Entry, FinalStanding):
                model.objects.filter(league=league_id, team=team).update(team=renamed)
            for side in ("before", "after"):
                told = AuditEntry.objects.filter(league=league_id, **{f"{side}__team": team})
                for entry in told:
                    getattr(entry, side)["team"] = renamed
                    entry.save(update_fields=[side])


def _without(text: str, names: list[list[str]]) -> str:
    for name in sorted(names, key=len, reverse=True):
        start = 0
        while len(run := list(_WORD.finditer(text))[start : start + len(name)]) == len(name):
            if sorted(fold(word[0]) for word in run) == name:
                text = text[: run[0].start()] + ERASED + text[run[-1].end() :]
            else:
                start += 1
    return text
