"""Opening a game, and joining one."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.errors import Refusal, invalid
from games.models import Game, Player, Seat, prepared
from games.models.play import statements
from games.models.play.snapshot import GameSnapshot
from games.queries.play.deck import current_heads
from games.queries.play.snapshots import load_snapshot, no_such_game, visible
from games.queries.play.social import is_barred, is_kept_from, is_kept_from_rematch, was_removed
from games.rules.deal import commitment
from games.services.accounts.locks import lock_player
from games.services.clubs.admission import league_for_play
from games.services.common.codes import plain_code, random_code
from games.services.common.limits import code_attempt, count_new_game
from games.services.play.blocks import close_unwanted_invitations
from games.services.play.changes import Change
from games.services.play.invitations import check_guests, send_invitation
from games.services.play.refusals import GameFull
from games.services.play.saving import change_game
from games.services.play.seats import come_back, no_free_seat, take_seat
from games.services.play.turns import play_last_cards

DEFAULT_BOT_PAUSE_MS = 700
DEFAULT_TURN_SECONDS = 60
MIN_LEAGUE_TURN_SECONDS = 30

_CODE_LENGTH = 8


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    size: int
    visibility: str = Game.Visibility.PRIVATE.value
    auto_start: bool = False
    turn_seconds: int | None = None
    bot_pause_ms: int = DEFAULT_BOT_PAUSE_MS
    opened_by_seek: bool = False
    league_id: UUID | None = None
    hints: bool = False
    auto_last_card: bool = False
    by_invitation: bool = False
    sheet_id: UUID | None = None
    starts_at: datetime | None = None
    daily: date | None = None


def default_turn_seconds(*, visibility: str, league_id: UUID | None) -> int | None:
    return DEFAULT_TURN_SECONDS if league_id or visibility == Game.Visibility.PUBLIC else None


@transaction.atomic
def open_game(
    *,
    player_id: UUID,
    options: GameOptions,
    colour: str | None = None,
    bots: Sequence[str] = (),
    bot_colours: Sequence[str] = (),
    invite: Collection[UUID] = (),
) -> GameSnapshot:
    player = lock_player(player_id)
    _check_options(options, bots)
    if options.visibility == Game.Visibility.PUBLIC:
        refuse_if_barred(player)
    if options.league_id:
        league_for_play(league_id=options.league_id, player_id=player_id)
    admit_to_one_more_game(player)
    count_new_game(player_id=player_id)

    def edit(change: Change) -> None:
        take_seat(change, player, colour, matched=options.opened_by_seek)
        for index, level in enumerate(bots):
            take_seat(change, level, bot_colours[index] if bot_colours else None)
        if invite:
            check_guests(change.game, player_id, invite, field="invite")
        for guest_id in set(invite):
            send_invitation(change, guest_id)

    return change_game(load_snapshot(create_game(options).id), edit)


@transaction.atomic
def join_game(
    *, game: GameSnapshot, player_id: UUID, colour: str | None = None, invited: bool = False
) -> GameSnapshot:
    """Seat the player, or bring back one who is already seated. `invited`: they hold the game's code."""
    player = lock_player(player_id)

    def edit(change: Change) -> None:
        try:
            sit_down(change, player, colour, invited=invited)
        except Refusal as refusal:
            if invited and refusal.code == "not_found":
                raise _no_such_code() from None
            if invited and refusal.code == "game_full":
                raise GameFull(change.game, refusal.detail) from None
            raise

    return change_game(load_snapshot(game.id), edit)


def sit_down(
    change: Change, player: Player, colour: str | None, *, invited: bool, matched: bool = False
) -> None:
    """Seat a player, who must be locked."""
    seat = change.game.seat_of(player.id)
    if seat is not None:
        if change.game.in_play and change.game.seats[seat].has_left:
            admit_to_one_more_game(player)
        if change.game.seats[seat].away:
            come_back(change, seat)
            play_last_cards(change)
        return
    if not invited:
        visible(change.game, player.id)
    is_public = change.game.visibility == Game.Visibility.PUBLIC
    if was_removed(change.game, player.id):
        raise no_such_game()
    if change.game.is_waiting and is_kept_from_rematch(change.game, player.id):
        raise no_free_seat(change.game)
    if is_public:
        refuse_if_barred(player)
    take_seat(change, player, colour, matched=matched)
    if change.game.league_id:
        league_for_play(league_id=change.game.league_id, player_id=player.id)
    admit_to_one_more_game(player)
    # Check blocks last, so that a block changes no answer that would have been a refusal anyway.
    if is_public and is_kept_from(change.game, player.id):
        raise no_such_game()
    close_unwanted_invitations(change)


def refuse_if_barred(player: Player) -> None:
    if is_barred(player.id):
        raise Refusal(
            "barred", _("You can no longer sit at public tables. Private ones are still open to you.")
        )


def game_with_code(*, code: str, address: str) -> GameSnapshot:
    """The game with this invite code. Call it outside a transaction, since it counts wrong codes."""
    attempt = code_attempt(address=address)
    if not (rows := prepared.run(statements.GAME_WITH_CODE, {"code": plain_code(code)})):
        raise _no_such_code()
    attempt.forgive()
    return load_snapshot(rows[0][0])


def _no_such_code() -> Refusal:
    return Refusal("not_found", _("No table has this code."))


def _check_options(options: GameOptions, bots: Sequence[str]) -> None:
    if len(bots) >= options.size:
        detail = _("A table of %(size)d has room for %(room)d bots.")
        raise invalid("bots", detail % {"size": options.size, "room": options.size - 1})
    if options.visibility == Game.Visibility.PUBLIC and options.turn_seconds is None:
        raise invalid("turn_seconds", _("A public table needs a clock."))
    if options.hints and (options.league_id or options.visibility == Game.Visibility.PUBLIC):
        raise invalid("hints", _("Hints are for private tables, outside any league."))
    if options.league_id and bots:
        raise invalid("bots", _("A league game has no bots."))
    if options.league_id and (options.turn_seconds or 0) < MIN_LEAGUE_TURN_SECONDS:
        detail = _("A league game needs a clock of %(least)d seconds or more.")
        raise invalid("turn_seconds", detail % {"least": MIN_LEAGUE_TURN_SECONDS})


def create_game(options: GameOptions, *, seed: str = "", heads: Sequence[int] = ()) -> Game:
    seed, heads = seed or secrets.token_hex(32), heads or current_heads()
    fields = {**vars(options), "heads": list(heads), "seed": seed, "commitment": commitment(seed)}
    while True:
        code = random_code(_CODE_LENGTH)
        try:
            with transaction.atomic():
                return Game.objects.create(code=code, **fields)
        except IntegrityError:
            if not Game.objects.filter(code=code).exists():
                raise


def admit_to_one_more_game(player: Player) -> None:
    """Refuse a player who is at the limit of unfinished games. The player must be locked."""
    limit = settings.KILLBIQUE_MAX_UNFINISHED_GAMES
    held = Seat.objects.filter(player=player, has_left=False, game__status__in=Game.UNFINISHED)
    if settings.KILLBIQUE_RATE_LIMITS and held.count() >= limit:
        detail = _("You are already in %(limit)d unfinished games. Finish or leave one first.")
        raise Refusal("too_many_games", detail % {"limit": limit})
    if not player.has_sat:
        player.has_sat = True
        player.save(update_fields=["has_sat"])
