import pytest

from games.models import Member, ScoreSheet
from games.services.clubs.leagues import close_league
from games.services.clubs.members import MemberEntry, add_member
from tests.support.clubs import DAY, NAMES, make_sheet

TOTALS = {"total_0": "9", "total_1": "5", "total_2": "0"}


@pytest.fixture
def send(client, run_club):
    def post(cells=TOTALS, **more):
        typed = {"date": DAY, "game": 1, "table": 1, "detail": "totals"}
        typed |= {f"player_{seat}": name for seat, name in enumerate(NAMES[:3])}
        return client.post(f"/admin/leagues/{run_club[0].pk}/sheet/", typed | cells | more)

    return post


def first_round(kind, *values):
    return {f"{kind}_{seat}_0": value for seat, value in enumerate(values)}


def bets(*values, goats=(20, 0, 70)):
    return {"detail": "bets"} | first_round("bet", *values) | first_round("goats", *goats)


@pytest.mark.parametrize("typed", ["11-25", "1125", "11 à 25", "11,25"])
def test_a_bet_can_be_typed_on_any_keypad(send, typed):
    send(bets(typed, "0", "61"))
    assert ScoreSheet.objects.get().scores.hearts == ((3,), (5,), (5,))


@pytest.mark.parametrize(
    ("cells", "cell", "fault"),
    [
        (TOTALS | {"total_1": "1"}, "total_1", "can't be 1"),
        (TOTALS | {"total_1": "16"}, "total_1", "15 hearts at most"),
        (TOTALS | {"total_1": ""}, "total_1", "Write 0"),
        (TOTALS | {"total_1": "²"}, "total_1", "not a whole number"),
        (TOTALS | {"total_1": "9" * 5000}, "total_1", "not a whole number"),
        (TOTALS | {"total_3": "4"}, "player_3", "Whose"),
        (TOTALS | {"player_2": "exemple lea"}, "player_2", "twice"),
        (TOTALS | {"player_2": "Zoé Lecour"}, "player_2", "Nobody has this name"),
        (TOTALS | {"player_2": "a\u202eb", "newcomer_2": "member"}, "player_2", "direction"),
        (TOTALS | {"game": 0}, "game", "from 1 to"),
        (TOTALS | {"table": 10**30}, "table", "from 1 to"),
        (TOTALS | {"date": "0026-03-05"}, "date", "Check the year"),
        ({"detail": "rounds"} | first_round("hearts", 5, 5, 5), "hearts_2_0", "two players"),
        ({"detail": "rounds"} | first_round("hearts", 2, 1, 0), "hearts_1_0", "not 1"),
        (bets("0", "0", "61+"), "bet_1_0", "doesn't fit"),
        (bets("11-26", "0", "61+"), "bet_0_0", "two to four rows"),
        (bets("11-25", "0", "61+", goats=(20, "", 70)), "goats_1_0", "from 0 to"),
    ],
)
def test_a_wrong_entry_is_named_beside_its_cell_and_nothing_typed_is_lost(send, cells, cell, fault):
    page = send(cells)
    assert list(page.context["form"].errors) == [cell]
    assert fault in page.context["form"].errors[cell][0]
    assert f'id="id_{cell}_error"' in page.text
    assert all(f'value="{value}"' in page.text for value in cells.values())
    assert not ScoreSheet.objects.exists()


def test_a_new_player_is_added_with_the_sheet_or_not_at_all_and_once(send):
    newcomer = {"player_2": "Anne Passante", "newcomer_2": "visitor"}
    send(**newcomer, game=0)
    assert Member.objects.count() == len(NAMES)
    assert [send(**newcomer).status_code for _ in range(2)] == [302, 302]
    assert Member.objects.get(is_visitor=True).lines.get().hearts == 0


def test_namesakes_are_chosen_by_their_number(send, run_club):
    other = add_member(club=run_club[0].club, entry=MemberEntry("Léa Exemple", "7"))
    assert "Which one?" in send().text
    send(player_0=str(other))
    assert other.lines.count() == 1


def test_the_second_of_two_editors_sees_the_first_ones_sheet_before_replacing_it(send, run_club):
    sheet = make_sheet(run_club[0], run_club[1][:3], [2, 2, 2])
    send(sheet=sheet.pk, version=1, total_0="13")
    warned = send(sheet=sheet.pk, version=1)
    assert "Someone else changed" in warned.text
    assert [line.total for line in warned.wsgi_request.conflict[0].papers[-1].lines] == [13, 5, 0]
    assert ScoreSheet.objects.get().scores.totals == (13, 5, 0)
    send(sheet=sheet.pk, version=warned.context["form"]["version"].value())
    assert ScoreSheet.objects.get().scores.totals == (9, 5, 0)


def test_a_table_filled_meanwhile_is_not_overwritten(send, run_club):
    make_sheet(run_club[0], run_club[1][:3], [2, 2, 2])
    assert "already has a sheet" in send().text


def test_a_sheet_whose_draw_was_undone_while_it_was_typed_is_still_saved(send, run_club):
    drawn = make_sheet(run_club[0], run_club[1][:3], None)
    opened = {"sheet": drawn.pk, "version": 1}
    drawn.delete()
    send(**opened)
    assert ScoreSheet.objects.get().scores.totals == (9, 5, 0)


def test_next_table_goes_through_the_drawn_sheets_then_back_to_the_meeting(send, run_club):
    league, members = run_club
    first, second = (make_sheet(league, members[:3], None, game=game) for game in (1, 2))
    assert send(sheet=first.pk, version=1, next="").url == f"/admin/sheets/{second.pk}/"
    assert (
        send(sheet=second.pk, version=1, game=2, next="").url
        == f"/admin/meetings/{league.meetings.get().pk}/"
    )
    assert send(game=3, next="").url.endswith(f"/sheet/?date={DAY}&game=3&table=2")


def test_a_player_at_two_tables_of_one_game_gets_a_warning(client, send):
    assert "is also at table" not in client.get(send().url).text
    assert "Léa Exemple is also at table 1 in game 1" in client.get(send(table=2).url).text


def test_a_closed_leagues_sheet_can_be_read_but_not_typed_in(client, send, run_club):
    sheet = make_sheet(run_club[0], run_club[1][:3], [2, 2, 2])
    close_league(league=run_club[0], closed=True, actor=None)
    assert 'id="grid"' not in client.get(f"/admin/sheets/{sheet.pk}/").text
    assert "must reopen it" in send(sheet=sheet.pk, version=1).text
