import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.leagues import close_league
from games.services.clubs.meetings.roll_call import call_roll
from tests.support.meetings import draw, fill


@pytest.fixture
def send(organiser, meeting):
    def post(action, here=None, **typed):
        was_here = [str(member.pk) for member in meeting.present.all()]
        data = {"first_game": 1, "last_game": 3, "size": 4, "stamp": sheets_of(meeting).stamp, **typed}
        data |= {"action": action, "was_here": " ".join(was_here), "here": was_here if here is None else here}
        return organiser.post(reverse("admin:meeting_roll_call", args=[meeting.pk]), data, follow=True)

    return post


def test_a_refused_draw_says_why_and_keeps_the_ticks_and_the_choices(send, meeting, members):
    page = send("draw", here=[member.pk for member in members[:2]], last_game=7, size=5)
    assert "Tick from 3 to 1000 players" in page.text
    assert set(meeting.present.all()) == set(members[:2])
    form = page.context["panel"]["form"]
    assert (form["last_game"].value(), form["size"].value()) == ("7", "5")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"last_game": "three"}, "Games in all: Enter a whole number."),
        ({"last_game": 10**30}, "Choose from 1 to 30 games."),
        ({"size": ""}, "Players per table: This field is required."),
        ({"here": ["nobody"]}, "Reload the page"),
    ],
)
def test_bad_input_is_named_and_draws_nothing(send, meeting, typed, message):
    assert message in send("draw", **typed).text
    assert not meeting.sheets.exists()


def test_a_visitor_is_added_and_ticked_without_leaving_the_page(send, meeting):
    page = send("visitor", name="<b>Basile")
    assert meeting.present.get(is_visitor=True).name == "<b>Basile"
    assert "&lt;b&gt;Basile is added and ticked." in page.text
    assert "<b>Basile" not in page.text


def test_the_panel_opens_when_the_tables_and_the_roll_call_disagree(organiser, meeting, members):
    def panel():
        return organiser.get(reverse("admin:meeting", args=[meeting.pk])).context["panel"]

    fill(draw(meeting).sheets[0])
    assert not panel()["is_open"]
    call_roll(meeting=meeting, arrived=[members[15].pk], left=[members[0].pk])
    shown = panel()
    assert (shown["is_open"], shown["unseated"], shown["gone"]) == (True, [members[15]], [members[0]])
    assert [game for game, _label in shown["form"].fields["first_game"].widget.choices] == [2, 3, 4]


def test_a_final_warns_of_sheets_still_to_enter(send, meeting):
    fill(*draw(meeting, last_game=1).sheets[1:])
    assert "the standings may yet change" in send("final", first_game=2).text
    assert sheets_of(meeting).last_game == 2


def test_a_swap_takes_exactly_two_players(organiser, meeting):
    sheets = draw(meeting).sheets[:3]
    chairs = [f"{sheet.pk} {seated_at(sheet)[0].pk}" for sheet in sheets]
    url = reverse("admin:meeting_swap", args=[meeting.pk])
    for wrong in ([], chairs[:1], chairs, ["a b", "c"], [str(sheets[0].pk)] * 2):
        page = organiser.post(url, {"chair": wrong}, headers={"Referer": url}, follow=True)
        assert [message.level_tag for message in page.context["messages"]] == ["error"]
    organiser.post(url, {"chair": chairs[:2]})
    assert seated_at(sheets_of(meeting).sheets[0])[0] == seated_at(sheets[1])[0]


def test_a_closed_league_offers_no_draw_and_refuses_one(send, league, meeting):
    close_league(league=league, closed=True, actor=None)
    assert "Draw the tables" not in send("draw").text
    assert not meeting.sheets.exists()


@pytest.mark.parametrize("route", ["meeting", "meeting_swap", "meeting_print"])
def test_more_tables_take_no_more_queries(organiser, meeting, route):
    counts = set()
    for games in (1, 4):
        draw(meeting, last_game=games)
        with CaptureQueriesContext(connection) as captured:
            assert organiser.get(reverse(f"admin:{route}", args=[meeting.pk])).status_code == 200
        counts.add(len(captured))
    assert len(counts) == 1
