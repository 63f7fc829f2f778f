"""A doubtful file is refused with the option to add. The first one offered reads it rightly, for good."""

import re
import shlex
from pathlib import Path

import pytest

from games.models import FinalStanding, Member, ScoreSheet
from tests.management.test_spreadsheets import LEAGUE, run
from tests.support.spreadsheets import xlsx_of

pytestmark = pytest.mark.django_db
RESULTS, PLAYERS = ["import_results", *LEAGUE], ["import_players", *LEAGUE[:2]]
RANKING = ["import_standings", *LEAGUE]
ONE_TABLE = [("04-02", 1, 1, {"Ana": 12, "Bob": 7, "Cyd": 4})]
SCORES = [["Ana", 12], ["Bob", 7], ["Cyd", 4]]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en_GB")
    monkeypatch.chdir(tmp_path)


def attempt(command, content, *options):
    """In text, ¶ ends a row and @ is a date."""
    if isinstance(content, str):
        content = content.replace("¶", "\n").replace("@", "2026-04-02").encode()
    Path("file").write_bytes(content)
    status, _output, errors = run(*command, "file", "--create", *options)
    return errors if status else ""


def answered(command, content):
    """Imports with the first option of each refusal, and returns those options."""
    options = []
    while errors := attempt(command, content, *options):
        offered = re.search(r"run again with one of: (.*?)(?: \| |\n)", errors)
        assert offered, errors
        assert len(options) < 40, errors
        options += shlex.split(offered[1])
    return shlex.join(options)


def sheets():
    return [
        (f"{sheet.date:%m-%d}", sheet.game, sheet.table, {x.member.name: x.hearts for x in sheet.lines.all()})
        for sheet in ScoreSheet.objects.order_by("date", "game", "table")
    ]


def names():
    return sorted(Member.objects.values_list("name", flat=True))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Date;Nom;Points;Total¶@;Ana;6;12¶@;Bob;4;7¶@;Cyd;4;4", "--column hearts=Total"),
        ("Date;Nom;Points;Herzen¶@;Ana;6;12¶@;Bob;4;7¶@;Cyd;4;4", "--column hearts=Herzen"),
        ("Date;Joueur;Nom;Pts¶@;1;Ana;12¶@;2;Bob;7¶@;3;Cyd;4", "--column ignore=Joueur"),
        ("Date;Punkte Ana;Punkte Bob;Punkte Cyd¶@;12;7;4", "--leave-out Punkte"),
        ("Date;Ana pts;Bob pts;Cyd pts¶@;12;7;4", ""),
        ("Date;Ana_score;Bob_score;Cyd_score;Ort¶@;12;7;4;Lyon", ""),
        ("Date;Joueur;Prénom;Pts¶@;1;Ana;12¶@;2;Bob;7¶@;3;Cyd;4", "--column ignore=Joueur"),
        ("Date;Poule;Nom;Pts¶@;A;Ana;12¶@;A;Bob;7¶@;A;Cyd;4", "--column table=Poule"),
        ("Date;N°;Nom;Pts¶@;3;Ana;12¶@;1;Bob;7¶@;2;Cyd;4", ""),
        ("Date;Joueur B;Joueur C;Joueur D;B pts;C pts;D pts¶@;Ana;Bob;Cyd;12;7;4", ""),
        ("Date;Numéro;Nom;Pts¶@;1;Ana;12¶@;2;Bob;7¶@;3;Cyd;4", "--column 'ignore=Numéro'"),
        ("Concours du @¶Nom;Pts¶Ana;12¶Bob;7¶Cyd;4", "--column date=Concours"),
        ("Nom;Pts¶@¶Ana;12¶Bob;7¶Cyd;4", ""),
        (
            "Date;Nom;Là;Pts¶@;Ana;oui;12¶@;Bob;oui;7¶@;Cyd;oui;4¶@;Dan;non;0",
            "--column 'status=Là' --keep oui --leave-out non",
        ),
        ("Date;Nom;Pts¶@;Ana;12¶;Bob;7¶;Cyd;4¶2026-05-07;Ana;0¶;Bob;0¶;Cyd;0", "--leave-out '0, 0, 0'"),
        ("@¶;Ana;Bob;Cyd¶Manche 1;4;2;0¶Manche 2;4;5;2¶Manche 3;4;0;2", "--column round=A"),
        (
            "Date;Ana;Cumul;Bob;Cumul;Cyd;Cumul¶@;12;12;7;7;4;4",
            "--column 'own hearts=Ana' --column 'own hearts=Bob' --column 'own hearts=Cyd'",
        ),
        (
            "Date;1er;Pts;2e;Pts;3e;Pts¶@;Ana;12;Bob;7;Cyd;4",
            "--column 'player 1=1er' --column 'hearts 1=C' --column 'player 2=2e' "
            "--column 'hearts 2=E' --column 'player 3=3e' --column 'hearts 3=G'",
        ),
        ("Date;Nom;Pts¶@ 20:01;Ana;12¶@ 20:02;Bob;7¶@ 20:04;Cyd;4", ""),
        (
            "Jeudis¶Wann;Wer;Wieviel¶@;Ana;12¶@;Bob;7¶@;Cyd;4¶Total;;23",
            "--column player=Wer --column hearts=Wieviel --column date=Wann",
        ),
        ("@;Ana;12¶@;Bob;7¶@;Cyd;4", "--column player=B --column hearts=C --column date=A"),
        (
            "Date;Hôte;Pts;Gauche;Pts;Droite;Pts¶@;Ana;12;Bob;7;Cyd;4",
            "--column 'player 1=Hôte' --column 'hearts 1=C' --column 'player 2=Gauche' "
            "--column 'hearts 2=E' --column 'player 3=Droite' --column 'hearts 3=G'",
        ),
    ],
)
def test_results_are_read_rightly_and_the_second_week_asks_nothing(text, options):
    assert answered(RESULTS, text) == options
    assert (sheets(), names()) == (ONE_TABLE, ["Ana", "Bob", "Cyd"])
    assert not Member.objects.exclude(number="").exists()
    assert attempt(RESULTS, text.replace("@", "2026-04-09"), "--force") == ""
    assert sheets()[1] == ("04-09", *ONE_TABLE[0][1:])


def test_columns_that_follow_from_the_players_are_asked_about_once():
    text = "Date;Ana;Bob;Cyd;Summe;Spanne¶@;12;7;4;23;8¶@;3;3;3;9;¶@;2;9;5;16;7"
    assert [answered(RESULTS, text), answered(RESULTS, text)] == [
        "--column ignore=Summe --column ignore=Spanne",
        "",
    ]
    assert names() == ["Ana", "Bob", "Cyd"]


def test_a_family_keeps_the_name_that_its_headers_share():
    text = "Date;Ana Roux;Bob Roux;Cyd Roux¶@;12;7;4"
    assert "--leave-out Roux | --keep Roux" in attempt(RESULTS, text)
    assert (attempt(RESULTS, text, "--keep", "Roux"), names()) == ("", ["Ana Roux", "Bob Roux", "Cyd Roux"])


def test_a_member_is_not_asked_about_when_their_score_happens_to_be_a_gap():
    attempt(PLAYERS, "Nom¶Ana¶Bob¶Cyd¶Dan")
    assert attempt(RESULTS, "Date;Ana;Bob;Cyd;Dan¶@;12;7;4;8") == ""


def test_a_column_that_numbers_the_games_is_asked_about_though_it_splits_nothing():
    text = "Date;Table;Donne;Nom;Pts¶@;1;1;Ana;12¶;;;Bob;7¶;;;Cyd;4¶@;2;2;Ana;2¶;;;Bob;3¶;;;Cyd;9"
    assert answered(RESULTS, text) == "--column game=Donne"


def test_a_number_that_changes_hands_is_nobodys():
    text = "Date;Numéro;Nom;Pts¶@;1;Ana;12¶;2;Bob;7¶;3;Cyd;4¶2026-04-09;2;Ana;2¶;3;Bob;9¶;1;Cyd;5"
    assert (attempt(RESULTS, text), Member.objects.filter(number="").count()) == ("", 3)


def test_an_evenings_tab_that_lacks_a_column_is_not_passed_over_unasked():
    tabs = {"2026-04-02": [["Nom", "Pts"], *SCORES], "2026-04-09": [["Pts"], [2], [3], [9]]}
    assert "Should the tab “2026-04-09” be read?" in attempt(RESULTS, xlsx_of(**tabs))


def test_a_year_runs_on_into_january_and_is_not_asked_for_the_next_week():
    def book(*days):
        return xlsx_of(**{day: [["Nom", "Cœurs"], *SCORES[:2], ["Cyd", 2 + n]] for n, day in enumerate(days)})

    assert "“18 décembre” has no year" in attempt(RESULTS, book("18 décembre", "8 janvier"))
    assert attempt(RESULTS, book("18 décembre", "8 janvier"), "--year", "2025") == ""
    assert attempt(RESULTS, book("18 décembre", "8 janvier", "15 janvier"), "--force") == ""
    days = ScoreSheet.objects.order_by("date").values_list("date", flat=True)
    assert list(map(str, days)) == ["2025-12-18", "2026-01-08", "2026-01-15"]
    assert "has no year" in attempt([*RESULTS[:-1], "Another season"], book("18 décembre"))


def test_a_tab_that_may_hold_results_is_asked_about():
    def tab(header, day):
        return [header, *([day, *score] for score in SCORES)]

    book = xlsx_of(
        Old=tab(["Date", "Nom", "Pts"], "2025-01-09"), New=tab(["Date", "Wer", "Pts"], "2026-04-02")
    )
    assert "--keep New | --tab New | --leave-out New" in attempt(RESULTS, book)
    assert "The file has: “Old”, “New”" in attempt(RESULTS, book, "--tab", "Newer")
    assert (attempt(RESULTS, book, "--tab", "new", "--column", "player=Wer"), sheets()) == ("", ONE_TABLE)


def test_reading_one_doubtful_tab_leaves_the_question_about_another():
    def tab(player, day):
        return [["Date", player, "Pts"], *([day, *score] for score in SCORES)]

    book = xlsx_of(A=tab("Nom", "2026-04-02"), B=tab("Wer", "2026-04-09"), C=tab("Chi", "2026-04-16"))
    assert answered(RESULTS, book) == "--keep B --column player=Wer --keep C --column player=Chi"
    assert [sheet[0] for sheet in sheets()] == ["04-02", "04-09", "04-16"]


def test_a_copied_tab_that_keeps_its_old_title_is_asked_about_once():
    def book(*days):
        return xlsx_of(**{day: [["02/04/2026"], ["Nom", "Cœurs"], *SCORES] for day in days})

    assert answered(RESULTS, book("02-04-2026", "09-04-2026")) == "--leave-out 02/04/2026"
    assert attempt(RESULTS, book("02-04-2026", "16-04-2026"), "--force") == ""
    assert [sheet[0] for sheet in sheets()] == ["04-02", "04-09", "04-16"]


def test_the_title_may_be_right_and_the_tabs_name_wrong():
    book = xlsx_of(**{"09-04-2026": [["2 avril 2026"], ["Nom", "Cœurs"], *SCORES]})
    assert (attempt(RESULTS, book, "--keep", "09-04-2026: 2 avril 2026"), sheets()) == ("", ONE_TABLE)


@pytest.mark.parametrize(("role", "day"), [("date", "04-09"), ("ignore", "04-02")])
def test_a_title_with_a_date_among_other_words_is_asked_about(role, day):
    text = "Date;Table;Nom;Pts¶@;1;Ana;12¶;;Bob;7¶;;Cyd;4¶Reporté au 2026-04-09¶;2;Dan;2¶;;Eve;0¶;;Fay;9"
    assert "Does “Reporté au 2026-04-09” give the date" in attempt(RESULTS, text)
    assert attempt(RESULTS, text, "--column", f"{role}=Reporté au") == attempt(RESULTS, text) == ""
    assert [sheet[:3] for sheet in sheets()] == [("04-02", 1, 1), (day, 1, 2)]


def test_dates_across_the_top_are_never_merged_into_one_evening():
    errors = attempt(RESULTS, ";@;;2026-04-09¶Nom;Table;Pts;Table;Pts¶Ana;1;2;1;4¶Bob;1;7;1;9¶Cyd;1;4;1;0")
    assert ("The dates run across the top" in errors, "--date" in errors) == (True, False)


@pytest.mark.parametrize(
    "text",
    [
        "Date;Nom;Manche 1;Manche 2¶@;Ana;12;2¶@;Bob;7;9¶@;Cyd;4;6",
        ";;Partie 1;Partie 2¶Date;Nom;Pts;Pts;Total¶@;Ana;12;2;14¶@;Bob;7;9;16¶@;Cyd;4;6;10",
        "@¶;Partie 1;;Partie 2¶Nom;Table;Pts;Table;Pts;Total¶Ana;1;12;1;2;14¶Bob;1;7;1;9;16¶Cyd;1;4;1;6;10",
    ],
)
def test_two_games_across_are_neither_lost_nor_added_up(text):
    answered(RESULTS, text)
    assert sheets() == [*ONE_TABLE, ("04-02", 2, 1, {"Ana": 2, "Bob": 9, "Cyd": 6})]


def test_running_totals_are_not_taken_for_games_unasked():
    assert "If they are running totals" in attempt(RESULTS, "@¶Manche;Ana;Bob;Cyd¶1;4;2;0¶2;8;7;2¶3;12;7;4")


def test_points_for_places_are_not_taken_for_hearts_unasked():
    rows = "¶@;1;Ana;6¶;;Bob;4¶;;Cyd;2¶;2;Dan;2¶;;Eve;6¶;;Fay;4"
    assert "Most tables score 6, 4, 2" in attempt(RESULTS, f"Date;Table;Nom;Points{rows}")
    assert attempt(RESULTS, f"Date;Table;Nom;Cœurs{rows}") == ""
    assert attempt(RESULTS, f"Date;Table;Nom;Points{rows}", "--keep", "6, 4, 2") == ""


def test_the_headers_row_and_the_date_can_be_given():
    text = "Nom;Points¶Zed;100¶¶Qui;2026¶Ana;12¶Bob;7¶Cyd;4"
    options = ["--header-row", "4", "--column", "player=Qui", "--column", "hearts=2026"]
    assert "--date YYYY-MM-DD" in attempt(RESULTS, text, *options)
    assert (attempt(RESULTS, text, *options, "--date", "2026-04-02"), sheets()) == ("", ONE_TABLE)


def test_a_row_of_data_is_not_made_a_header_by_an_answer():
    options = ["--column", "date=2026-04-02", "--column", "player=Dan", "--column", "hearts=9"]
    assert "No column is headed “Dan”" in attempt(RESULTS, "@;Dan;9¶@;Ana;12¶@;Bob;7¶@;Cyd;4", *options)


def test_hearts_that_are_all_zero_need_a_word_each_time():
    text = "Date;Nom;Pts¶@;Ana;0¶@;Bob;0¶@;Cyd;0"
    assert answered(RESULTS, text) == answered(RESULTS, text) == "--zeros"


def test_a_formula_never_calculated_is_asked_about_only_where_it_is_read():
    def book(header):
        return xlsx_of([["Date", "Nom", "Cœurs", header], *(["2026-04-02", *row, "=1+1"] for row in SCORES)])

    assert "row 2, column D (Table): This formula has no saved result" in attempt(RESULTS, book("Table"))
    assert (attempt(RESULTS, book("Remarque")), sheets()) == ("", ONE_TABLE)


def test_a_formula_never_calculated_may_be_left_out_only_if_the_file_can_do_without_it():
    def book(*headers):
        rows = (["2026-04-02", name, "=1+1", *[hearts] * len(headers)] for name, hearts in SCORES)
        return xlsx_of([["Date", "Nom", "Cœurs", *headers], *rows])

    errors = attempt(RESULTS, book())
    assert (errors.count("This formula has no saved result"), "--column" in errors) == (1, False)
    assert answered(RESULTS, book("Herzen")) == "--column 'ignore=Cœurs' --column hearts=Herzen"
    assert sheets() == ONE_TABLE


def test_a_player_across_the_top_may_be_named_like_a_header():
    text = "Date;Ana;Last;Cyd¶@;12;7;4"
    assert answered(RESULTS, text).count("own hearts") == 3
    assert (names(), attempt(RESULTS, text)) == (["Ana", "Cyd", "Last"], "")


def test_a_player_who_forfeits_is_not_taken_off_the_table_unasked():
    text = "Date;Nom;Pts;Statut¶@;Ana;12¶@;Bob;7¶@;Cyd;4¶@;Dan;0;Forfait"
    assert "--keep Forfait" in attempt(RESULTS, text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Nom;Statut¶Ana;Confirmé¶Dan;Pas confirmé¶Bob;Zugesagt",
            "--leave-out 'Pas confirmé' --keep Zugesagt",
        ),
        ("Nom;Suivi¶Ana;¶Dan;annulé¶Bob;", "--column status=Suivi"),
        ("Nom;Présent¶Ana;oui¶Bob;non", "--column 'ignore=Présent'"),
        ("N°;Nom¶1;Ana¶2;Bob", "--column 'ignore=N°'"),
        ("Nom;Geboren¶Ana;1990-04-25¶Bob;1975-01-30", "--column 'birth date=Geboren'"),
        ("Nom;Joined¶Ana;2021-04-25¶Bob;2022-01-30", "--column ignore=Joined"),
        ("Ana;Lyon¶Bob;Lyon", "--header-row 0 --column player=A"),
        ("Numéro;Nom¶1;Ana¶2;Bob¶3;Ana", "--column 'ignore=Numéro'"),
        ("Nom;Numéro¶Ana;06 11 22 33 44¶Bob;0611223345", "--column 'ignore=Numéro'"),
        ("Nom;Carte¶Ana;https://club.test/a¶Bob;https://club.test/b", ""),
    ],
)
def test_a_list_of_people_is_read_rightly_and_then_unasked(text, options):
    answers = [answered(PLAYERS, text), answered(PLAYERS, text)]
    assert (answers, names()) == ([options, ""], ["Ana", "Bob"])


def test_a_first_row_of_unknown_words_may_be_the_header():
    text = "Wer;Wo¶Ana;Lyon¶Bob;Lyon"
    assert "--header-row 0 | --header-row 1" in attempt(PLAYERS, text)
    assert attempt(PLAYERS, text, "--header-row", "1", "--column", "player=Wer") == ""
    assert (attempt(PLAYERS, text), names()) == ("", ["Ana", "Bob"])


def test_two_halves_of_a_name_with_no_header_are_both_read():
    assert "'first name=B'" in answered(PLAYERS, "ROUX;Ana¶ROY;Bob¶NEY;Cyd")
    assert names() == ["Ana ROUX", "Bob ROY", "Cyd NEY"]


def test_a_second_list_of_names_is_asked_about_once():
    book = xlsx_of(Adultes=[["Nom"], ["Ana"]], Enfants=[["Nom"], ["Bob"]], Radiés=[["Nom"], ["Zed"]])
    assert attempt(PLAYERS, book).count("It is another list of names") == 2
    assert attempt(PLAYERS, book, "--keep", "Enfants", "--leave-out", "Radiés") == ""
    assert (attempt(PLAYERS, book), names()) == ("", ["Ana", "Bob"])


def test_a_status_in_any_language_can_be_left_out():
    text = "Nom;Teilnahme¶Ana;Zugesagt¶Dan;Abgesagt¶Bob;Zugesagt"
    assert "--column status=Teilnahme" in attempt(PLAYERS, text)
    options = ["--column", "status=Teilnahme", "--keep", "zugesagt", "--leave-out", "Abgesagt"]
    assert (attempt(PLAYERS, text, *options), names()) == ("", ["Ana", "Bob"])


def test_an_overlong_public_name_is_told_at_its_own_column():
    assert "row 2, column B (Nom public)" in attempt(PLAYERS, f"Nom;Nom public¶Ana Roux;{'A' * 200}")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Platz;Nom;Pts¶1;Ana;8¶2;Bob;8¶3;Cyd;2", "--column rank=Platz"),
        ("Rang;Nom;Total;Points¶1;Ana;31;8¶2;Bob;24;8¶3;Cyd;9;2", "--column points=Points"),
        ("Rang;Nom;J1;J2;J3¶1;Ana;2;5;8¶2;Bob;4;6;8¶3;Cyd;0;1;2", "--running-totals"),
        ("Rang;Nom;Pts¶;Juniors¶1;Ana;8¶2;Bob;8¶3;Cyd;2", "--leave-out Juniors"),
        ("Rang;Nom;J1;J2¶;Catégorie Juniors¶1;Ana;4;4¶2;Bob;8¶3;Cyd;2;0", "--leave-out 'Catégorie Juniors'"),
        (
            "Rang;Nom;J1;J2¶;Seniors Hommes¶1;Ana Roux;4;4¶2;Bob Faux;8¶;Jeunes Espoirs¶3;Cyd Ney;2;0",
            "--leave-out 'Seniors Hommes' --leave-out 'Jeunes Espoirs'",
        ),
    ],
)
def test_a_ranking_is_read_rightly(text, options):
    assert answered(RANKING, text) == options
    assert list(FinalStanding.objects.order_by("rank").values_list("rank", "points")) == [
        (1, 8),
        (2, 8),
        (3, 2),
    ]


@pytest.mark.parametrize(
    ("rows", "options"),
    [
        ("Seniors Femmes¶Ana Roux;7¶Seniors Hommes¶Bob Faux;8", "'Seniors Femmes' 'Seniors Hommes'"),
        ("Section Adultes¶Ana Roux;7¶¶Jeunes Espoirs¶Bob Faux;8", "'Section Adultes' 'Jeunes Espoirs'"),
        ("Ana Roux¶Bob Faux;8", ""),
    ],
)
def test_titles_of_groups_are_no_members_though_they_look_like_names(rows, options):
    assert answered(PLAYERS, f"Joueur;Licence¶{rows}").replace("--leave-out ", "") == options
    assert names() == ["Ana Roux", "Bob Faux"]


def test_members_who_merely_lack_a_number_are_not_asked_about():
    assert answered(PLAYERS, "Joueur;Licence¶Ana Roux¶Bob Faux;8¶Cyd Roux¶Dan Roy;9") == ""
    assert len(names()) == 4


@pytest.mark.parametrize(
    ("text", "options", "points"),
    [
        ("Nom;Pts¶Ana;1,245¶Bob;980", ["--thousands"], [1245, 980]),
        ("Nom;Pts¶Ana;1.245¶Bob;1", ["--no-thousands"], [1.25, 1]),
        ("Rang;Nom;Pts¶1;Ana;61¶2;Bob;40¶1;Cyd;70", ["--by-points"], [70, 61, 40]),
        ("Nom;Avant;Après¶Ana;40;61¶Bob;70;50¶Cyd;55;40", ["--column", "points=Après"], [61, 50, 40]),
    ],
)
def test_a_ranking_whose_points_or_ranks_are_in_doubt_is_asked_about(text, options, points):
    offered = re.search("one of: (.*)", attempt(RANKING, text))[1].split(" | ")
    assert options in map(shlex.split, offered)
    assert attempt(RANKING, text, *options) == ""
    assert list(FinalStanding.objects.order_by("rank").values_list("points", flat=True)) == points


def test_what_is_said_of_one_rankings_figures_does_not_hold_for_the_next():
    grid = "Rang;Nom;J1;J2;J3¶1;Ana;2;5;1,008¶2;Bob;4;6;8¶1;Cyd;0;1;2"
    options = ["--running-totals", "--thousands", "--by-points"]
    assert attempt(RANKING, grid, *options) == ""
    assert attempt([*RANKING[:-1], "Next"], "Rang;Nom;J1;J2;J3¶2;Ana;9,5;1,125;0¶1;Bob;1;0;4") == ""
    standings = FinalStanding.objects.order_by("league__created_at", "rank")
    assert [(line.member.name, float(line.points)) for line in standings] == [
        *[("Ana", 1008), ("Bob", 8), ("Cyd", 2)],
        *[("Bob", 5), ("Ana", 10.63)],
    ]


def test_a_number_that_counted_one_lists_rows_is_a_licence_in_another():
    assert answered(PLAYERS, "Numéro;Nom¶1;Ana¶2;Bob¶3;Cyd")
    assert attempt(PLAYERS, "nom;numéro;date de naissance¶Dan;4471") == ""
    assert Member.objects.exclude(number="").get().number == "4471"


def test_rounds_that_were_games_in_one_file_are_rounds_in_another():
    assert answered(RESULTS, "Date;Nom;Manche 1;Manche 2¶@;Ana;12;2¶@;Bob;7;9¶@;Cyd;4;6")
    rows = "2026-04-09;Ana;4;3;0¶;Bob;2;0;5¶;Cyd;0;2;2"
    assert attempt(RESULTS, f"Date;Nom;Manche 1;Manche 2;Manche 3¶{rows}") == ""
    assert sheets()[2:] == [("04-09", 1, 1, {"Ana": 7, "Bob": 7, "Cyd": 4})]


def test_another_number_with_decimals_shows_that_none_is_in_the_thousands():
    assert attempt(RANKING, "Nom;Pts¶Ana;3,333¶Bob;2,5") == ""
    assert max(FinalStanding.objects.values_list("points", flat=True)) < 4


ONE, OTHER = "Ana;12¶Bob;7¶Cyd;4", "Dan;2¶Eve;0¶Fay;9"


@pytest.mark.parametrize(
    ("rows", "options", "places"),
    [
        (f"Nom;Pts¶Poule A¶{ONE}¶Poule B¶{OTHER}", "table=Poule", [(1, 1), (1, 2)]),
        (f"Tisch 1¶Nom;Pts¶{ONE}¶¶Tisch 2¶Nom;Pts¶{OTHER}", "table=Tisch", [(1, 1), (1, 2)]),
        (f"Nom;Pts¶Tour 1¶{ONE}¶Tour 2¶{OTHER}¶Tour 3¶{ONE}", "game=Tour", [(1, 1), (2, 1), (3, 1)]),
        (f"Nom;Pts¶Tour 1 - Table 2¶{ONE}¶Tour 2 - Table 3¶{OTHER}", "game=Tour", [(1, 2), (2, 3)]),
        (
            f"Nom;Pts¶Tour 1¶Poule A¶{ONE}¶Poule B¶{OTHER}¶Tour 2¶Poule A¶{ONE}",
            "game=Tour table=Poule",
            [(1, 1), (1, 2), (2, 1)],
        ),
    ],
)
def test_numbered_titles_between_the_players_are_asked_about_once(rows, options, places):
    assert answered(RESULTS, f"@¶{rows}").replace("--column ", "") == options
    assert [sheet[1:3] for sheet in sheets()] == places
    assert sheets()[0][3] == dict(SCORES)
    assert attempt(RESULTS, f"2026-04-09¶{rows}", "--force") == ""
    assert [sheet[1:3] for sheet in sheets()] == places * 2


@pytest.mark.parametrize(
    ("word", "second", "role", "place"),
    [("Tour", ["Ana", "Bob", "Cyd"], "game", (2, 1)), ("Poule", ["Dan", "Eve", "Fay"], "table", (1, 2))],
)
def test_numbered_tabs_of_one_evening_are_asked_about_once(word, second, role, place):
    def book(day):
        tabs = {f"{word} 1": SCORES, f"{word} 2": zip(second, (2, 0, 9), strict=True)}
        return xlsx_of(**{name: [[day], ["Nom", "Pts"], *rows] for name, rows in tabs.items()})

    assert answered(RESULTS, book("2026-04-02")) == f"--column {role}={word}"
    assert attempt(RESULTS, book("2026-04-09"), "--force") == ""
    assert [sheet[1:3] for sheet in sheets()] == [(1, 1), place] * 2


def test_one_players_zero_is_no_evening_of_zeros_in_a_file_sorted_by_name():
    rows = "@;Ana;0¶2026-04-09;Ana;2¶@;Bob;7¶2026-04-09;Bob;0¶@;Cyd;4¶2026-04-09;Cyd;9"
    assert attempt(RESULTS, f"Date;Nom;Pts¶{rows}", "--leave-out", "0, 0, 0") == ""
    assert [list(sheet[3].values()) for sheet in sheets()] == [[0, 7, 4], [2, 0, 9]]


def test_numbered_titles_may_be_mere_remarks():
    rows = "@¶Nom;Pts¶Équipe A¶Ana;12¶Bob;7¶Équipe B¶Cyd;4"
    assert attempt(RESULTS, rows, "--column", "ignore=Équipe") == ""
    assert sheets() == ONE_TABLE


def test_titles_that_number_the_evenings_need_no_answer():
    assert answered(RESULTS, f"Journée 1 - @¶Nom;Pts¶{ONE}¶Journée 2 - jeudi 9 avril 2026¶{OTHER}") == ""
    assert [sheet[:3] for sheet in sheets()] == [("04-02", 1, 1), ("04-09", 1, 1)]


def test_a_heading_among_the_ranks_is_told_what_to_do():
    assert "row 2, column B (Nom): The player's name is missing. If this row is only a heading" in attempt(
        RANKING, "Rang;Nom;Pts¶Juniors¶1;Ana;8"
    )


@pytest.mark.parametrize("header", ["name;number;birth date", "nom;numéro;date de naissance"])
def test_our_list_of_members_needs_no_answer_for_a_name_in_capitals(header):
    assert attempt(PLAYERS, f"{header}¶Ana Roux¶Bob Faux¶JP¶Zoé Ney") == ""
    assert "JP" in names()


@pytest.mark.parametrize(
    "people", [["Ana;Roux", "Bob;Faux", "Cyd;Ney"], ["Ana Roux;Nana", "Bob Faux;Bobby", "Cyd Ney;Cycy"]]
)
def test_of_two_columns_of_names_the_likelier_reading_is_offered_first(people):
    assert answered(RESULTS, "Date;Joueur;Nom;Pts" + "".join(f"¶@;{person};4" for person in people))
    assert names() == ["Ana Roux", "Bob Faux", "Cyd Ney"]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_exported_standings_need_no_answer(language):
    answered(RESULTS, "Date;Nom;Pts¶@;Ana;12¶@;Bob;7¶@;Cyd;4")
    exported = run("export_standings", *LEAGUE, "--language", language)[1]
    assert attempt([*RANKING[:-1], "Past"], exported) == ""
    assert FinalStanding.objects.get(rank=1).points == 100
