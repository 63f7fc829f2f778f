"""Which notices are made and tried, and when. Nothing here sends."""

from datetime import timedelta
from uuid import UUID

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Delivery, Game, Notice, OpenStream, Token
from games.models.clock import database_now
from games.queries.accounts.callers import caller_with_token
from games.queries.notices.due import notices_are_in_use
from games.queries.notices.messages import browser_message
from games.queries.play.shown_names import neutral_name
from games.queries.play.snapshots import load_snapshot
from games.services.notices import deliveries
from games.services.notices.making import make_due_notices
from games.services.play import streams
from games.services.play.invitations import send_invitation
from games.services.play.saving import change_game
from games.services.play.seats import close_invitation
from tests.support.api import OnlineGame, guest, ok
from tests.support.receivers import Browser

HOUR = 3600


@pytest.fixture(autouse=True)
def wait(db, settings, monkeypatch):
    """Stops the clock, and gives a function that moves it on and looks for notices."""
    settings.KILLBIQUE_WEBHOOK_URL = "https://relay.invalid/"
    now = [database_now()]
    monkeypatch.setattr("games.models.clock.timezone.now", lambda: now[0])

    def wait(seconds):
        now[0] += timedelta(seconds=seconds)
        make_due_notices()
        return [
            (notice.kind, str(notice.player_id), notice.turn)
            for notice in Notice.objects.order_by("created_at")
        ]

    return wait


def claim():
    return deliveries.claim_parcels(limit=10).parcels


def look(person, game_id, seconds):
    token = Token.objects.get(player=person.id)
    OpenStream.objects.create(
        token=token, game_id=game_id, expires_at=database_now() + timedelta(seconds=seconds)
    )


def stream_of(person, game, **options):
    caller = caller_with_token(person.token)
    return streams.open_stream(game=load_snapshot(game.id), caller=caller, after=None, **options).lease_id


def test_a_turn_is_told_once_after_five_seconds(wait):
    game = OnlineGame().start()
    assert wait(4.9) == []
    assert wait(0.1) == [("your_turn", game.host.id, 1)]
    ok(game.people[1].send("PATCH", "me/", {"name": "Renamed"}))
    assert (len(wait(HOUR)), Delivery.objects.count()) == (1, 1)
    game.play(1)
    assert wait(5)[1:] == [("your_turn", game.people[1].id, 2)]


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_a_browser_is_told_a_neutral_name_wherever_strangers_may_meet(wait, visibility):
    me, other = guest("Ana"), guest("Tom 06 12 34 56 78")
    OnlineGame([me, other], bots=["easy"], visibility=visibility).start()
    wait(5)
    OnlineGame([other], size=3, invite=[me.id])
    wait(1)
    told = {
        notice.kind: browser_message(notice, load_snapshot(notice.game_id), "en")["body"]
        for notice in Notice.objects.filter(player=me.id)
    }
    neutral = neutral_name(UUID(other.id))
    at_the_table = neutral if visibility == "public" else "Tom 06 12 34 56 78"
    assert told == {
        "your_turn": f"Your game with {at_the_table} is waiting for you.",
        "invited": f"You are invited to play with {neutral}.",
    }


def test_nobody_is_told_while_looking_at_that_game(wait):
    game = OnlineGame().start()
    look(game.host, game.id, 20)
    look(game.host, None, 60)
    look(game.people[1], game.id, 60)
    assert wait(19) == []
    assert wait(1) == [("your_turn", game.host.id, 1)]


def test_neither_a_bot_nor_someone_who_left_is_told(wait):
    OnlineGame(2, bots=["easy"]).start(first_seat=1)
    left = OnlineGame().start()
    left.host.post(left.path + "leave/")
    assert wait(60) == []


def test_a_long_clock_warns_with_a_quarter_left(wait):
    slow = OnlineGame(turn_seconds=HOUR).start()
    OnlineGame(turn_seconds=HOUR - 1).start()
    assert len(wait(0.75 * HOUR - 1)) == 2
    assert wait(1)[2:] == [("deadline_near", slow.host.id, 1)]
    assert len(wait(60)) == 3


def test_the_end_is_told_to_those_who_missed_it(wait):
    game = OnlineGame().start()
    look(game.host, game.id, 10)
    game.play()
    assert sorted(wait(60)) == sorted(("game_finished", person.id, 0) for person in game.people[1:])
    assert [parcel.message["data"]["turn"] for parcel in claim()] == [None, None]
    wait(8 * 24 * HOUR)
    deliveries.clear_old_notices()
    assert wait(1) == []


def test_each_invitation_is_told_once_while_it_is_open(wait):
    game, friend = OnlineGame(1), UUID(guest().id)

    def change(edit):
        change_game(load_snapshot(game.id), lambda change: edit(change, friend))

    change(send_invitation)
    assert wait(1) == [("invited", str(friend), 0)]
    game.host.post(game.path + "bots/", {"level": "easy"})
    wait(1)
    assert [parcel.message["type"] for parcel in claim()] == ["invited"]
    game.host.post(game.path + "bots/", {"level": "easy"})
    wait(1)
    assert claim() == []

    change(close_invitation)
    change(send_invitation)
    wait(1)
    assert len(claim()) == 1
    change(close_invitation)
    wait(60)
    assert (claim(), Delivery.objects.get().state) == ([], "dropped")


def test_with_no_webhook_only_a_browser_is_told_and_with_neither_it_costs_one_query(wait, settings):
    settings.KILLBIQUE_WEBHOOK_URL = ""
    game = OnlineGame().start()
    ok(game.host.send("PUT", "me/device/", {"platform": "ios", "push_token": "abc"}))
    with CaptureQueriesContext(connection) as queries:
        assert not notices_are_in_use()
    assert (len(queries), wait(5)) == (1, [])

    ok(game.host.send("PUT", "me/device/", Browser("https://web.push.apple.com/a").device))
    assert (notices_are_in_use(), len(wait(1))) == (True, 1)
    settings.KILLBIQUE_PUSH_HOSTS = ["push.invalid"]
    assert (claim(), Delivery.objects.get().state) == ([], "dropped")


def test_tries_grow_further_apart_and_stop_after_a_day(wait):
    OnlineGame().start()
    wait(5)
    waits = []
    while parcels := claim():
        assert claim() == []
        deliveries.note_failure(parcel=parcels[0], error="HTTP 500")
        waits.append((Delivery.objects.get().next_try_at - database_now()).total_seconds())
        wait(waits[-1])
    assert waits[:4] == [5, 15, 45, 135]
    assert waits[:-2] == sorted(waits[:-2])
    assert (sum(waits), Delivery.objects.get().state) == (24 * HOUR, "failed")


def test_a_claim_that_is_never_settled_comes_due_again(wait):
    OnlineGame().start()
    wait(5)
    [first] = claim()
    wait(30)
    assert [parcel.message for parcel in claim()] == [first.message]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.play(1),
        lambda game: game.play(3),  # their turn again, but another
        lambda game: game.host.post(game.path + "leave/"),
    ],
)
def test_a_stale_notice_is_dropped(wait, change):
    game = OnlineGame().start()
    wait(5)
    change(game)
    assert (claim(), Delivery.objects.get().state) == ([], "dropped")


def test_a_stored_notice_waits_while_its_player_looks_and_comes_if_they_leave_without_moving(wait):
    game = OnlineGame().start()
    wait(5)
    look(game.host, game.id, 10)
    assert (claim(), Delivery.objects.get().state) == ([], "pending")
    wait(10)
    assert [(parcel.message["type"], parcel.delivery.tries) for parcel in claim()] == [("your_turn", 0)]


def test_the_end_is_told_to_someone_whose_stream_had_died_with_its_server(wait):
    game = OnlineGame().start()
    _dead, closed, renewed = (stream_of(person, game) for person in game.people)
    wait(1)
    game.play()
    wait(1)
    streams.close_streams(lease_ids=[closed])
    streams.renew_streams(lease_ids=[renewed])
    assert wait(27) == []
    assert wait(1) == [("game_finished", game.host.id, 0)]
    streams.close_streams(lease_ids=[renewed])
    assert len(wait(60)) == 1
    assert [parcel.message["type"] for parcel in claim()] == ["game_finished"]


def test_the_end_is_not_told_to_someone_who_came_back_to_see_it(wait):
    game = OnlineGame().start()
    stream_of(game.host, game)
    wait(1)
    game.play()
    wait(1)
    streams.close_streams(lease_ids=[stream_of(game.host, game)])
    assert {player for _kind, player, _turn in wait(60)} == {person.id for person in game.people[1:]}


def test_the_end_is_told_to_someone_whose_network_had_failed_and_not_to_one_who_hung_up(wait):
    game = OnlineGame().start()
    lost, *closed = (stream_of(person, game) for person in game.people)
    wait(1)
    game.play()
    wait(1)
    streams.close_streams(lease_ids=closed)
    streams.lose_streams(lease_ids=[lost])
    assert wait(0) == [("game_finished", game.host.id, 0)]


def end_for_its_age(lease):
    streams.await_resumes(lease_ids=[lease])
    streams.renew_streams(lease_ids=[lease])  # as the hub may, before the stream's last write
    streams.close_streams(lease_ids=[lease])


def test_a_turn_is_told_once_an_ended_stream_has_had_its_time_to_resume(wait):
    game = OnlineGame().start()
    end_for_its_age(stream_of(game.host, game))
    assert wait(24) == []
    assert wait(1) == [("your_turn", game.host.id, 1)]


def test_closing_a_resumed_stream_frees_the_notice_at_once(wait):
    game = OnlineGame().start()
    end_for_its_age(stream_of(game.host, game))
    resumed = stream_of(game.host, game)
    assert (wait(5), OpenStream.objects.count()) == ([], 1)
    streams.close_streams(lease_ids=[resumed])
    assert wait(0) == [("your_turn", game.host.id, 1)]


def test_a_stream_in_the_background_holds_nothing_back(wait):
    game = OnlineGame().start()
    stream_of(game.host, game, in_background=True)
    assert wait(5) == [("your_turn", game.host.id, 1)]


def test_a_client_that_resumes_for_ever_holds_a_turn_back_for_five_minutes(wait):
    game = OnlineGame(turn_seconds=HOUR).start()
    look(game.host, game.id, HOUR)
    assert wait(299) == []
    assert wait(1) == [("your_turn", game.host.id, 1)]
    assert len(claim()) == 1
    assert wait(0.75 * HOUR - 300)[1:] == [("deadline_near", game.host.id, 1)]


def test_the_end_is_told_to_whoever_never_resumed_the_stream_that_showed_it(wait):
    game = OnlineGame().start()
    leases = [stream_of(person, game) for person in game.people]
    wait(1)
    game.play()
    wait(1)
    streams.renew_streams(lease_ids=leases)
    for lease in leases:
        end_for_its_age(lease)
    stream_of(game.people[1], game)
    stream_of(game.people[2], game, in_background=True)
    assert sorted(wait(60)) == sorted(("game_finished", person.id, 0) for person in game.people[::2])


def test_a_push_hosts_wait_holds_for_every_notice_to_that_browser_and_no_other(wait, settings):
    settings.KILLBIQUE_WEBHOOK_URL = ""
    me, other = guest(), guest()
    for person in (me, other):
        ok(person.send("PUT", "me/device/", Browser(f"https://jmt17.google.com/fcm/send/{person.id}").device))
    for _game in range(2):
        OnlineGame([me], bots=["easy"] * 2).start()
    wait(5)
    [parcel] = deliveries.claim_parcels(limit=1).parcels
    deliveries.note_failure(parcel=parcel, error="HTTP 429", retry_after=timedelta(seconds=600))
    for person in (me, other):
        OnlineGame([person], bots=["easy"] * 2).start()
    wait(599)
    assert [str(parcel.delivery.notice.player_id) for parcel in claim()] == [other.id]
    wait(1)
    assert len(claim()) == 3


def test_a_busy_receiver_is_passed_over(wait):
    game = OnlineGame().start()
    ok(game.host.send("PUT", "me/device/", Browser("https://web.push.apple.com/a").device))
    wait(5)
    [parcel] = deliveries.claim_parcels(limit=2, busy_receivers=["web.push.apple.com"]).parcels
    assert parcel.delivery.channel == "webhook"


def test_a_turn_that_outlasts_the_records_is_not_told_again(wait):
    OnlineGame().start()
    wait(5)
    told = Notice.objects.get()
    wait(8 * 24 * HOUR)
    deliveries.clear_old_notices()
    wait(1)
    assert (Notice.objects.get(), Delivery.objects.get().state) == (told, "failed")


def test_notices_are_exported_and_erased(wait):
    game = OnlineGame().start()
    wait(5)
    assert [notice["game"] for notice in game.host.get("me/export/")["notices"]] == [game.id]
    ok(game.host.send("DELETE", "me/"))
    assert (wait(60), Game.objects.get().status) == ([], "playing")
