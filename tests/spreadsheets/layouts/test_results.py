from collections import Counter
from datetime import date
from itertools import product

import pytest

from games.names import fold
from games.spreadsheets.layouts import column_roles
from games.spreadsheets.layouts.column_roles import Role, meaning_of
from games.spreadsheets.notes import Notes
from tests.support.spreadsheets import CALENDAR, FIRST, HEADER, ROWS, csv_of, read, read_results, xlsx_of

either_format = pytest.mark.parametrize(
    "save", [lambda rows: csv_of(rows, ";"), xlsx_of], ids=["csv", "xlsx"]
)
SPELLINGS = {
    Role.DATE: ["DATE", "Date de la soirée", "Soirée", "Date (jj/mm/aaaa)", "Date du jour", "date_time"],
    Role.GAME: ["Partie", "N° de partie", "Game #", "partie n°", "game_number"],
    Role.TABLE: ["Table", "Nº table", "Numéro de la table", "Table No."],
    Role.PLAYER: [
        "Joueur",
        "Joueur·se",
        "Joueur(euse)",
        "Nom du joueur",
        "Player's name",
        "NOM Prénom",
        "Nom / Prénom",
    ],
    Role.FIRST_NAME: ["Prénom", "PRENOM", "First name", "FirstName"],
    Role.LAST_NAME: ["Nom de famille", "Surname", "last_name"],
    Role.NUMBER: ["Licence", "N° de licence", "number", "N° adhérent", "Member ID", "Numéro"],
    Role.BIRTH_DATE: ["Date de naissance", "Né(e) le", "birth date", "Date of birth", "DOB"],
    Role.HEARTS: [
        "Cœurs",
        "COEURS",
        "C?urs",
        "Points cœurs",
        "Nb de cœurs",
        "Pts",
        "Score final",
        "♥",
        "Hearts*",
    ],
    Role.ROUND: ["Manche", "Round", "N° de manche"],
    2: ["Manche 2", "manche2", "M2", "Round #2", "2ème manche", "2nd round", "Cœurs manche 2", "Manche n°2"],
    None: [
        "Nombre de joueurs",
        "Cœurs par manche",
        "Remarque",
        "Mise manche 2",
        "Nom du club",
    ],
}


@pytest.mark.parametrize(("key", "headers"), SPELLINGS.items(), ids=str)
def test_headers_are_known_in_french_and_english(key, headers):
    found = {header: meaning.key if (meaning := meaning_of(header)) else None for header in headers}
    assert found == dict.fromkeys(headers, key)


def merged(rows, filler=None):
    """With each date, game and table written only where it changes."""
    above = [[None] * 3, *rows]
    return [
        [*(filler if row[: i + 1] == last[: i + 1] else row[i] for i in range(3)), *row[3:]]
        for last, row in zip(above, rows, strict=False)
    ]


def split_names(rows):
    return [[*row[:3], *reversed(row[3].split(" ")), row[4]] for row in rows]


SAME = {
    "columns in another order": [row[::-1] for row in [HEADER, *ROWS]],
    "titles, and a margin": [
        ["Saison 2026"],
        ["Exported:", "2026-05-01"],
        [],
        *([None, *r] for r in [HEADER, *ROWS]),
    ],
    "extra columns": [["N°", *HEADER, "Rang"], *([n, *row, 1] for n, row in enumerate(ROWS, 1))],
    "empty rows": [HEADER, [], *ROWS[:2], [], *ROWS[2:6], [], [], *ROWS[6:]],
    "seats left unused": [HEADER, *ROWS[:3], [FIRST, 1, 1, "-", "-"], [FIRST, 1, 1], *ROWS[3:]],
    "merged cells": [HEADER, *merged(ROWS)],
    "ditto marks": [HEADER, *merged(ROWS, "idem")],
    "the date on a row of its own": [HEADER, [FIRST], *([None, *row[1:]] for row in ROWS[:6]), *ROWS[6:]],
    "last and first names": [["Date", "Partie", "Table", "Nom", "Prénom", "Cœurs"], *split_names(ROWS)],
    "words around numbers": [HEADER, *([d, f"Partie {g}", f"T{t}", p, f"{h} pts"] for d, g, t, p, h in ROWS)],
    "roman games, lettered tables": [HEADER, *([d, "I" * g, " AB"[t], p, h] for d, g, t, p, h in ROWS)],
    "decimal commas": [HEADER, *([d, f"{g},0", f"{t}.00", p, f"{h},0"] for d, g, t, p, h in ROWS)],
    "hearts beside league points": [[*HEADER, "points", "score"], *([*row, 100, 50] for row in ROWS)],
    "points and score that agree": [[*HEADER[:4], "points", "score"], *([*row, row[4]] for row in ROWS)],
    "a group above the header": [["Game", None, None, "Result"], HEADER, *ROWS],
    "headings in place of columns": [
        *(
            ["Joueur", "Cœurs", "Date"],
            ["Soirée du 2 avril 2026"],
            ["Table 1"],
            *(row[3:] for row in ROWS[:3]),
        ),
        *([], ["Table 2"], *(row[3:] for row in ROWS[3:6])),
        *([], ["16/04/2026 - Partie 2 - Table 1"], *(row[3:] for row in ROWS[6:])),
    ],
}


@either_format
@pytest.mark.parametrize("table", SAME.values(), ids=SAME)
def test_a_table_laid_out_otherwise_is_read_the_same(save, table):
    assert read(save(table)) == (ROWS, "", "")


PASSED_OVER = {
    "total": (["Total", None, None, None, 14], "totals"),
    "total beside its date": ([FIRST, 1, 1, "TOTAL table 1", 9], "totals"),
    "total with a count": ([None, None, "Sous-total", 3, 9], "totals"),
    "a player's subtotal": ([None, None, None, "Total Cléo d'Arc", 0], "totals"),
    "a count": ([None, None, None, "Nombre de joueurs", 3], "totals"),
    "a record": ([None, None, None, "Best score", 7], "totals"),
    "footnote under the names": ([None, None, None, "* arrivé en retard"], "remarks"),
    "signature under the names": ([None, None, None, "Saisi par Éva"], "remarks"),
    "footnote under the hearts": ([None, None, None, None, "* à vérifier"], "remarks"),
    "header": (HEADER, "repeated header"),
    "remark": (["Pause galette"], "remarks"),
}


@either_format
@pytest.mark.parametrize(("row", "warning"), PASSED_OVER.values(), ids=PASSED_OVER)
def test_a_row_that_is_no_result_is_passed_over_with_a_warning(save, row, warning):
    rows, errors, warnings = read(save([HEADER, *ROWS[:3], row, *ROWS[3:]]))
    assert (rows, errors) == (ROWS, "")
    assert "row 5: " in warnings
    assert warning in warnings


def test_a_sum_with_no_label_is_passed_over_only_if_it_cannot_be_a_players_total():
    assert read(csv_of([HEADER, *ROWS, [None] * 4 + [63]])) == (
        ROWS,
        "",
        "row 12: A row of totals is passed over.",
    )
    assert "name is missing" in read(csv_of([HEADER, *ROWS[:3], [None] * 4 + [9]]))[1]


@pytest.mark.parametrize(
    ("heading", "error"),
    [
        ("Pâques (salle B)", "row 12: The date is missing."),
        ("16 avril (salle B)", "row 10: Does “16 avril (salle B)” give the date of the rows below?"),
    ],
)
def test_a_heading_that_is_not_understood_stops_the_one_above_from_holding(heading, error):
    table = [row[1:] for row in [HEADER, *ROWS]]
    data = csv_of([["2 avril 2026"], *table[:7], [], [heading], table[0], *table[7:]])
    assert read(data)[1] == error


def test_a_remark_in_the_date_column_stops_the_date_from_repeating():
    table = [HEADER, *ROWS[:6], ["Soirée de Pâques"], *([None, *row[1:]] for row in ROWS[6:])]
    assert read(csv_of(table))[1] == "row 9, column A (date): The date is missing."


def test_results_above_a_header_that_was_sorted_with_them_are_not_dropped():
    assert read(csv_of([*ROWS[:3], HEADER, *ROWS[3:]]))[1].startswith(
        "row 1: This result is above the header"
    )


def test_a_second_header_may_put_its_columns_in_another_order():
    table = [HEADER, *ROWS[:6], [], *(row[::-1] for row in [HEADER, *ROWS[6:]])]
    assert read(csv_of(table))[:2] == (ROWS, "")


def test_a_header_may_be_merged_over_two_rows():
    table = [
        ["Date", "Joueur", None, "Manches", None, "Total"],
        [None, "Prénom", "Nom", 1, 2],
        [FIRST, "A", "B", 2, 3, 5],
    ]
    (line,) = read_results(xlsx_of(table), CALENDAR, Notes()).sheets[0].lines
    assert (line.who.name, line.rounds, line.total) == ("A B", (2, 3), 5)


def test_two_columns_that_could_each_be_the_hearts_must_agree():
    errors = read(csv_of([[*HEADER[:4], "points", "score"], *([*row, 50] for row in ROWS)]))[1]
    assert errors.startswith("row 1, column E (points): The columns “points”, “score” differ.")


@pytest.mark.parametrize("cell", ["7.5", "sept", "7 ou 8", "NaN", "1e99", "2026-04-02", "TRUE"])
def test_hearts_that_are_no_whole_number_are_an_error_at_their_cell(cell):
    errors = read(csv_of([HEADER, [*ROWS[0][:4], cell], *ROWS[1:]]))[1]
    assert errors == f"row 2, column E (hearts): “{cell}” is not a whole number of hearts."


@pytest.mark.parametrize("column", range(5))
def test_a_spreadsheet_error_is_named_in_any_column(column):
    broken = [*ROWS[9][:column], "#REF!", *ROWS[9][column + 1 :]]
    assert "spreadsheet error “#REF!”" in read(csv_of([HEADER, *ROWS[:9], broken]))[1]


def test_every_tab_with_the_headers_is_read_and_the_others_are_named():
    standings = [["Joueur", "Points"], ["Anaïs Bœuf", 100]]
    rows, errors, warnings = read(
        xlsx_of(Classement=standings, Un=[HEADER, *ROWS[:6]], Deux=[HEADER, *ROWS[6:]])
    )
    assert (rows, errors) == (ROWS, "")
    assert warnings.startswith("tab “Classement”: This tab is passed over. No column gives the date.")


def test_a_tab_for_each_meeting_may_have_its_date_as_its_name_or_title():
    table = [row[1:] for row in [HEADER, *ROWS]]
    tabs = {"2 avril 2026": table[:7], "Suite": [["Soirée du 16/04/2026"], table[0], *table[7:]]}
    rows, errors, warnings = read(xlsx_of(**tabs))
    assert (rows, errors) == (ROWS, "")
    assert "“2 avril 2026” is taken to hold for the rows below" in warnings


@either_format
@pytest.mark.parametrize(
    "table",
    [
        [["Joueur", FIRST, date(2026, 4, 16), "Total"], ["Ana", 7, 2, 9]],
        [[None, "02/04", "16/04"], ["Ana", 7, 2]],
    ],
)
def test_a_grid_of_dates_is_sent_to_the_import_of_rankings(save, table):
    assert "Import it as a past season's ranking" in read(save(table))[1]


def test_a_date_in_the_future_gets_a_warning():
    assert (
        "2 April 2062 is in the future" in read(csv_of([HEADER, *(["2062-04-02", *r[1:]] for r in ROWS)]))[2]
    )


class TestTwoTablesOfThreeNeverPassForOneOfSix:
    without_tables = [[row[0], *row[3:]] for row in [HEADER, *ROWS[:6]]]
    at_table_one = [[*row[:2], 1, *row[3:]] for row in ROWS[:6]]

    @either_format
    def test_with_no_table_column_an_empty_row_inside_a_game_asks_for_one(self, save):
        errors = read(save([*self.without_tables[:4], [], *self.without_tables[4:]]))[1]
        assert (
            "row 6: An empty row above splits this game. If it parts two tables, add a “table” column"
            in errors
        )

    def test_with_no_table_column_six_rows_get_a_warning(self):
        rows, errors, warnings = read(csv_of(self.without_tables))
        assert (rows, errors) == (self.at_table_one, "")
        assert "Six rows are read as one table" in warnings

    def test_an_empty_table_column_is_as_none(self):
        assert "Six rows" in read(csv_of([HEADER, *([*row[:2], None, *row[3:]] for row in ROWS[:6])]))[2]

    def test_a_table_number_from_an_earlier_game_is_as_none(self):
        table = [HEADER, *ROWS[6:], *([*row[:2], None, *row[3:]] for row in ROWS[:6])]
        assert "Six rows" in read(csv_of(table))[2]

    @pytest.mark.parametrize("between", [[], HEADER, ["Total", None, None, None, 9]])
    def test_a_table_number_is_not_repeated_into_a_second_three(self, between):
        rows = merged(self.at_table_one)
        assert "may start a second table" in read(csv_of([HEADER, *rows[:3], between, *rows[3:]]))[1]

    def test_two_threes_far_apart_get_a_warning(self):
        table = [HEADER, *self.at_table_one[:3], *ROWS[6:], *self.at_table_one[3:]]
        assert "look like two of three" in read(csv_of(table))[2]

    def test_table_a_is_not_table_one(self):
        table = [HEADER, *ROWS[:3], *([*row[:2], "A", *row[3:]] for row in ROWS[3:6])]
        assert "both letters and numbers" in read(csv_of(table))[1]

    def test_a_plain_table_of_six_needs_no_word(self):
        assert read(csv_of([HEADER, *merged(self.at_table_one)])) == (self.at_table_one, "", "")


def test_a_large_clubs_names_are_each_examined_once_however_often_they_come(monkeypatch):
    names = [f"Pion {first}{second}{third}" for first, second, third in product("abcdefghijkl", repeat=3)]
    rows = [[FIRST, game, at // 3 + 1, name, 2] for game in (1, 2, 3) for at, name in enumerate(names)]
    folded = Counter()
    monkeypatch.setattr(column_roles, "fold", lambda text: folded.update([text]) or fold(text))
    assert read(csv_of([HEADER, *rows])) == (rows, "", "")
    assert folded[names[-1]] == 2  # as a header, then as a form's question
