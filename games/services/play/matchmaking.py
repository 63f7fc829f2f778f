"""Finding a game among strangers, and rematches."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from games.competition.online_ratings import filler_levels
from games.competition.ratings import Skill
from games.errors import Refusal, invalid
from games.models import Bet, Game, OpenStream, Player, Rating, Seat
from games.models.clock import database_now
from games.models.play.moves import By
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import load_snapshot, require_seat
from games.queries.play.social import (
    has_room_for,
    is_kept_from,
    opponents_among,
    seats_to_avoid,
    was_removed,
)
from games.services.accounts.locks import lock_player
from games.services.play.changes import Change
from games.services.play.joining import (
    DEFAULT_TURN_SECONDS,
    GameOptions,
    open_game,
    refuse_if_barred,
    sit_down,
)
from games.services.play.saving import change_game, locked_game
from games.services.play.seats import deal_first_round, free_colours, free_seat, take_seat
from games.services.play.timing import (
    SLOW_SEEK_SECONDS,
    WAIT_FOR_PEOPLE,
    keeps_strangers_waiting,
    patience_at,
)

USUAL_SIZE = 4
_SEEK_LOCK = 0x5EE4


@transaction.atomic
def seek_game(*, player_id: UUID, size: int | None = None, turn_seconds: int | None = None) -> GameSnapshot:
    """With no `size`, the player is seated at a table that starts within seconds."""
    if turn_seconds and not size:
        raise invalid("turn_seconds", _("Only a seek that has a size chooses its clock."))
    turn_seconds = turn_seconds or DEFAULT_TURN_SECONDS
    player = lock_player(player_id)
    refuse_if_barred(player)
    Rating.objects.get_or_create(player=player)
    with connection.cursor() as cursor:
        # Seekers of one size take turns, or two at once would each open a game.
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_SEEK_LOCK, size or 0])
    sought = Game.objects.filter(
        visibility=Game.Visibility.PUBLIC, opened_by_seek=True, turn_seconds=turn_seconds
    )
    game = (
        _of_that_size(player, sought.filter(size=size, starts_at=None)) if size else _soonest(player, sought)
    )
    if game is None:
        options = GameOptions(
            size=size or USUAL_SIZE,
            visibility=Game.Visibility.PUBLIC.value,
            auto_start=True,
            turn_seconds=turn_seconds,
            opened_by_seek=True,
            auto_last_card=turn_seconds == SLOW_SEEK_SECONDS,
            starts_at=None if size else database_now() + WAIT_FOR_PEOPLE,
        )
        return open_game(player_id=player_id, options=options)
    game = change_game(game, lambda change: sit_down(change, player, None, invited=True, matched=True))
    note_presence(game=game, player_id=player_id)
    return game


def _of_that_size(player: Player, games: QuerySet[Game]) -> GameSnapshot | None:
    """Lock and return the player's own game, or else the oldest with a free seat."""
    return next(chain(_locked(games.filter(id__in=_awaited_by(player))), _open_to(player, games)), None)


def _soonest(player: Player, games: QuerySet[Game]) -> GameSnapshot | None:
    """Lock and return the player's own game, one that lacks only them, or one that bots will fill."""
    timed = Q(starts_at__isnull=False)
    own = games.filter(timed | Q(status=Game.Status.PLAYING), id__in=_awaited_by(player))
    last_but_one = Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("size") - 2)
    nearly_full = (
        game
        for game in _open_to(player, games.filter(Exists(last_but_one)))
        if len(game.seats) == game.size - 1 and player.id not in game.player_ids
    )
    return next(chain(_locked(own), nearly_full, _open_to(player, games.filter(timed))), None)


def _open_to(player: Player, games: QuerySet[Game]) -> Iterator[GameSnapshot]:
    waiting = games.filter(~Exists(seats_to_avoid(player.id)), status=Game.Status.WAITING)
    # Checked again, since someone may have sat down while the lock was awaited.
    return (game for game in _locked(waiting) if not is_kept_from(game, player.id))


def _locked(games: QuerySet[Game]) -> Iterator[GameSnapshot]:
    """The games from the oldest, each locked only when it is reached."""
    oldest = games.select_for_update(no_key=True, of=["self"]).order_by("created_at")
    passed: list[UUID] = []
    while game_id := oldest.exclude(id__in=passed).values_list("id", flat=True).first():
        passed.append(game_id)
        yield load_snapshot(game_id)


def _awaited_by(player: Player) -> QuerySet[Seat, Any]:
    """The player's games in which they haven't moved yet. One may have started without their knowing."""
    own_bets = Bet.objects.filter(round__game=OuterRef("game"), seat=OuterRef("number"), by=By.PLAYER)
    seats = player.seats.filter(~Exists(own_bets), has_left=False, game__status__in=Game.UNFINISHED)
    return seats.values("game")


def note_presence(*, game: GameSnapshot, player_id: UUID) -> None:
    if keeps_strangers_waiting(game):
        Seat.objects.filter(game_id=game.id, player_id=player_id).update(seen_at=database_now())


def end_the_wait(*, game: GameSnapshot) -> None:
    """Unseat seekers who have gone, seat bots at `starts_at`, or start a full game whose host has gone."""

    def edit(change: Change) -> None:
        if not keeps_strangers_waiting(change.game):
            return
        expiries = _patience_by_seat(change)
        if change.game.opened_by_seek:
            for seat in sorted(expiries, reverse=True):
                if expiries[seat] <= change.now:
                    free_seat(change, seat)
            change.update(due_at=min((at for at in expiries.values() if at > change.now), default=None))
            if change.game.is_waiting and change.game.starts_at and change.game.starts_at <= change.now:
                _fill_with_bots(change)
        elif (expiry := expiries[change.game.host]) > change.now:
            change.update(due_at=expiry)
        else:
            deal_first_round(change, None)

    change_game(game, edit)


def _fill_with_bots(change: Change) -> None:
    game = change.game
    skills = {rating.player_id: rating.skill for rating in Rating.objects.filter(player__in=game.player_ids)}
    people = [skills.get(player_id, Skill()) for player_id in game.player_ids]
    for level in filler_levels(people, game.size - len(game.seats)):
        take_seat(change, level, matched=True)


def _patience_by_seat(change: Change) -> dict[int, datetime]:
    """By seat, when its person will count as gone, unless they give a sign of life."""
    asked_at = dict(Seat.objects.filter(game=change.game.id).values_list("colour", "seen_at"))
    leases = OpenStream.objects.filter(game=change.game.id).values_list("token__player")
    streamed_until = dict(leases.annotate(Max("expires_at")))
    expiries = {}
    for seat, sitter in change.game.people.items():
        seen_at = asked_at.get(sitter.colour, change.now)
        streamed_at = min(streamed_until.get(sitter.player_id, seen_at), change.now)
        expiries[seat] = max(seen_at, streamed_at) + patience_at(change.game)
    return expiries


@transaction.atomic
def rematch(*, game: GameSnapshot, player_id: UUID) -> GameSnapshot:
    player = lock_player(player_id)
    old = locked_game(game.id)
    colour = old.seats[require_seat(old, player_id)].colour
    if not old.has_ended or old.state is None:
        raise Refusal("wrong_phase", _("A rematch follows a game that was played and has ended."))

    offered = old.rematch_id and locked_game(old.rematch_id)
    if offered and not offered.was_called_off:
        is_new = offered.seat_of(player_id) is None and not was_removed(offered, player_id)
        if is_new and not has_room_for(offered, player_id):
            raise Refusal("game_full", _("There is no seat left at the rematch."))
        own_colour = colour if colour in free_colours(offered) else None
        return change_game(offered, lambda change: sit_down(change, player, own_colour, invited=True))
    return _offer_rematch(old, player, colour)


def _offer_rematch(old: GameSnapshot, player: Player, colour: str) -> GameSnapshot:
    bots = [sitter for sitter in old.seats if sitter.bot]
    new = open_game(
        player_id=player.id,
        options=GameOptions(
            size=old.size,
            auto_start=True,
            turn_seconds=old.turn_seconds,
            bot_pause_ms=old.bot_pause_ms,
            hints=old.hints,
            auto_last_card=old.auto_last_card,
            by_invitation=True,
        ),
        colour=colour,
        bots=[bot.bot for bot in bots],
        bot_colours=[bot.colour for bot in bots],
        invite=opponents_among(player.id, old.player_ids),
    )

    def edit(change: Change) -> None:
        change.update(rematch_id=new.id)
        change.emit("rematch_offered", game=str(new.id))

    change_game(old, edit)
    return new
