"""Opening the daily deal."""

import secrets
from datetime import date
from uuid import UUID

from django.db import transaction

from games.bots.daily import OPPONENTS, SIZE, first_seat, par_of
from games.models import DailyDeal, DailyTry, Player
from games.models.play.snapshot import GameSnapshot
from games.queries.play.daily import today
from games.queries.play.deck import current_heads
from games.queries.play.snapshots import load_snapshot
from games.services.accounts.locks import lock_player
from games.services.play.changes import Change
from games.services.play.endings import abandon_game
from games.services.play.joining import GameOptions, admit_to_one_more_game, create_game, join_game
from games.services.play.saving import change_game
from games.services.play.seats import deal_first_round, take_seat


@transaction.atomic
def open_daily(*, player_id: UUID) -> GameSnapshot:
    """The player's game for today. It is dealt the first time, and resumed if they had left it."""
    player, deal = lock_player(player_id), _deal_of(today())
    if begun := player.daily_tries.filter(deal=deal).first():
        return join_game(game=load_snapshot(begun.game_id), player_id=player_id)
    admit_to_one_more_game(player)
    game = create_game(GameOptions(size=SIZE, daily=deal.day), seed=deal.seed, heads=deal.heads)
    DailyTry.objects.create(player=player, deal=deal, game=game)

    def seat_and_deal(change: Change) -> None:
        take_seat(change, player)
        for level in OPPONENTS:
            take_seat(change, level.value)
        deal_first_round(change, first_seat(deal.seed))

    return change_game(load_snapshot(game.id), seat_and_deal)


def _deal_of(day: date) -> DailyDeal:
    if deal := DailyDeal.objects.filter(day=day).first():
        return deal
    seed, heads = secrets.token_hex(32), current_heads()
    made = {"seed": seed, "heads": list(heads), "par": par_of(seed, heads)}
    return DailyDeal.objects.get_or_create(day=day, defaults=made)[0]


def forget_daily_tries(*, player: Player, **_signal: object) -> None:
    """The day's counts stay, since they name nobody."""
    for game_id in player.daily_tries.filter(hearts=None).values_list("game", flat=True):
        abandon_game(game_id=game_id)
    player.daily_tries.all().delete()
