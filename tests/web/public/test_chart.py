import re
from datetime import timedelta
from fractions import Fraction
from itertools import pairwise

import pytest

from games.competition.standings import Line
from games.queries.clubs.laps import Lap
from games.web.public.race import Race
from tests.support.clubs import DAY


def race(*days):
    """Each day maps players, best first, to their points."""
    by_date = []
    for index, day in enumerate(days):
        ranked = enumerate(day.items(), 1)
        lines = [Line(name, rank, Fraction(points), 1, 0, 0, Fraction(0)) for rank, (name, points) in ranked]
        by_date.append((DAY + timedelta(days=index), lines))
    return Race([Lap.of(*each) for each in by_date], str)


def corners(trace):
    return [(int(x), int(y)) for x, y in re.findall(r"(-?\d+) (-?\d+)", trace.line)]


def traces(drawing):
    return {trace.label[0][1]: trace for trace in drawing.traces}


def test_more_points_and_a_better_place_are_both_higher():
    season = race({"Léa": 100, "Noé": 0}, {"Noé": 200, "Léa": 100})
    for chart in (season.points_chart(), season.places_chart()):
        drawn = traces(chart.drawings[0])
        (lea_was, lea_is), (noe_was, noe_is) = corners(drawn["Léa"]), corners(drawn["Noé"])
        assert lea_was[1] < noe_was[1]
        assert noe_is[1] < lea_is[1]


def test_a_line_lies_on_the_level_that_names_its_value():
    drawing = race({"Léa": 100}, {"Léa": 250}).points_chart().drawings[1]
    levels = {label: y for y, label in drawing.levels}
    assert [y for _, y in corners(drawing.traces[0])] == [levels["100"], levels["250"]]


def test_a_line_starts_at_its_players_first_meeting():
    drawn = traces(race({"Léa": 50}, {"Léa": 90, "Noé": 20}).points_chart().drawings[0])
    assert corners(drawn["Noé"])[0][0] == corners(drawn["Léa"])[1][0]


@pytest.mark.parametrize("points", [0, -30, Fraction(1, 3), 123456])
@pytest.mark.parametrize("days", [1, 2, 400])
def test_tied_leaders_and_crowded_dates_stay_readable_and_inside_the_picture(points, days):
    chart = race(*[{f"Player {number}": points for number in range(12)}] * days).points_chart()
    for drawing, lines in zip([*chart.drawings, *chart.for_projector], (5, 8, 5), strict=True):
        heights = sorted(y for trace in drawing.traces for y, _name in trace.label)
        assert len(heights) == lines
        assert 0 < heights[0] < heights[-1] < drawing.height
        assert all(lower - upper >= 16 for upper, lower in pairwise(heights))
        assert all(later - earlier >= 55 for (later, _), (earlier, _) in pairwise(drawing.days))
        for x, y in corners(drawing.traces[0]):
            assert drawing.left <= x <= drawing.right
            assert 0 < y <= drawing.bottom


@pytest.mark.parametrize("players", [1, 8, 9, 17, 500])
def test_places_are_whole_numbers_from_the_first_down(players):
    season = race({f"Player {number}": -number for number in range(players)})
    for drawing in season.places_chart(of=f"Player {players - 1}").drawings:
        assert all(label.isdigit() for _, label in drawing.levels)
        assert min(drawing.levels)[1] == "1"
        assert all(lower - upper >= 12 for (lower, _), (upper, _) in pairwise(drawing.levels))


def test_there_is_no_chart_of_nothing():
    assert race().points_chart() is None
    assert race({}).places_chart() is None


def test_a_long_name_goes_on_a_second_line_that_covers_no_other():
    names = ["Marie-Charlotte D.", "Jean-Baptiste R. (2)"]
    drawing = race(dict.fromkeys(names, 5)).points_chart().drawings[0]
    labels = sorted(line for trace in drawing.traces for line in trace.label)
    assert [part for _y, part in labels] == ["Marie-", "Charlotte D.", "Jean-", "Baptiste R.", "(2)"]
    assert all(lower - upper >= 16 for (upper, _), (lower, _) in pairwise(labels))
