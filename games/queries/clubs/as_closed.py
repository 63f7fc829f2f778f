"""A league's people as its standings know them: once it is closed, as they were then."""

from uuid import UUID

from django.db.models import Q

from games.models import League, ScoreSheet, SheetLine
from games.queries.clubs.entries import Entrant, entries_of, players_of
from games.queries.clubs.stages import stages_of


def visitors_in(league: League) -> set[UUID]:
    """The club's members whom the league doesn't rank."""
    members = league.club.members.all()
    ranked = league.final_standings.values("member")
    if not (league.is_closed and ranked.exists()):
        return set(members.filter(is_visitor=True).values_list("pk", flat=True))
    lines = SheetLine.objects.filter(sheet__league=league, sheet__status=ScoreSheet.Status.FILLED)
    adjusted = league.adjustments.filter(is_void=False)
    took_part = Q(pk__in=lines.values("member")) | Q(pk__in=adjusted.values("member"))
    at_a_stage = Q(pk__in=[line.member_id for line in seats_left_unplayed(league)])
    unranked = members.filter(took_part | at_a_stage | Q(is_visitor=True)).exclude(pk__in=ranked)
    return set(unranked.values_list("pk", flat=True))


def entrants_in(league: League) -> list[Entrant]:
    """The league's entrants. A closed league keeps its categories and teams, whatever changes later."""
    final = {row.member_id: row for row in league.final_standings.all()} if league.is_closed else {}
    return [
        entrant._replace(categories=row.categories, team=row.team)
        if (row := final.get(entrant.member.pk))
        else entrant
        for entrant in entries_of(league, players_of(league))
    ]


def seats_left_unplayed(league: League) -> list[SheetLine]:
    """Seats with no result at a closed league's stages. Being seated there gave a rank all the same."""
    if not league.is_closed:
        return []
    games = {(stage.date, stage.row.game) for stage in stages_of(league)}
    waiting = SheetLine.objects.filter(sheet__league=league, sheet__status=ScoreSheet.Status.WAITING)
    in_order = waiting.select_related("sheet", "member").order_by(
        "sheet__date", "sheet__game", "sheet__table", "seat"
    )
    return [line for line in in_order if (line.sheet.date, line.sheet.game) in games]
