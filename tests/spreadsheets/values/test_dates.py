from datetime import date

import pytest

from games.spreadsheets.formats.tabs import DateCell
from games.spreadsheets.notes import Notes, Place
from games.spreadsheets.values.dates import read_dates
from tests.support.spreadsheets import CALENDAR


def read(*cells, day_first=True):
    notes = Notes()
    places = {cell: Place(row=row) for row, cell in enumerate(cells, 2)}
    found = read_dates(
        places, CALENDAR._replace(day_first=day_first), notes, latest_year=2026, from_1904=False
    )
    return list(found.values()), " ".join(map(str, notes.errors)), " ".join(map(str, notes.warnings))


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2026-03-17",
            "2026/3/17",
            "2026.03.17",
            "20260317",
            "2026-Mar-17",
            "２０２６-０３-１７",
            "'2026-03-17",
        ),
        *("17/03/2026", "17/3/26", "17.03.2026", "17-03-2026", "17 03 2026", "17 / 03 / 2026", "3/17/2026"),
        *("17 mars 2026", "17 MARS 26", "17-Mar-26", "17mars2026", "March 17, 2026", "Mar. 17th 2026"),
        *("mardi 17 mars 2026", "mar. 17 mars 2026", "Tuesday, March 17, 2026", "Tue 17/03/2026"),
        *("le 17 mars 2026", "Soirée du mardi 17 mars 2026", "17th of March 2026", "17/03/2026 (mardi)"),
        *("2026-03-17T20:30:00+01:00", "2026-03-17 00:00:00.000", "2026-03-17T20:30Z", "17/03/2026 20:30"),
        *(
            "3/17/26 8:30 PM",
            "3/17/2026, 8:30:00 p.m.",
            "17 mars 2026 à 20h30",
            "17/03/26 20h",
            "17 mars 2026 - 20 h 30",
        ),
    ],
)
def test_a_date_is_read_however_it_is_written(cell):
    assert read(cell) == ([date(2026, 3, 17)], "", "")


def test_french_months_are_read_short_or_long_with_or_without_accents():
    cells = ["1er janv. 2026", "2 févr. 2026", "3 fevrier 2026", "4 juil. 2026", "5 AOÛT 2026", "6-déc.-26"]
    assert [day.month for day in read(*cells)[0]] == [1, 2, 2, 7, 8, 12]


@pytest.mark.parametrize(
    "cell", ["31/02/2026", "13/13/2026", "2026-17-03", "soon", "2026", "7", "1900-01-12", "5/3/202"]
)
def test_what_is_no_date_is_an_error_at_its_row(cell):
    assert read(cell)[:2] == ([], f"row 2: “{cell}” is not a date. Write it as 2026-03-19 or 19 March 2026.")


@pytest.mark.parametrize("cell", ["17/03", "17-mars", "17 mars"])
def test_a_year_is_never_guessed(cell):
    assert "has no year" in read(cell)[1]


@pytest.mark.parametrize("day_first", [True, False])
def test_one_date_settles_the_order_for_the_file_whatever_the_clubs(day_first):
    assert read("3/4/2026", "3/19/2026", day_first=day_first) == (
        [date(2026, 3, 4), date(2026, 3, 19)],
        "",
        "",
    )
    assert read("3/4/2026", "19/3/2026", day_first=day_first) == (
        [date(2026, 4, 3), date(2026, 3, 19)],
        "",
        "",
    )


@pytest.mark.parametrize(("day_first", "spelled"), [(True, "3 April 2026"), (False, "4 March 2026")])
def test_else_the_clubs_order_holds_with_a_warning_that_spells_it_out(day_first, spelled):
    assert f"“03/04/2026” is read as {spelled}" in read("2026-05-20", "03/04/2026", day_first=day_first)[2]


def test_a_date_that_reads_the_same_both_ways_needs_no_warning():
    assert read("04/04/2026") == ([date(2026, 4, 4)], "", "")


def test_two_orders_in_one_file_are_an_error_that_names_both():
    assert read("19/03/2026", "03/26/2026")[1].startswith("row 3: “03/26/2026” and “19/03/2026” (row 2)")


def test_date_cells_among_dates_left_as_text_may_have_been_swapped():
    assert "Check that this one is 3 May 2026" in read(DateCell("2026-05-03"), "19/03/2026")[2]


def test_a_day_number_is_read_and_spelled_out():
    days, _errors, warnings = read("46098")
    assert days == [date(2026, 3, 17)]
    assert "17 March 2026" in warnings


def test_a_year_in_two_digits_is_the_last_such_year():
    assert [day.year for day in read("17/03/26", "17/03/27", "17/03/00")[0]] == [2026, 1927, 2000]
