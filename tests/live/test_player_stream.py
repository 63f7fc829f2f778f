import httpx
import pytest

from games.models import User
from tests.support.api import Caller, OnlineGame, account, guest, ok, refusal
from tests.support.clubs import make_league
from tests.support.social import played
from tests.support.streams import Stream


def next_news(stream):
    return next(message for message in stream if message.name != "ping")


def game_when(stream, condition):
    return next(message.data for message in stream if message.name == "game" and condition(message.data))


def leave(game, person):
    ok(person.send("POST", game.path + "leave/"))


@pytest.fixture(params=["server", "twin"])
def listened(request):
    """The server that takes the changes, or another on its database."""
    return request.getfixturevalue(request.param)


def test_it_opens_with_a_ping_and_each_unfinished_game_as_the_list_shows_it(server):
    me = guest(server=server)
    ended = OnlineGame([me])
    leave(ended, me)
    OnlineGame(1, server, visibility="public")
    OnlineGame([me])
    OnlineGame([me, guest("B", server), guest("C", server)]).start()
    with Stream(me, "me/") as stream:
        assert next(stream).name == "ping"
        views = [next_news(stream).data for _game in range(2)]
    listed = me.get("games/?mine=true")["results"]
    assert sorted(views, key=lambda view: view["created_at"], reverse=True) == listed


@pytest.mark.parametrize("games", [0, 2])
def test_a_ping_says_when_every_game_has_been_sent(server, games):
    me = guest(server=server)
    ids = {OnlineGame([me]).id for _game in range(games)}
    with Stream(me, "me/") as stream:
        assert next(message.name for message in stream if message.data.get("caught_up")) == "ping"
    assert {message.data["id"] for message in stream.seen if message.name == "game"} == ids


def test_it_follows_a_game_from_a_seat_taken_to_the_end(server, listened):
    me = guest(server=server)
    with Stream(me.on(listened), "me/") as stream:
        game = OnlineGame([guest("B", server), me, guest("C", server)])
        assert game_when(stream, lambda view: len(view["seats"]) == 3)["you"]["seat"] == 1
        game.start().play(1)
        assert game_when(stream, lambda view: view["turn"] and view["turn"]["seat"] == 1)["you"]["legal_bets"]
        game.play()
        game_when(stream, lambda view: view["status"] == "finished")
        versions = [message.data["version"] for message in stream.seen if message.name == "game"]
        assert versions == sorted(set(versions))

        game.host.post(game.path + "rematch/")  # changes the ended game, which is no longer followed
        another = OnlineGame([me])
        game_when(stream, lambda view: view["id"] == another.id)
    assert len([m for m in stream.seen if m.data.get("status") == "finished"]) == 1
    assert "gone" not in {message.name for message in stream.seen}


def test_a_seat_that_is_lost_is_gone(server, listened):
    game = OnlineGame(3, server)
    with Stream(game.people[1].on(listened), "me/") as stream:
        next_news(stream)
        ok(game.host.send("DELETE", game.path + "seats/1/"))
        assert next_news(stream) == ("gone", None, {"id": game.id})


def test_an_invitation_shows_until_its_table_starts_without_the_guest(server, listened):
    first = OnlineGame(3, server).start()
    for person in first.people:
        leave(first, person)
    friend = first.people[1].on(listened)
    with Stream(friend, "me/") as stream:
        game = OnlineGame([first.host], bots=["easy", "easy"], size=4, invite=[friend.id])
        view = next_news(stream).data
        assert (view["id"], view["you"], view["code"]) == (game.id, None, None)
        with Stream(friend, "me/") as later:
            assert next_news(later).data["id"] == game.id
        game.start()
        assert next(message.data for message in stream if message.name == "gone") == {"id": game.id}


def test_a_ticket_opens_this_stream_alone_and_ends_with_its_token(server):
    game = OnlineGame(1, server)
    me, anyone = game.host, Caller(server)
    own, of_the_game = (me.post(path + "stream-ticket/")["ticket"] for path in ("me/", game.path))
    for path, ticket in (("me/", of_the_game), (game.path, own), ("me/", "")):
        assert refusal(anyone.send("GET", f"{path}stream/?ticket={ticket}")) == (401, "not_authenticated")
    with Stream(anyone, "me/", ticket=own) as stream:
        assert next_news(stream).data["id"] == game.id
        me.post("auth/logout/")
        assert stream.rest() == []
    assert anyone.send("GET", f"me/stream/?ticket={own}").status_code == 401


def test_a_game_that_went_back_closes_the_stream(server):
    game = OnlineGame(2, server)
    with Stream(game.host, "me/") as stream:
        next_news(stream)
        server.sql("UPDATE games_game SET version = version - 1 WHERE id = %s", [game.id])
        server.sql("SELECT pg_notify('killbique', %s)", [game.id])
        assert stream.rest() == []


def test_it_counts_among_a_players_streams(db, settings):
    settings.KILLBIQUE_MAX_STREAMS = 1
    me = guest()
    assert me.send("GET", "me/stream/").status_code == 200
    assert refusal(me.send("GET", "me/stream/")) == (429, "rate_limited")


def test_a_page_of_another_origin_may_put_a_device(server):
    answer = httpx.options(
        f"{server.url}/api/v1/me/device/", headers={"Access-Control-Request-Method": "PUT"}
    )
    assert "PUT" in answer.headers["Access-Control-Allow-Methods"]


def test_a_leagues_invitation_goes_when_its_guest_leaves_the_club(
    start_server, orm_database_url, transactional_db
):
    server, (league, members) = start_server(orm_database_url), make_league()
    host, member, organiser = guest(server=server), guest(server=server), account("odile", server=server)
    league.club.organisers.add(User.objects.get(username="odile"))
    for row, person in zip(members, (host, member), strict=False):
        league.club.members.filter(id=row.id).update(player=person.id)
    played(host, member, organiser)
    game = OnlineGame([host], league=str(league.pk), invite=[member.id, organiser.id])
    with Stream(member, "me/") as members_stream, Stream(organiser, "me/") as organisers_stream:
        assert [next_news(each).data["id"] for each in (members_stream, organisers_stream)] == [game.id] * 2
        league.club.members.filter(id=members[1].id).update(player=members[1].player_id)
        ok(host.send("PATCH", "me/", {"name": "Renamed"}))
        assert [next_news(each).name for each in (members_stream, organisers_stream)] == ["gone", "game"]
