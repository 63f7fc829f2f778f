import httpx
import pytest

from games.models import User
from tests.support.api import Caller, Table, account, guest, ok, refusal
from tests.support.clubs import make_league
from tests.support.company import played
from tests.support.streams import Stream


def next_news(stream):
    return next(message for message in stream if message.name != "ping")


def game_when(stream, condition):
    return next(message.data for message in stream if message.name == "game" and condition(message.data))


def leave(table, person):
    ok(person.send("POST", table.path + "leave/"))


@pytest.fixture(params=["server", "twin"])
def listened(request):
    """The server that takes the changes, or another on its database."""
    return request.getfixturevalue(request.param)


def test_it_opens_with_a_ping_and_each_unfinished_game_as_the_list_shows_it(server):
    me = guest(server=server)
    ended = Table([me])
    leave(ended, me)
    Table(1, server, visibility="public")
    Table([me])
    Table([me, guest("B", server), guest("C", server)]).start()
    with Stream(me, "me/") as stream:
        assert next(stream).name == "ping"
        views = [next_news(stream).data for _game in range(2)]
    listed = me.get("games/?mine=true")["results"]
    assert sorted(views, key=lambda view: view["created_at"], reverse=True) == listed


@pytest.mark.parametrize("games", [0, 2])
def test_a_ping_says_when_every_game_has_been_sent(server, games):
    me = guest(server=server)
    ids = {Table([me]).id for _game in range(games)}
    with Stream(me, "me/") as stream:
        assert next(message.name for message in stream if message.data.get("caught_up")) == "ping"
    assert {message.data["id"] for message in stream.seen if message.name == "game"} == ids


def test_it_follows_a_game_from_a_seat_taken_to_the_end(server, listened):
    me = guest(server=server)
    with Stream(me.on(listened), "me/") as stream:
        table = Table([guest("B", server), me, guest("C", server)])
        assert game_when(stream, lambda view: len(view["seats"]) == 3)["you"]["seat"] == 1
        table.start().play(1)
        assert game_when(stream, lambda view: view["turn"] and view["turn"]["seat"] == 1)["you"]["legal_bets"]
        table.play()
        game_when(stream, lambda view: view["status"] == "finished")
        versions = [message.data["version"] for message in stream.seen if message.name == "game"]
        assert versions == sorted(set(versions))

        table.host.post(table.path + "rematch/")  # changes the ended game, which is no longer followed
        another = Table([me])
        game_when(stream, lambda view: view["id"] == another.id)
    assert len([m for m in stream.seen if m.data.get("status") == "finished"]) == 1
    assert "gone" not in {message.name for message in stream.seen}


def test_a_seat_that_is_lost_is_gone(server, listened):
    table = Table(3, server)
    with Stream(table.people[1].on(listened), "me/") as stream:
        next_news(stream)
        ok(table.host.send("DELETE", table.path + "seats/1/"))
        assert next_news(stream) == ("gone", None, {"id": table.id})


def test_an_invitation_shows_until_its_table_starts_without_the_guest(server, listened):
    first = Table(3, server).start()
    for person in first.people:
        leave(first, person)
    friend = first.people[1].on(listened)
    with Stream(friend, "me/") as stream:
        table = Table([first.host], bots=["easy", "easy"], size=4, invite=[friend.id])
        view = next_news(stream).data
        assert (view["id"], view["you"], view["code"]) == (table.id, None, None)
        with Stream(friend, "me/") as later:
            assert next_news(later).data["id"] == table.id
        table.start()
        assert next(message.data for message in stream if message.name == "gone") == {"id": table.id}


def test_a_ticket_opens_this_stream_alone_and_ends_with_its_token(server):
    table = Table(1, server)
    me, anyone = table.host, Caller(server)
    own, of_the_game = (me.post(path + "stream-ticket/")["ticket"] for path in ("me/", table.path))
    for path, ticket in (("me/", of_the_game), (table.path, own), ("me/", "")):
        assert refusal(anyone.send("GET", f"{path}stream/?ticket={ticket}")) == (401, "not_authenticated")
    with Stream(anyone, "me/", ticket=own) as stream:
        assert next_news(stream).data["id"] == table.id
        me.post("auth/logout/")
        assert stream.rest() == []
    assert anyone.send("GET", f"me/stream/?ticket={own}").status_code == 401


def test_a_game_that_went_back_closes_the_stream(server):
    table = Table(2, server)
    with Stream(table.host, "me/") as stream:
        next_news(stream)
        server.sql("UPDATE games_game SET version = version - 1 WHERE id = %s", [table.id])
        server.sql("SELECT pg_notify('killbique', %s)", [table.id])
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
    table = Table([host], league=str(league.pk), invite=[member.id, organiser.id])
    with Stream(member, "me/") as members_stream, Stream(organiser, "me/") as organisers_stream:
        assert [next_news(each).data["id"] for each in (members_stream, organisers_stream)] == [table.id] * 2
        league.club.members.filter(id=members[1].id).update(player=members[1].player_id)
        ok(host.send("PATCH", "me/", {"name": "Renamed"}))
        assert [next_news(each).name for each in (members_stream, organisers_stream)] == ["gone", "game"]
