"""What clubs hold on a player, for their own export."""

from uuid import UUID

from django.db.models import QuerySet

from games.models import Member


def export_memberships(*, player_id: UUID) -> list[dict[str, object]]:
    """All that clubs hold on the player, as plain JSON."""
    return [_membership(member) for member in Member.objects.filter(player=player_id).select_related("club")]


def _membership(member: Member) -> dict[str, object]:
    return {
        "club": member.club.name,
        "name": member.name,
        "first_name": member.first_name,
        "last_name": member.last_name,
        "number": member.number,
        "birth_date": member.birth_date and member.birth_date.isoformat(),
        "visitor": member.is_visitor,
        "active": member.is_active,
        "public_name": member.public_name,
        "entries": list(member.entries.values("league__name", "categories", "team", "is_withdrawn")),
        "former_names": list(member.former_names.values("name", "number")),
        "present": [meeting.date.isoformat() for meeting in member.meetings.all()],
        "sheets": [
            {
                "league": line.sheet.league.name,
                "date": line.sheet.date.isoformat(),
                "game": line.sheet.game,
                "table": line.sheet.table,
                "status": line.sheet.status,
                "hearts": line.hearts,
                "round_hearts": line.round_hearts,
                "bets": line.bets,
                "goats": line.goats,
                "forfeit": line.forfeit,
            }
            for line in member.lines.select_related("sheet__league").order_by("sheet__date", "sheet__game")
        ],
        "adjustments": [
            {
                "league": row.league.name,
                "points": float(row.points),
                "reason": row.reason,
                "void": row.is_void,
            }
            for row in member.adjustments.select_related("league")
        ],
        "changes": [
            {"at": entry.at.isoformat(), "action": entry.action, "before": entry.before, "after": entry.after}
            for entry in member.audit.all()
        ],
    }


def memberships_of(player_id: UUID) -> QuerySet[Member]:
    """Which member the player is in each of their clubs."""
    return Member.objects.filter(player=player_id).select_related("club").order_by("club__name_key")
