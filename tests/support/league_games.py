"""Online games between a club's members, played through the services."""

from django.apps import apps

from games.models.play.moves import By
from games.queries.play.snapshots import load_snapshot
from games.rules.bets import BetRequest
from games.services.accounts.credentials import create_guest
from games.services.clubs.claims import claim_member, make_claim_code
from games.services.play.endings import leave_table
from games.services.play.joining import TableOptions, join_table, open_table
from games.services.play.moves import play
from games.services.play.saving import change_table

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
    options = TableOptions(size=len(members), auto_start=True, turn_seconds=60, league_id=league.pk)
    table = open_table(player_id=host, options=options)
    for player_id in others:
        table = join_table(table=table, player_id=player_id, invited=True)
    return table


def play_moves(table, count, by=lambda seat: By.PLAYER):
    def one_move(change):
        state = change.table.state
        seat = state.seat_to_move
        bets = state.round.legal_bets(seat)
        play(change, seat, BetRequest.of(bets[-3]) if bets else state.round.hand(seat)[0], by(seat))

    table = load_snapshot(table.id)
    for _ in range(count):
        table = change_table(table, one_move)
    return table


def play_league_game(league, members, leavers=()):
    """To its end. The seats of `leavers` leave before the first bet."""
    table = start_league_game(league, members)
    for seat in leavers:
        table = leave_table(table=table, player_id=members[seat].player_id)
    return play_moves(table, MOVES_OF_THREE, by=lambda seat: By.BOT if seat in leavers else By.PLAYER)


def everything_stored():
    models = apps.get_app_config("games").get_models(include_auto_created=True)
    return {model: list(model.objects.order_by("pk").values()) for model in models}
