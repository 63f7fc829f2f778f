"""Online games between a club's members, played through the services."""

from django.apps import apps

from games.models.play.moves import By
from games.queries.play.snapshots import load_snapshot
from games.rules.bets import BetRequest
from games.services.accounts.credentials import create_guest
from games.services.clubs.claims import claim_member, make_claim_code
from games.services.play.endings import leave_game
from games.services.play.joining import GameOptions, join_game, open_game
from games.services.play.moves import play
from games.services.play.saving import change_game

ADDRESS = "192.0.2.1"
MOVES_OF_THREE = 81


def go_online(member, name="Pseudo"):
    """A new guest who has claimed the member: their `token` and `player`."""
    guest = create_guest(name=name, address=ADDRESS)
    claim_member(player_id=guest.player.pk, code=make_claim_code(member=member), address=ADDRESS)
    member.refresh_from_db()
    return guest


def start_league_game(league, members):
    host, *others = (go_online(member).player.pk for member in members)
    options = GameOptions(size=len(members), auto_start=True, turn_seconds=60, league_id=league.pk)
    game = open_game(player_id=host, options=options)
    for player_id in others:
        game = join_game(game=game, player_id=player_id, invited=True)
    return game


def play_moves(game, count, by=lambda seat: By.PLAYER):
    def one_move(change):
        state = change.game.state
        seat = state.seat_to_move
        bets = state.round.legal_bets(seat)
        play(change, seat, BetRequest.of(bets[-3]) if bets else state.round.hand(seat)[0], by(seat))

    game = load_snapshot(game.id)
    for _ in range(count):
        game = change_game(game, one_move)
    return game


def play_league_game(league, members, leavers=()):
    """To its end. The seats of `leavers` leave before the first bet."""
    game = start_league_game(league, members)
    for seat in leavers:
        game = leave_game(game=game, player_id=members[seat].player_id)
    return play_moves(game, MOVES_OF_THREE, by=lambda seat: By.BOT if seat in leavers else By.PLAYER)


def everything_stored():
    models = apps.get_app_config("games").get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}
