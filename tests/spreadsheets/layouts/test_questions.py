"""The edges of each layout: what is read, what is asked, and what an answer settles."""

import pytest

from games.spreadsheets.answers import Answers
from games.spreadsheets.layouts.rankings import read_ranking
from games.spreadsheets.notes import Notes
from tests.support.spreadsheets import CALENDAR, FIRST, HEADER, ROWS, csv_of, read, read_results, xlsx_of

SIX = ["Ana", "Bob", "Cyd", "Dan", "Eve", "Fay"]


def sheets(table, **columns):
    found = read_results(csv_of(table, ";"), CALENDAR, notes := Notes(), answers=Answers(columns)).sheets
    assert notes.errors == []
    return {(s.game, s.table): {line.who.name: line.rounds or line.total for line in s.lines} for s in found}


def choices(table):
    read_results(csv_of(table, ";"), CALENDAR, notes := Notes())
    assert notes.errors == list(notes.questions)
    return [
        (a.subject, a.value)
        for offered in notes.questions.values()
        for choice in offered
        for a in choice.answers
    ]


class TestAColumnThatIsPassedOver:
    def table(self, cells, names=SIX, total=4):
        return [
            ["Date", "Coin", "Joueur", "Points"],
            *([FIRST, *row, total] for row in zip(cells, names, strict=True)),
        ]

    @pytest.mark.parametrize(
        "cells", ["NNNSSS", "NSNSNS", ["N", "", "", "S", "", ""], ["", "", "", "S", "S", "S"]]
    )
    def test_is_asked_about_if_it_splits_six_rows_in_two(self, cells):
        assert choices(self.table(cells)) == [("Coin", "table"), ("Coin", "game"), ("Coin", "ignore")]

    def test_is_asked_about_if_it_tells_a_players_rows_apart(self):
        assert ("Coin", "game") in choices(self.table("121212", sorted(SIX[:3] * 2)))

    @pytest.mark.parametrize(("cells", "total"), [("HFHHHF", 4), ("123456", 4), ("NNNSSS", 16)])
    def test_is_not_asked_about_if_it_could_change_nothing(self, cells, total):
        assert len(sheets(self.table(cells, total=total))) == 1

    def test_may_be_given_a_role_or_be_ignored(self):
        table = self.table(["Nord"] * 3 + ["Sud"] * 3)
        assert [list(sheet) for sheet in sheets(table, Coin="table").values()] == [SIX[:3], SIX[3:]]
        assert list(sheets(table, Coin="game")) == [(1, 1), (2, 1)]
        assert list(sheets(table, B="ignore")) == [(1, 1)]


class TestARoundColumn:
    def table(self, *rounds):
        rows = (
            [FIRST, n, name, hearts]
            for n, paid in enumerate(rounds, 1)
            for name, hearts in zip(SIX, paid, strict=False)
        )
        return [["Date", "Manche", "Joueur", "Score"], *rows]

    def test_is_asked_about_when_both_readings_fit(self):
        table = self.table([2, 0, 5], [3, 4, 0])
        assert choices(table) == [("Manche", "round"), ("Manche", "game")]
        assert sheets(table, Manche="round") == {(1, 1): {"Ana": (2, 3), "Bob": (0, 4), "Cyd": (5, 0)}}
        assert list(sheets(table, Manche="game")) == [(1, 1), (2, 1)]

    def test_is_the_game_if_a_score_is_above_five(self):
        assert len(sheets(self.table([2, 0, 6], [3, 4, 0]))) == 2
        assert ("Manche", "game") in choices(self.table(*[[2, 0, 4]] * 4))

    def test_changes_nothing_beside_a_game_column_if_each_player_has_one_row(self):
        assert read(csv_of([[*HEADER, "Manche"], *([*row, 3] for row in ROWS)])) == (ROWS, "", "")

    def test_a_name_may_be_spelt_otherwise_in_another_round(self):
        table = self.table([2, 0, 5], [3, 4, 0])
        table[4][2] = "ANA"
        assert sheets(table, Manche="round")[1, 1]["Ana"] == (2, 3)

    def test_a_missing_or_repeated_row_is_told(self):
        table = self.table([2, 0, 5], [3, 4, 0])
        assert (
            "row 4, column C (Joueur): This player has no row for round 2"
            in read(csv_of(table[:-1]), Manche="round")[1]
        )
        assert "also on row 7" in read(csv_of([*table, table[-1]]), Manche="round")[1]


class TestARowForEachTable:
    header = [
        "Date",
        "Joueur 1",
        "Score 1",
        "Joueur 2",
        "Score 2",
        "Joueur 3",
        "Score 3",
        "Joueur 4",
        "Score 4",
    ]

    def row(self, names):
        return [FIRST, *(cell for name in names for cell in (name, 4))]

    def test_rows_with_no_numbers_never_share_a_table_and_a_player_plays_one_game_at_a_time(self):
        table = [self.header, self.row(SIX[:3]), self.row(SIX[3:]), self.row(SIX[1:4])]
        assert list(sheets(table)) == [(1, 1), (1, 2), (2, 1)]

    @pytest.mark.parametrize("pair", ["J{0};S{0}", "P{0};Pts P{0}", "Player {1};Score {1}", "Nom {0};Points"])
    def test_its_headers_may_be_worded_otherwise(self, pair):
        header = ";".join(pair.format(*seat) for seat in enumerate("ABC", 1)).split(";")
        assert sheets([["Date", *header], self.row(SIX[:3])]) == {(1, 1): dict.fromkeys(SIX[:3], 4)}

    def test_unknown_headers_over_its_scores_are_not_taken_for_players(self):
        header = ["Date", *(f"{word} {seat}" for seat in (1, 2, 3, 4) for word in ("Qui", "Combien"))]
        assert "No column gives the player" in read(csv_of([header, self.row(SIX[:3]), self.row(SIX[:4])]))[1]

    def test_an_unread_column_that_may_be_the_game_is_asked_about(self):
        table = [["Temps", *self.header], ["soir", *self.row(SIX[:3])], ["midi", *self.row(SIX[:3])]]
        assert choices(table) == [("Temps", "game"), ("Temps", "ignore")]

    def test_a_seat_left_with_a_zero_or_a_dash_is_empty(self):
        table = [self.header, [*self.row(SIX[:3]), "", 0], [*self.row(SIX[3:]), "-", "-"]]
        assert [len(sheet) for sheet in sheets(table).values()] == [3, 3]

    def test_a_fault_is_told_at_its_own_cell(self):
        errors = read(csv_of([self.header, [*self.row(SIX[:2]), "Cyd", "sept", "", 7]]))[1]
        assert "row 2, column G (Score 3): “sept”" in errors
        assert "row 2, column H (Joueur 4): The player's name is missing" in errors

    def test_a_misspelt_header_loses_no_player(self):
        table = [[*self.header[:7], "Jouer 4", "Score 4"], self.row(SIX[:4])]
        assert choices(table) == [("Jouer 4", "player 4"), ("Jouer 4", "ignore")]
        assert len(sheets(table, **{"Jouer 4": "player 4"})[1, 1]) == 4


class TestAcrossTheTop:
    def test_a_column_of_remarks_or_an_absence_is_no_player(self):
        table = [["Date", *SIX[:4], "Arbitre"], [FIRST, 2, 0, 7, "abs", "Zoé"], [FIRST, 3, "", 4, 5, ""]]
        assert list(sheets(table).values()) == [
            {"Ana": 2, "Bob": 0, "Cyd": 7},
            {"Ana": 3, "Cyd": 4, "Dan": 5},
        ]

    def test_unknown_headers_over_a_row_for_each_player_are_not_taken_for_names(self):
        table = [["Date", "Jeu", "Tablée", "Qui", "Récolte"], *ROWS]
        assert ("Qui", "player") in choices(table)
        assert read(csv_of(table), Jeu="game", Tablée="table", Qui="player", Récolte="hearts") == (
            ROWS,
            "",
            "",
        )

    def test_a_summary_beside_a_tab_of_results_is_passed_over(self):
        rows, errors, warnings = read(xlsx_of(A=[HEADER, *ROWS], Sums=[["Date", *SIX[:3]], [FIRST, 9, 4, 2]]))
        assert (rows, errors) == (ROWS, "")
        assert warnings.startswith("tab “Sums”: This tab is passed over.")

    def test_games_may_be_merged_above_their_table_and_hearts(self):
        table = [["Date", "Joueur", "Partie 1", "", "Partie 2", ""], ["", "", *["Table", "Points"] * 2]]
        assert list(sheets([*table, *([FIRST, name, 1, 4, 2, 9] for name in SIX[:3])])) == [(1, 1), (2, 2)]

    def test_a_games_empty_table_is_never_that_of_another_game(self):
        table = [
            ["Date", "Joueur", "Table P1", "Score P1", "Table P2", "Score P2"],
            [FIRST, "Ana", 1, 4, "", 9],
        ]
        assert read(csv_of(table))[1] == "row 2, column E (Table P2): The table of game 2 is missing."

    def test_a_misspelt_game_is_asked_about_and_shows_against_the_total(self):
        table = [
            ["Date", "Joueur", "Table", "Partie 1", "Partie 2", "Prtie 3", "Total"],
            [FIRST, "Ana", 1, 2, 3, 4, 9],
        ]
        assert choices(table) == [("Prtie 3", "hearts 3"), ("Prtie 3", "ignore")]
        assert "add up to 5, not 9" in read(csv_of(table), **{"Prtie 3": "ignore"})[2]

    def test_numbered_scores_beside_a_total_are_not_games(self):
        assert (
            read(
                csv_of([[*HEADER[:4], "Score 1", "Score 2", "Total"], *([*r[:4], 0, 0, r[4]] for r in ROWS)])
            )[0]
            == ROWS
        )


class TestARanking:
    def ranked(self, table, **columns):
        rows = read_ranking(csv_of(table, ";"), notes := Notes(), Answers(columns))
        return [(row.rank, row.who.name, float(row.points)) for row in rows], " ".join(map(str, notes.errors))

    def test_the_files_ranks_hold_whatever_the_points(self):
        table = [
            ["Place", "Nom", "Pts"],
            ["1er", "Ana", 5],
            ["2e", "Bob", "1 040,5"],
            ["ex æquo", "Cyd", 9],
            ["NC", "Dan", 0],
        ]
        assert self.ranked(table) == (
            [(1, "Ana", 5), (2, "Bob", 1040.5), (2, "Cyd", 9), (None, "Dan", 0)],
            "",
        )

    def test_a_total_counts_before_the_sum_and_points_before_hearts(self):
        assert self.ranked([["", "15/09", "29/09", "Total"], ["Ana", 5, 9, 9]])[0] == [(1, "Ana", 9)]
        assert self.ranked([["player", "points", "hearts"], ["Ana", 100, 9]])[0] == [(1, "Ana", 100)]

    def test_other_figures_in_a_grid_with_no_total_are_asked_about(self):
        table = [["Joueur", "J1", "Octobre", "Finale"], ["Ana", 5, 9, 10]]
        assert "“Finale” isn't read" in self.ranked(table)[1]
        assert self.ranked(table, Finale="added points") == ([(1, "Ana", 24)], "")

    @pytest.mark.parametrize(
        ("row", "told"),
        [([1, "Ana", ""], "missing"), ([1, "Ana", "dix"], "“dix”"), (["top", "Ana", 2], "“top”")],
    )
    def test_a_bad_cell_is_an_error(self, row, told):
        assert told in self.ranked([["rank", "name", "points"], row])[1]

    def test_names_and_points_with_no_header_lose_no_row(self):
        assert self.ranked([["Ana", 5], ["Bob", 9]], A="player", B="points") == (
            [(1, "Bob", 9), (2, "Ana", 5)],
            "",
        )


def test_a_file_with_no_header_is_asked_about_by_letter_and_loses_no_row():
    assert ("D", "player") in choices(ROWS)
    assert read(csv_of(ROWS), A="date", B="game", C="table", D="player", E="points") == (
        ROWS,
        "",
        "There is no header, so the first row is read too.",
    )


@pytest.mark.parametrize(
    ("names", "members", "rows"),
    [
        (["Ana Roux", "Bob Faux", "Cyd Bœuf"], [], [[14, 9, 7, 3], [6, 12, 8, 10]]),
        (SIX[:3], ["ana", "bob", "cyd"], [[14, 9, 7, 3], [6, 12, 8, 10]]),
        (SIX[:4], [], [["", 9, 7, 2, 4], [6, "", 8, 3, 10], [4, 9, "abs", 2, 6], [5, 3, 0, "", 9]]),
    ],
    ids=["among whole names", "among members", "never absent"],
)
def test_plausible_scores_under_a_word_unlike_the_players_are_asked_about(names, members, rows):
    data = csv_of([["Date", *names, "Cagnotte"], *([FIRST, *row] for row in rows)])
    read_results(data, CALENDAR, notes := Notes(), Answers(members=members))
    assert [note.place.header for note in notes.questions] == ["Cagnotte"]
    found = read_results(data, CALENDAR, Notes(), Answers({"Cagnotte": "ignore"}, members=members))
    assert {who.name for who in found.mentions} == set(names)
