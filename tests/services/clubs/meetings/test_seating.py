from datetime import timedelta

import pytest

from games.competition.draw.seating import count_repeats
from games.errors import Refusal
from games.queries.clubs.meetings import seated_at, sheets_of
from games.queries.clubs.standings import league_standings
from games.services.clubs.meetings.roll_call import call_roll
from games.services.clubs.meetings.seating import Chair, seat_by_standings, swap_players
from games.services.clubs.sheets import void_sheet
from tests.support.clubs import DAY, make_league, make_sheet
from tests.support.meetings import draw, fill, made_up_names, make_meeting


@pytest.fixture
def members(db):
    return make_league(names=made_up_names(24))[1]


@pytest.fixture
def league(members):
    return members[0].club.leagues.get()


@pytest.fixture
def meeting(league, members):
    return make_meeting(league, members[:23])


def seating(sheets):
    return [(sheet.pk, sheet.game, sheet.table, seated_at(sheet)) for sheet in sheets]


def players_of(drawn, game):
    return {member for sheet in dict(drawn.games)[game] for member in seated_at(sheet)}


def chair(sheet, seat=0):
    return Chair(sheet.pk, seated_at(sheet)[seat].pk)


def test_drawn_tables_are_sheets_that_wait_and_count_nowhere(meeting, members):
    drawn = draw(meeting)
    assert len(drawn.waiting) == 18
    assert all(players_of(drawn, game) == set(members[:23]) for game in (1, 2, 3))
    assert drawn.repeats == 0
    assert league_standings(meeting.league) == []


def test_an_arrival_and_a_departure_change_only_the_games_not_yet_played(meeting, members):
    fill(draw(meeting).sheets[0])
    first_game = seating(sheets_of(meeting).sheets[:6])
    call_roll(meeting=meeting, arrived=[members[23].pk], left=[members[0].pk])
    drawn = draw(meeting, first_game=2)
    assert seating(drawn.sheets[:6]) == first_game
    assert players_of(drawn, 2) == players_of(drawn, 3) == set(members[1:])
    assert drawn.repeats == 0


def test_a_game_under_way_can_be_kept_though_it_has_no_result(meeting):
    first_game = seating(draw(meeting).sheets[:6])
    assert seating(draw(meeting, first_game=2).sheets[:6]) == first_game


def test_a_game_with_a_result_is_never_redrawn(meeting):
    fill(draw(meeting).sheets[6])
    with pytest.raises(Refusal, match="Game 2 already has a result"):
        draw(meeting, first_game=1)


def test_a_redraw_keeps_voided_sheets(meeting):
    sheet = draw(meeting).sheets[0]
    fill(sheet)
    void_sheet(sheet=sheet, actor=None)
    assert len(draw(meeting).waiting) == 18
    assert meeting.sheets.filter(status="void").count() == 1


def test_a_meeting_ends_early_even_with_nobody_left(meeting, members):
    fill(*draw(meeting).sheets[:6])
    call_roll(meeting=meeting, arrived=[], left=[member.pk for member in members])
    drawn = draw(meeting, first_game=2, last_game=1)
    assert (drawn.last_game, drawn.waiting) == (1, [])


def test_the_draw_avoids_the_pairings_of_earlier_meetings(league, members):
    last_week = draw(make_meeting(league, members, DAY - timedelta(weeks=1)), last_game=2)
    fill(*last_week.sheets)
    tonight = draw(make_meeting(league, members), last_game=2)
    assert count_repeats(map(seated_at, last_week.sheets + tonight.sheets)) == 0


def test_a_double_click_draws_once_and_a_new_click_draws_again(meeting):
    stamp = sheets_of(meeting).stamp
    first = draw(meeting, stamp=stamp)
    assert seating(draw(meeting, stamp=stamp).sheets) == seating(first.sheets)
    assert list(map(seated_at, draw(meeting).sheets)) != list(map(seated_at, first.sheets))


def test_a_page_opened_before_someone_elses_draw_cannot_undo_it(meeting):
    stamp = sheets_of(meeting).stamp
    drawn = seating(draw(meeting).sheets)
    with pytest.raises(Refusal, match="The tables changed"):
        draw(meeting, last_game=4, stamp=stamp)
    assert seating(sheets_of(meeting).sheets) == drawn


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"size": 7}, "from 3 to 6 players"),
        ({"last_game": 0}, "from 1 to 30 games"),
        ({"last_game": 31}, "from 1 to 30 games"),
        ({"first_game": 0}, "Only games 1 to 30"),
    ],
)
def test_a_draw_out_of_range_names_the_range(meeting, asked, message):
    with pytest.raises(Refusal, match=message):
        draw(meeting, **asked)


def test_two_players_are_too_few(league, members):
    with pytest.raises(Refusal, match="Tick from 3"):
        draw(make_meeting(league, members[:2]))


def test_a_final_seats_by_standings_with_the_unranked_last(league, members):
    a, b, c, d, e, f, newcomer = members[:7]
    make_sheet(league, [a, b, c, d, e, f], [2, 12, 4, 10, 6, 8])
    meeting = make_meeting(league, members[:7])
    seat_by_standings(meeting=meeting, game=2, size=4, stamp=sheets_of(meeting).stamp)
    assert list(map(seated_at, sheets_of(meeting).waiting)) == [[b, d, f, e], [c, a, newcomer]]


def test_a_swap_trades_two_chairs_once_however_often_it_is_sent(meeting):
    one, other = draw(meeting).sheets[:2]
    expected = [seated_at(one), seated_at(other)]
    expected[0][0], expected[1][2] = expected[1][2], expected[0][0]
    for _ in range(2):
        swap_players(meeting=meeting, one=chair(one), other=chair(other, 2))
        swapped = sheets_of(meeting).sheets[:2]
        assert swapped == [one, other]
        assert list(map(seated_at, swapped)) == expected


@pytest.mark.parametrize("other", [0, 6], ids=["same table", "another game"])
def test_a_swap_needs_two_tables_of_one_game(meeting, other):
    sheets = draw(meeting).sheets
    guest = next(seat for seat, m in enumerate(seated_at(sheets[other])) if m != seated_at(sheets[0])[0])
    with pytest.raises(Refusal, match="different tables of one game"):
        swap_players(meeting=meeting, one=chair(sheets[0]), other=chair(sheets[other], guest))


def test_nobody_is_swapped_out_of_a_filled_sheet(meeting):
    one, other = draw(meeting).sheets[:2]
    chairs = {"one": chair(one), "other": chair(other)}
    fill(one)
    with pytest.raises(Refusal, match="The tables changed"):
        swap_players(meeting=meeting, **chairs)
