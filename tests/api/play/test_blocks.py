from functools import partial
from importlib import import_module

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Block, Invitation, Removal
from tests.support.api import OnlineGame, at_once, guest, refusal
from tests.support.social import awaited_by, block, invitations_of, listed, played


@pytest.fixture(params=["the blocker first", "the blocked first"])
def apart(request):
    """Two people who have played, of whom one has then blocked the other."""
    one, other = guest(), guest()
    ended = played(one, other, guest())
    block(*((one, other) if request.param == "the blocker first" else (other, one)))
    return one, other, ended


def test_a_block_is_listed_for_its_maker_alone_until_it_is_lifted():
    ann, ben = guest("Ann"), guest("Ben")
    played(ann, ben)

    def known_to(person):
        return [person.get(route) for route in ("me/blocks/", "me/opponents/", "me/export/")]

    before = known_to(ann), known_to(ben)
    block(ann, ben), block(ann, ben)
    blocks, opponents, export = known_to(ann)
    assert [each["player"] for each in blocks["results"]] == [{"id": ben.id, "name": "Ben"}]
    assert (export["blocks"], opponents["results"]) == (blocks["results"], [])
    ben.send("DELETE", f"me/blocks/{ann.id}/")
    assert (known_to(ben), Block.objects.count()) == (before[1], 1)
    assert [ann.send("DELETE", f"me/blocks/{ben.id}/").status_code for _ in range(2)] == [204, 204]
    assert known_to(ann) == before[0]


def test_a_seek_never_seats_the_two_together(apart):
    one, other, _ended = apart
    first, second, third = (person.post("games/seek/", {"size": 3})["id"] for person in (one, other, guest()))
    assert first == third != second


def test_neither_sits_where_the_other_sits_in_public_and_it_looks_like_no_table(apart):
    one, other, _ended = apart
    game = OnlineGame([guest(), one], visibility="public")
    by_id = [other.send("POST", path + "join/").json() for path in (game.path, "games/nothing/")]
    by_code = [other.send("POST", "games/join/", {"code": code}).json() for code in (game.code, "A")]
    assert (by_id[0], by_code[0], by_id[0]["status"]) == (by_id[1], by_code[1], 404)
    assert listed(other, "open=true") == set()
    guest().post(game.path + "join/")
    assert refusal(other.send("POST", game.path + "join/")) == (409, "game_full")
    assert len(OnlineGame([one, other]).view()["seats"]) == 2  # a code given in private still works


def test_an_invitation_is_dropped_with_the_same_answer_and_statements(apart):
    one, other, ended = apart
    seen = []
    for invited in (other, ended.people[2]):
        game = OnlineGame([one])
        with CaptureQueriesContext(connection) as queries:
            views = [one.post(game.path + "invitations/", {"player": invited.id}) for _ in range(2)]
        seen.append(([view["version"] for view in views], len(queries), [e["type"] for e in game.events()]))
    assert seen[0] == seen[1]
    assert (invitations_of(other), invitations_of(ended.people[2])) == (set(), {game.id})


def test_a_rematch_is_dropped_and_looks_full(apart):
    one, other, ended = apart
    rematch = one.post(ended.path + "rematch/")["id"]
    assert (invitations_of(other), invitations_of(ended.people[2])) == (set(), {rematch})

    def told():
        return other.get(ended.path + "rematch/"), other.send("POST", ended.path + "rematch/").json()

    while_blocked = told()
    Block.objects.all().delete()
    for _ in range(2):
        one.post(f"games/{rematch}/bots/", {"level": "easy"})
    assert while_blocked == told()
    assert while_blocked[1]["code"] == "game_full"


def test_a_third_players_invitation_does_not_bring_them_together(apart):
    one, other, ended = apart
    game = OnlineGame([ended.people[2]], invite=[one.id, other.id])
    one.post(game.path + "join/")
    assert refusal(other.send("POST", game.path + "join/")) == (404, "not_found")


def test_blocking_closes_the_invitations_between_the_two():
    ann, ben, cy = guest(), guest(), guest()
    played(ann, ben, cy)
    OnlineGame([ann], invite=[ben.id]), OnlineGame([ben], invite=[ann.id])
    kept = OnlineGame([cy], invite=[ann.id, ben.id])
    block(ann, ben)
    assert invitations_of(ann) == invitations_of(ben) == {kept.id}


def test_a_dropped_invitation_leaves_no_trace_that_its_guest_could_find():
    ann, ben = guest(), guest()
    ended = played(ann, ben)
    earlier = OnlineGame([ann], invite=[ben.id])
    block(ann, ben)
    before = ben.get("me/export/")["invitations"]
    dropped = OnlineGame([ann], invite=[ben.id])
    ann.post(ended.path + "rematch/"), ann.post(earlier.path + "invitations/", {"player": ben.id})
    assert (ben.get("me/export/")["invitations"], len(before)) == (before, 1)
    assert refusal(ben.send("POST", dropped.path + "decline/")) == (404, "not_found")

    ann.send("DELETE", f"me/blocks/{ben.id}/")
    ann.post(dropped.path + "invitations/", {"player": ben.id})
    assert [each["game"] for each in ben.get("me/export/")["invitations"]] == [dropped.id, earlier.id]


def test_a_third_players_invitation_does_not_cross_a_block_made_at_that_moment(server):
    host, seated, other = (guest(server=server) for _person in range(3))
    played(host, seated, other)
    for _try in range(8):
        game = OnlineGame([host, seated])
        at_once(
            [
                partial(block, seated, other),
                partial(host.post, game.path + "invitations/", {"player": other.id}),
            ]
        )
        assert invitations_of(other) == set()
        seated.send("DELETE", f"me/blocks/{other.id}/")


def test_invitations_are_exported_and_go_with_blocks_at_an_erasure():
    ann, ben, cy = guest(), guest(), guest()
    played(ann, ben, cy)
    game = OnlineGame([ben], invite=[ann.id])
    OnlineGame([cy, ann]).host.send("DELETE", f"games/{cy.get('games/')['results'][0]['id']}/seats/1/")
    block(ann, cy), block(cy, ann)
    assert [(each["game"], each["is_open"]) for each in ann.get("me/export/")["invitations"]] == [
        (game.id, True)
    ]
    assert ann.get("me/export/")["removals"] == [{"game": str(Removal.objects.get().game_id)}]
    ann.send("DELETE", "me/")
    assert [model.objects.count() for model in (Block, Invitation, Removal)] == [0, 0, 0]


def test_a_rematchs_code_does_not_cross_a_block_and_the_table_looks_full(apart):
    one, other, ended = apart
    rematch = one.post(ended.path + "rematch/")

    def told():
        return other.send("POST", "games/join/", {"code": rematch["code"]}).json()

    while_blocked = told()
    assert (while_blocked["code"], while_blocked["game_status"]) == ("game_full", "waiting")
    Block.objects.all().delete()
    assert told()["you"]["seat"] == 1


def test_the_host_reads_a_block_as_silence_or_as_a_refusal():
    ann, blocker, decliner = guest(), guest(), guest()
    played(ann, blocker, decliner)
    game = OnlineGame([ann], invite=[blocker.id, decliner.id])
    version = game.view()["version"]
    block(blocker, ann), decliner.post(game.path + "decline/")
    assert game.view()["version"] == version + 2
    assert awaited_by(ann, game) == {blocker.id: False, decliner.id: False}
    for person in (blocker, decliner):
        ann.post(game.path + "invitations/", {"player": person.id})
    fresh = OnlineGame([ann], invite=[blocker.id, decliner.id])
    assert awaited_by(ann, game) == awaited_by(ann, fresh) == {blocker.id: True, decliner.id: True}


def test_the_upgrade_awaits_open_and_dropped_invitations_alike_but_not_answered_ones():
    ann, silent, blocker, decliner, leaver = (guest() for _ in range(5))
    played(ann, silent, blocker, decliner, leaver)
    block(blocker, ann)
    game = OnlineGame([ann], size=5, invite=[silent.id, blocker.id, decliner.id, leaver.id])
    decliner.post(game.path + "decline/"), leaver.post(game.path + "join/"), leaver.post(game.path + "leave/")
    Invitation.objects.update(is_awaited=False)
    _add_column, backfill = import_module("games.migrations.0030_awaited_invitations").Migration.operations
    with connection.cursor() as cursor:
        cursor.execute(backfill.sql)
    stored = {str(each.player_id): each.is_awaited for each in Invitation.objects.all()}
    assert stored == {silent.id: True, blocker.id: True, decliner.id: False, leaver.id: False}


def test_a_block_between_two_guests_does_not_show_to_their_host(apart):
    one, other, ended = apart
    game = OnlineGame([ended.people[2]], invite=[one.id, other.id])
    one.post(game.path + "join/")
    assert awaited_by(game.host, game) == {other.id: True}
