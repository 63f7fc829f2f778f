"""The score sheet of a league game played online."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from games.models import AuditEntry, Bet, Club, Game, League, Member, ScoreSheet
from games.models.clubs.sheets import MAX_GAME_OR_TABLE
from games.queries.common.forfeits import forfeits_in, server_moves_in
from games.rules.sheets import Scores, from_bets
from games.services.clubs.anonymising import unknown_visitor
from games.services.clubs.locks import revise_leagues
from games.services.clubs.sheets import set_void
from games.services.clubs.storing import SheetDraft, write_drafts


def record_online_game(*, game_id: UUID) -> None:
    """Tell a league that its game has ended, once. It refuses nothing, since it is part of the last move."""
    game = Game.objects.get(pk=game_id)
    if game.status == Game.Status.ABANDONED and game.sheet_id is None:
        return
    # Locked, so that a league which is closing either counts this game or voids it.
    leagues = League.objects.select_related("club").select_for_update(no_key=True, of=["self"])
    league = leagues.filter(games=game).first()
    if league is None or league.sheets.filter(online_id=game_id).exists():
        return
    revise_leagues(League.objects.filter(pk=league.pk))
    dealt = league.sheets.filter(dealt_id=game_id, status=ScoreSheet.Status.WAITING)
    if game.status == Game.Status.ABANDONED:
        dealt.update(dealt_id=None, version=F("version") + 1, updated_at=timezone.now())
    elif game.sheet_id is None:
        _store_result(league, game, _own_sheet(league, game))
    elif table := _drawn_table(dealt):
        _store_result(league, game, table)


def _own_sheet(league: League, game: Game) -> SheetDraft:
    """The sheet of a game that members opened, after the other online games of its day."""
    day = timezone.localdate(game.ended_at, league.club.zone)
    last = league.sheets.filter(date=day, online_id__isnull=False).aggregate(last=Max("game"))["last"] or 0
    members = _members_for(league.club, game.pk, list(game.seats.values_list("player", flat=True)))
    waits = league.online_games != League.Reports.TRUST
    number = min(last + 1, MAX_GAME_OR_TABLE)
    return SheetDraft(day, number, 1, members, None, online_id=game.pk, is_reported=waits)


def _drawn_table(dealt: QuerySet[ScoreSheet]) -> SheetDraft | None:
    """The meeting's sheet as it is now. A merge or a change of date may be under way, so lock as they do."""
    members = Member.objects.filter(lines__sheet__in=dealt).order_by("pk")
    list(members.select_for_update(no_key=True, of=["self"]).values_list("pk"))
    if (sheet := dealt.select_for_update(no_key=True).first()) is None:
        return None
    seated = [line.member_id for line in sheet.lines.all()]
    return SheetDraft(sheet.date, sheet.game, sheet.table, seated, None, replaces=sheet)


def _store_result(league: League, game: Game, place: SheetDraft) -> None:
    size = len(place.member_ids)
    by_server, forfeits = server_moves_in(game.pk), forfeits_in([game.pk])[game.pk]
    # Final standings don't move, and the game isn't lost: an organiser may reopen and restore it.
    is_void = league.is_closed or len(forfeits) == size
    draft = replace(
        place,
        scores=_scores(game, size),
        server_moves=[by_server[seat] for seat in range(size)],
        forfeits=forfeits,
        is_reported=place.is_reported or is_void,
    )
    (sheet,) = write_drafts(league, [draft], None, AuditEntry.Via.ONLINE)
    if is_void:
        set_void(sheet, True, None, AuditEntry.Via.ONLINE)


def _scores(game: Game, size: int) -> Scores:
    goats = [reached or [] for reached in game.rounds.values_list("goats", flat=True)]
    bets = list(Bet.objects.filter(round__game=game).order_by("round__number"))
    return from_bets(
        [[(bet.low, bet.high) for bet in bets if bet.seat == seat] for seat in range(size)],
        [[reached[seat] for reached in goats] for seat in range(size)],
    )


def _members_for(club: Club, game_id: UUID, player_ids: Sequence[UUID | None]) -> list[UUID]:
    """Each seat's member. Whoever has left the club, or sits twice after a merge, becomes a visitor."""
    # Locked, so that a merge either came first and shows below, or waits and then moves these lines.
    members = club.members.select_for_update(no_key=True, of=["self"]).order_by("pk")
    found = dict(members.filter(player__in=player_ids).values_list("player", "id"))
    for seat, player_id in enumerate(player_ids):
        if player_id is None or player_id in found:
            continue
        deletions = club.audit.filter(
            action=AuditEntry.Action.ACCOUNT_DELETED, before__contains={"seats": {str(game_id): seat}}
        )
        # Look again: if the first query waited for a merge, the player now belongs to another member.
        heirs = members.filter(
            Q(player=player_id) | Q(former_names__player=player_id) | Q(pk__in=deletions.values("member"))
        )
        if heir := heirs.exclude(pk__in=found.values()).first():
            found[player_id] = heir.pk
    return [found[seated] if seated in found else unknown_visitor(club).pk for seated in player_ids]
