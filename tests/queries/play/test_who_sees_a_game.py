"""Lists and polls decide in SQL who sees a game. They must agree with `GameSnapshot.is_visible_to`."""

from uuid import UUID

import pytest

from games.models import User
from games.models.clock import database_now
from games.queries.notices.kinds import KINDS
from games.queries.play.holdings import holdings_of_players
from games.queries.play.lobby import listed_games
from games.queries.play.snapshots import load_snapshot
from games.services.accounts.credentials import create_guest
from games.services.play.endings import leave_game
from games.services.play.hosting import start_game
from games.services.play.invitations import decline, send_invitation
from games.services.play.joining import GameOptions, join_game, open_game
from games.services.play.saving import change_game
from tests.support.api import Caller, OnlineGame, account, guest, refusal
from tests.support.clubs import make_league
from tests.support.social import played

ROUTES = ("", "events/", "scoresheet/", "replay/", "stream/")


def is_answered(game, token):
    return (
        Caller(token=token).send("GET", f"games/{game.id}/", headers={"If-None-Match": "*"}).status_code
        == 304
    )


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("is_started", [False, True])
def test_lists_and_polls_show_a_game_to_the_same_people_as_its_view(db, visibility, is_started):
    host, leaver, stranger = people = [create_guest(name=name, address="") for name in "ABC"]
    options = GameOptions(size=4, visibility=visibility, turn_seconds=60)
    game = open_game(player_id=host.player.id, options=options, bots=["easy"])
    game = join_game(game=game, player_id=leaver.player.id, invited=True)
    if is_started:
        game = start_game(game=game, player_id=host.player.id)
    game = leave_game(game=game, player_id=leaver.player.id)

    assert game.is_visible_to(stranger.player.id) == (visibility == "public")
    for token, player in people:
        listed = listed_games(
            player_id=player.id, mine=False, my_turn=False, status=None, after=None, limit=9
        )
        assert bool(listed) == is_answered(game, token) == game.is_visible_to(player.id)


def test_an_invitation_opens_the_view_until_it_is_declined(db):
    host, (token, friend) = (create_guest(name=name, address="") for name in "AB")
    game = open_game(player_id=host.player.id, options=GameOptions(size=3))
    game = change_game(game, lambda change: send_invitation(change, friend.id))
    assert load_snapshot(game.id) == game
    assert (game.version, game.is_visible_to(friend.id)) == (2, True)
    game = decline(game=game, player_id=friend.id)
    assert load_snapshot(game.id) == game
    assert (game.version, game.is_visible_to(friend.id), is_answered(game, token)) == (3, False, False)


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_leagues_game_is_seen_only_within_its_club(db, visibility):
    (league, members), (other_league, other_members) = make_league(), make_league("Other club")
    host, member, unlinked, rival, stranger = (guest() for _ in range(5))
    organiser = account("odile")
    league.club.organisers.add(User.objects.get(username="odile"))
    other_league.club.members.filter(id=other_members[0].id).update(player=rival.id)
    for row, person in zip(members, (host, member, unlinked), strict=False):
        league.club.members.filter(id=row.id).update(player=person.id)
    played(host, unlinked, stranger)
    game = OnlineGame([host], visibility=visibility, league=str(league.pk), invite=[unlinked.id])
    league.club.members.filter(id=members[2].id).update(player=members[2].player_id)
    assert refusal(host.send("POST", game.path + "invitations/", {"player": stranger.id}))[0] == 400

    assert (holdings_of_players([unlinked.id]), list(KINDS["invited"].due(database_now()))) == ([], [])

    allowed = [host, member, organiser] if visibility == "public" else [host]
    for person in (host, member, organiser, unlinked, rival, stranger):
        sees = person in allowed
        assert load_snapshot(UUID(game.id)).is_visible_to(UUID(person.id)) == sees
        places = [
            listed_games(
                player_id=person.id,
                mine=False,
                my_turn=False,
                status="waiting",
                after=None,
                limit=9,
                invited=invited,
            )
            for invited in (False, True)
        ]
        assert any(places) == sees
        assert is_answered(game, person.token) == sees
        answers = [person.send("GET", game.path + route) for route in ROUTES]
        answers += [person.send("POST", game.path + "stream-ticket/")]
        answers += [person.send("GET", game.path, headers={"If-None-Match": "*"})]
        assert {answer.status_code != 404 for answer in answers} == {sees}
