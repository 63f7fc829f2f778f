"""Files shaped like clubs' own, in other words than ours. Each is asked about until it is read rightly."""

import pytest

from games.models import FinalStanding, Member
from tests.management.test_questions import (
    ONE_TABLE,
    PLAYERS,
    RANKING,
    RESULTS,
    _in_an_empty_folder,  # noqa: F401
    answered,
    attempt,
    names,
    sheets,
)

pytestmark = pytest.mark.django_db
SECOND_GAME = ("04-02", 2, 1, {"Ana": 2, "Bob": 9, "Cyd": 6})
FOURTH_GAME = ("04-02", 4, 1, {"Ana": 3, "Bob": 0, "Cyd": 0})
SECOND_TABLE = ("04-02", 1, 2, {"Dan": 2, "Eve": 9, "Fay": 6})


@pytest.mark.parametrize(
    ("text", "options", "more"),
    [
        (
            "Ziegenclub¶¶Datum;Spiel;Tisch;Spieler;Herzen;Platz¶@;1;1;Ana;12;1¶@;1;1;Bob;7;2¶@;1;1;Cyd;4;3¶"
            "@;1;2;Dan;2;3¶@;1;2;Eve;9;1¶@;1;2;Fay;6;2",
            "--column player=Spieler --column hearts=Herzen --column date=Datum --column table=Tisch",
            [SECOND_TABLE],
        ),
        (
            "Date;Table;Nom;Pts¶@;1;Ana;12¶;;Bob;7¶;;Cyd;4¶;;Cumul;23¶;2;Dan;2¶;;Eve;9¶;;Fay;6¶;;Cumul;17",
            "--leave-out Cumul",
            [SECOND_TABLE],
        ),
        (
            "Date;Table;Nom;Pts¶@;Cheminée;Ana;12¶;;Bob;7¶;;Cyd;4¶;Bar;Dan;2¶;;Eve;9¶;;Fay;6",
            "--column table=Table",
            [SECOND_TABLE],
        ),
        (
            "Date;Nom;Tour 1;Tour 2;Total¶@;Ana;12;2;14¶@;Bob;7;9;16¶@;Cyd;4;6;10",
            "--column 'hearts 1=Tour 1' --column 'hearts 2=Tour 2'",
            [SECOND_GAME],
        ),
        (
            "Date;Nom;Score 2;Score 1;Total¶@;Ana;2;12;14¶@;Bob;9;7;16¶@;Cyd;6;4;10",
            "--column 'hearts 1=Score 1' --column 'hearts 2=Score 2'",
            [SECOND_GAME],
        ),
        ("Date;Ana;Bob;Cyd¶@;12;7;4¶;2;9;6¶;14;16;10", "", [SECOND_GAME]),
        (
            "Date;Ana;Bob;Cyd¶@;12;7;4¶;2;9;6¶;14;16;10¶@;2;2;2¶;3;0;0¶;5;2;2",
            "",
            [SECOND_GAME, ("04-02", 3, 1, dict.fromkeys(["Ana", "Bob", "Cyd"], 2)), FOURTH_GAME],
        ),
        ("Date;Ana;Bob;Cyd;Bonus¶@;12;7;4;2¶@;2;9;6;0", "--column ignore=Bonus", [SECOND_GAME]),
        ("Date;Ana;Bob;Cyd;Gewinner¶@;12;7;4;Ana¶;2;9;6;Bob", "", [SECOND_GAME]),
        ("Envoi;Date;Ana;Bob;Cyd¶@ 22:01;@;12;7;4¶@ 22:02;@;2;9;6", "", [SECOND_GAME]),
        ("Date;Ana;Bob;Cyd;État¶@;12;7;4;jouée¶;2;9;6;annulée", "--keep 'jouée'", []),
        ("Date;Nom;Points;Biques¶@;Ana;6;12¶@;Bob;4;7¶@;Cyd;4;4", "--column hearts=Biques", []),
        ("Soirée du @¶Jour;Nom;Pts¶jeudi;Ana;12¶jeudi;Bob;7¶jeudi;Cyd;4", "--column ignore=Jour", []),
        ("Date d'envoi;Joué;Nom;Pts¶2026-05-01;@;Ana;12¶;;Bob;7¶;;Cyd;4", "--column 'date=Joué'", []),
    ],
)
def test_the_likeliest_answers_give_the_right_sheets_and_are_remembered(text, options, more):
    assert answered(RESULTS, text) == options
    assert sheets() == [*ONE_TABLE, *more]
    assert names() == sorted({name for *_where, hearts in sheets() for name in hearts})
    assert attempt(RESULTS, text.replace("@", "2026-04-09"), "--force") == ""


def test_first_names_across_the_top_are_confirmed_once_with_those_who_have_yet_to_play():
    text = "Date;Ana;Bob;Cyd;Dan;Prime;Eve¶@;12;7;4;3;10¶@;2;9;6;8;0"
    assert "Is each of these new names a player?" in (refusal := attempt(RESULTS, text))
    assert "--column ignore=Prime" in refusal
    assert "own hearts=Eve" in (options := answered([*RESULTS, "--column", "ignore=Prime"], text))
    assert ("ignore" in options, names()) == (False, ["Ana", "Bob", "Cyd", "Dan"])
    assert attempt(RESULTS, f"{text}¶2026-04-09;5;;3;4;10;9") == ""


def test_a_guests_column_and_a_column_of_rounds_are_asked_about_among_the_players():
    text = "Date;Deal;Ana;Bob;Cyd;Guest¶@;1;2;0;3;5¶;2;3;2;0;4¶;3;0;4;0;0¶;4;2;0;0;0"
    assert answered(RESULTS, text).startswith("--column round=Deal --column 'own hearts=Guest'")
    assert sheets() == [("04-02", 1, 1, {"Ana": 7, "Bob": 6, "Cyd": 3, "Guest": 9})]


def test_a_column_of_marks_may_tell_the_visitors():
    text = "Date;Nom;Pts;Gast¶@;Ana;12;¶@;Bob;7;x¶@;Cyd;4;"
    assert "--column visitor=Gast" in attempt(RESULTS, text)
    assert attempt(RESULTS, text, "--column", "visitor=Gast") == ""
    assert Member.objects.get(is_visitor=True).name == "Bob"


def test_a_player_whose_score_is_the_sum_of_the_others_can_be_kept_and_needs_no_word_in_an_export():
    rows = "¶@;Ana;2¶@;Bob;3¶@;Cyd;4¶@;Dan;9"
    assert attempt(RESULTS, "date;game;table;player;hearts" + rows.replace("@", "@;1;1"), "--dry-run") == ""
    assert "--leave-out Dan | --keep Dan" in attempt(RESULTS, f"Date;Nom;Pts{rows}")
    assert (attempt(RESULTS, f"Date;Nom;Pts{rows}", "--keep", "Dan"), len(names())) == ("", 4)


def test_tables_side_by_side_are_told_to_go_one_under_the_other():
    text = "@¶Joueur;Cœurs;;Joueur;Cœurs¶Ana;12;;Dan;2¶Bob;7;;Eve;9¶Cyd;4;;Fay;6"
    assert "put one under the other" in attempt(RESULTS, text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Teilnehmer¶Ana Roux¶Bob Roux¶Cyd Faux", "--leave-out Teilnehmer"),
        ("Nom¶Ana Roux¶Bob Roux¶¶Les nouveaux¶Cyd Faux", "--leave-out 'Les nouveaux'"),
        ("Nom;Prénom¶Adultes¶Roux;Ana¶Roux;Bob¶Enfants¶Faux;Cyd", "--leave-out Adultes --leave-out Enfants"),
        (
            "Name;Vorname;Ort¶Roux;Ana;Basel¶Roux;Bob;Basel¶Faux;Cyd;Ulm",
            "--column 'first name=Vorname' --column ignore=Ort",
        ),
    ],
)
def test_the_likeliest_answers_give_the_right_people_and_are_remembered(text, options):
    assert [answered(PLAYERS, text), answered(PLAYERS, text)] == [options, ""]
    assert names() == ["Ana Roux", "Bob Roux", "Cyd Faux"]


def test_a_whole_name_beside_a_part_of_it_is_asked_about_and_an_answer_holds_over_two_halves():
    assert "player=Joueur" in attempt(PLAYERS, "Joueur;Nom¶Ana Roux;Roux")
    text = "Prénom;Surname;Alias¶Gérard;Faux;Gégé"
    assert (attempt(PLAYERS, text, "--column", "player=Alias"), names()) == ("", ["Gégé"])


def test_a_nickname_among_whole_names_needs_no_word():
    assert attempt(PLAYERS, "name;number¶Gégé¶Ana Roux¶Bob Roux¶Cyd Faux") == ""


def test_a_second_column_that_could_leave_someone_out_is_asked_about_beside_a_status():
    text = "Nom;Statut;Viendra¶Ana;Payé;oui¶Dan;Payé;non¶Bob;Payé;oui"
    assert "--column status=Viendra" in attempt(PLAYERS, text)
    assert answered([*PLAYERS, "--column", "status=Viendra"], text) == "--keep oui --leave-out non"
    assert names() == ["Ana", "Bob"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Platz;Spieler;Abende;Punkte¶1;Ana;2;30¶2;Bob;4;20¶3;Cyd;3;10¶;Gesamt;9;60",
            "--column player=Spieler --column points=Punkte --column rank=Platz --leave-out Gesamt",
        ),
        ("Name;Place;Score¶Ana;Leeds;30¶Bob;York;20¶Cyd;Hull;10", "--column ignore=Place"),
        ("Joueur;Sept;Oct;Cumul¶Ana;10;20;30¶Bob;;20;20¶Cyd;4;6;10", "--column points=Cumul"),
    ],
)
def test_the_likeliest_answers_give_the_right_ranking(text, options):
    assert answered(RANKING, text) == options
    ranked = FinalStanding.objects.order_by("rank").values_list("rank", "member__name", "points")
    assert list(ranked) == [(1, "Ana", 30), (2, "Bob", 20), (3, "Cyd", 10)]
