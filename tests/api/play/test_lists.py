from games.models import Game, League, Seat
from tests.support.api import OnlineGame, guest, refusal
from tests.support.clubs import make_league


def listed(person, query):
    return {game["id"] for game in person.get(f"games/?{query}")["results"]}


def test_it_is_not_my_turn_in_a_game_that_i_have_left():
    game = OnlineGame().start()
    game.host.post(game.path + "leave/")
    view = game.view()
    assert (view["turn"]["seat"], view["seats"][0]["has_left"]) == (0, True)
    assert listed(game.host, "my_turn=true") == set()
    game.host.post(game.path + "join/")
    assert listed(game.host, "my_turn=true") == {game.id}


def test_several_statuses_may_be_repeated_or_joined_by_commas():
    me = guest()
    waiting, playing, left = (
        OnlineGame([me]),
        *(OnlineGame([me], bots=["easy"] * 2).start() for _ in range(2)),
    )
    me.post(left.path + "leave/")
    for query in ("status=waiting&status=playing", "status=waiting,playing"):
        assert listed(me, query) == {waiting.id, playing.id}
    assert refusal(me.send("GET", "games/?status=late&status=playing")) == (400, "invalid_request")


def test_open_tables_are_those_where_i_can_sit_or_see_someone_play():
    me, (league, members) = guest(), make_league()
    with_room, in_league, _own = (OnlineGame([host], visibility="public") for host in (guest(), guest(), me))
    _full, live, paused = (OnlineGame(1, bots=["easy"] * 2, visibility="public") for _ in range(3))
    live.start(), paused.start(), OnlineGame(1)
    Seat.objects.filter(player=paused.host.id).update(away=True)
    Game.objects.filter(id=in_league.id).update(league=league)
    assert listed(me, "open=true") == {with_room.id, live.id}

    league.club.members.filter(id=members[0].id).update(player=me.id)
    assert listed(me, "open=true&status=waiting") == {with_room.id, in_league.id}
    League.objects.update(is_closed=True)
    assert listed(me, "open=true&status=waiting") == {with_room.id}


def test_a_list_is_compressed_and_is_a_304_until_it_changes():
    game = OnlineGame(1)
    packed, plain = (
        game.host.send("GET", "games/", headers={"Accept-Encoding": way}) for way in ("gzip", "identity")
    )
    assert [answer.headers.get("Content-Encoding") for answer in (packed, plain)] == ["gzip", None]
    assert (packed.json(), packed.headers["ETag"]) == (plain.json(), plain.headers["ETag"])
    known = {"If-None-Match": packed.headers["ETag"]}
    assert game.host.send("GET", "games/", headers=known).status_code == 304
    game.host.post(game.path + "bots/", {"level": "easy"})
    assert game.host.send("GET", "games/", headers=known).status_code == 200
