"""Lists and polls decide in SQL who sees a game. They must agree with `GameSnapshot.is_visible_to`."""

import pytest

from games.queries.play.lobby import listed_games
from games.queries.play.polls import current_etag
from games.queries.play.snapshots import load_snapshot
from games.services.accounts.credentials import create_guest
from games.services.play.endings import leave_table
from games.services.play.hosting import start_table
from games.services.play.invitations import decline, send_invitation
from games.services.play.joining import TableOptions, join_table, open_table
from games.services.play.saving import change_table


@pytest.mark.parametrize("visibility", ["private", "public"])
@pytest.mark.parametrize("is_started", [False, True])
def test_lists_and_polls_show_a_game_to_the_same_people_as_its_view(db, visibility, is_started):
    host, leaver, stranger = people = [create_guest(name=name, address="") for name in "ABC"]
    options = TableOptions(size=4, visibility=visibility, turn_seconds=60)
    table = open_table(player_id=host.player.id, options=options, bots=["easy"])
    table = join_table(table=table, player_id=leaver.player.id, invited=True)
    if is_started:
        table = start_table(table=table, player_id=host.player.id)
    table = leave_table(table=table, player_id=leaver.player.id)

    assert table.is_visible_to(stranger.player.id) == (visibility == "public")
    for token, player in people:
        listed = listed_games(
            player_id=player.id, mine=False, my_turn=False, status=None, after=None, limit=9
        )
        assert bool(listed) == bool(current_etag(table.id, token)) == table.is_visible_to(player.id)


def test_an_invitation_opens_the_view_until_it_is_declined(db):
    host, (token, friend) = (create_guest(name=name, address="") for name in "AB")
    table = open_table(player_id=host.player.id, options=TableOptions(size=3))
    table = change_table(table, lambda change: send_invitation(change, friend.id))
    assert load_snapshot(table.id) == table
    assert (table.version, table.is_visible_to(friend.id), bool(current_etag(table.id, token))) == (
        2,
        True,
        True,
    )
    table = decline(table=table, player_id=friend.id)
    assert load_snapshot(table.id) == table
    assert (table.version, table.is_visible_to(friend.id), current_etag(table.id, token)) == (3, False, None)
