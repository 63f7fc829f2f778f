import pytest
from django.db import OperationalError
from django.db.migrations.recorder import MigrationRecorder

from tests.support.api import Caller, OnlineGame, guest, refusal

JSON = {"Content-Type": "application/json"}


def test_a_route_answers_the_same_without_its_final_slash():
    game = OnlineGame(1)
    assert game.host.get(game.path.rstrip("/")) == game.view()
    assert game.host.send("POST", "games", {"size": 3}).status_code == 201


def test_rules_need_no_token():
    rules = Caller().get("rules/")
    assert (len(rules["heads"]), sum(rules["heads"]), len(rules["bets"])) == (50, 84, 62)
    assert rules["colours"] == ["white", "blue", "yellow", "black", "red", "green"]


def test_a_stale_token_does_not_stop_a_new_sign_in():
    assert Caller(token="stale").send("POST", "auth/guest/", {"name": "Léa"}).status_code == 201


def test_accept_never_causes_a_406():
    assert guest().get("me/", headers={"Accept": "text/event-stream"})["guest"]


def test_a_list_pages_through_every_game_once_newest_first():
    me = guest()
    ids = [me.post("games/", {"size": 3, "visibility": kind})["id"] for kind in ["public", "private"] * 3]
    found, route = [], "games/?limit=4"
    while route:
        page = me.get(route)
        found, route = [*found, [game["id"] for game in page["results"]]], page["next"]
    assert found == [ids[:1:-1], ids[1::-1]]


def test_a_page_holds_50_by_default_and_100_at_most():
    game = OnlineGame().start()
    game.play()
    assert len(game.host.get(game.path + "events/")["results"]) == 50
    assert len(game.host.get(game.path + "events/?limit=5000")["results"]) == 100


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("limit=0", "limit"),
        ("limit=many", "limit"),
        ("cursor=%00", "cursor"),
        ("cursor=WyJhIl0", "cursor"),
        ("status=over", "status"),
        ("mine=perhaps", "mine"),
        ("mien=true", "mien"),
    ],
)
def test_a_bad_query_names_its_parameter(query, field):
    answer = guest().send("GET", f"games/?{query}")
    assert refusal(answer) == (400, "invalid_request")
    assert [error["field"] for error in answer.json()["errors"]] == [field]


def test_an_unchanged_view_is_304_and_a_changed_one_is_sent():
    game = OnlineGame().start()
    etag = game.host.send("GET", game.path).headers["ETag"]
    for sent in (etag, f"W/{etag}", f'"other", {etag}'):
        unchanged = game.host.send("GET", game.path, headers={"If-None-Match": sent})
        assert (unchanged.status_code, unchanged.content, unchanged.headers["ETag"]) == (304, b"", etag)
    assert game.people[1].send("GET", game.path, headers={"If-None-Match": etag}).status_code == 200
    assert guest().send("GET", game.path, headers={"If-None-Match": etag}).status_code == 404
    game.play(1)
    assert game.host.send("GET", game.path, headers={"If-None-Match": etag}).status_code == 200


def test_a_rename_changes_the_etag_of_an_ended_game():
    game = OnlineGame().start()
    for person in game.people:
        person.post(game.path + "leave/")
    etag = game.host.send("GET", game.path).headers["ETag"]
    game.people[1].send("PATCH", "me/", {"name": "Renamed"})
    assert (
        game.host.get(game.path, headers={"If-None-Match": etag})["seats"][1]["player"]["name"] == "Renamed"
    )


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b'{"name": NaN}',
        b'{"name": "\xff"}',
        b"[" * 30000,
        b'{"name": 1' + b"0" * 5000 + b"}",
    ],
    ids=["cut short", "list", "null", "NaN", "not UTF-8", "bottomless", "5000 digits"],
)
def test_a_body_that_is_no_json_object_is_400(body):
    assert refusal(Caller().send("POST", "auth/guest/", content=body, headers=JSON)) == (
        400,
        "invalid_request",
    )


@pytest.mark.parametrize(("levels", "field"), [(20, "name"), (21, "")])
def test_json_nests_20_levels_at_most(levels, field):
    body = b'{"name": ' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"
    assert (
        Caller().send("POST", "auth/guest/", content=body, headers=JSON).json()["errors"][0]["field"] == field
    )


def test_a_crash_is_a_problem_that_tells_the_client_nothing(monkeypatch, caplog):
    monkeypatch.setattr("games.api.reference.current_heads", lambda: {}["secret"])
    for language, detail in {"en": "The server failed", "fr": "Le serveur a échoué"}.items():
        answer = Caller().send("GET", "rules/", headers={"Accept-Language": language})
        assert refusal(answer) == (500, "server_error")
        assert answer.json()["detail"].startswith(detail)
        assert "secret" not in answer.text
    assert "KeyError: 'secret'" in caplog.text


def test_a_database_that_is_away_is_503(monkeypatch):
    def away():
        raise OperationalError("connection refused")

    monkeypatch.setattr("games.api.reference.current_heads", away)
    for language, detail in {"en": "The database", "fr": "La base de données"}.items():
        answer = Caller().send("GET", "rules/", headers={"Accept-Language": language})
        assert (refusal(answer), answer.headers["Retry-After"]) == ((503, "unavailable"), "1")
        assert answer.json()["detail"].startswith(detail)


def test_health_needs_every_migration(client):
    assert client.get("/healthz").status_code == 200
    MigrationRecorder.Migration.objects.filter(app="games").latest("id").delete()
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("faults", [{"bots": [0] * 15_000}, dict.fromkeys(map(str, range(5000)), 0)])
def test_thousands_of_faults_get_a_short_answer(faults):
    answer = guest().send("POST", "games/", {"size": 3, **faults})
    assert (refusal(answer), len(answer.content) < 5000) == ((400, "invalid_request"), True)
