from games.models import IdempotencyKey, OpenStream, Player, RateCounter
from games.services.housekeeping import keep_house
from tests.support.api import OnlineGame, account, guest, refusal


def test_a_table_is_abandoned_after_7_idle_days_and_a_game_after_30(time):
    waiting, idle, active = OnlineGame(1), OnlineGame().start(), OnlineGame().start()

    def statuses_after(**span):
        time.skip(**span)
        keep_house()
        return [game.view()["status"] for game in (waiting, idle, active)]

    assert statuses_after(days=7) == ["waiting", "playing", "playing"]
    assert statuses_after(seconds=1) == ["abandoned", "playing", "playing"]
    active.play(1)
    assert statuses_after(days=23) == ["abandoned", "abandoned", "playing"]


def test_only_a_guest_who_never_sat_is_removed_after_30_days(time):
    _idle, registered, game = guest(), account(), OnlineGame(1)
    game.host.post(game.path + "leave/")
    time.skip(days=29)
    keep_house()
    assert Player.objects.count() == 3
    time.skip(days=2)
    keep_house()
    assert {str(player.id) for player in Player.objects.all()} == {registered.id, game.host.id}


def test_keys_counters_and_dead_leases_are_cleared_once_expired(time):
    game = OnlineGame(1)
    game.host.post(game.path + "join/", key="k")
    game.host.send("GET", game.path + "stream/")
    for hours, expected in [(0, [1, 3, 1]), (25, [0, 0, 0])]:  # counted: new players, new games and writes
        time.skip(hours=hours)
        keep_house()
        assert [model.objects.count() for model in (IdempotencyKey, RateCounter, OpenStream)] == expected


def test_a_ticket_lasts_12_hours(time):
    game = OnlineGame(1)
    route = f"{game.path}stream/?ticket={game.host.post(game.path + 'stream-ticket/')['ticket']}"
    time.skip(hours=11, minutes=59)
    assert guest().send("GET", route).status_code == 200
    time.skip(minutes=1)
    assert refusal(guest().send("GET", route)) == (401, "not_authenticated")
