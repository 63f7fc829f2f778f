from datetime import date

import pytest

from games.spreadsheets.answers import Answers
from games.spreadsheets.layouts.players import read_players
from games.spreadsheets.notes import Notes
from tests.support.spreadsheets import CALENDAR, HEADER, ROWS, csv_of, xlsx_of

PEOPLE = [
    ("Anaïs Bœuf", "12", date(1968, 4, 25)),
    ("Cléo d'Arc", "", date(2015, 2, 3)),
    ("Éva Sosie", "A7", None),
]


def read(data):
    notes = Notes()
    people = [(row.who.name, row.who.number, row.birth_date) for row in read_players(data, CALENDAR, notes)]
    return people, " ".join(map(str, notes.errors))


@pytest.mark.parametrize("save", [csv_of, xlsx_of])
@pytest.mark.parametrize(
    "table",
    [
        [["name", "number", "birth date"], *PEOPLE],
        [
            ["Joueurs"],
            [],
            ["Nom", "Licence", "Né(e) le"],
            *PEOPLE,
            ["Total : 3"],
            [],
            ["Mis à jour le 2 mai 2026"],
        ],
        [
            ["Membre", "NOM", "Prénom", "Numéro", "Date de naissance", "Date d'inscription"],
            ["oui", "Bœuf", "Anaïs", "12.0", "25/04/68", "01/09/2025"],
            ["oui", "d'Arc", "Cléo", "-", "03/02/15", "01/09/2025"],
            ["non", "Sosie", "Éva", "A7", "?", "01/09/2025"],
        ],
        [["First name", "Name", "Number", "Born"], *((person[0].split()[0], *person) for person in PEOPLE)],
    ],
)
def test_a_list_of_players_is_read_however_it_is_laid_out(save, table):
    assert read(save(table)) == (PEOPLE, "")


def test_a_single_column_may_hold_commas():
    assert read("Membres\n\nNom\nBœuf, Anaïs\n".encode()) == ([("Bœuf, Anaïs", "", None)], "")


def test_an_empty_column_is_not_part_of_the_name():
    assert read(b"Nom;\nAna;\n") == ([("Ana", "", None)], "")


def test_names_above_a_header_that_was_sorted_with_them_get_a_warning():
    read_players(b"Ana,1\nName,Number\nZed,2\n", CALENDAR, notes := Notes())
    assert [str(note) for note in notes.warnings] == ["row 2: The rows above this header are passed over."]


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nBob Roux\n",
        "Liste des inscrits\nAna\nBob Roux",
        "1. Ana\n2. Bob Roux",
        "- Ana\n\n- Bob Roux",
        "Ana <ana@cabris.test>\nBob Roux - 06 11 22 33 44",
    ],
)
def test_a_bare_list_of_names_is_read(text):
    assert read(text.encode()) == ([("Ana", "", None), ("Bob Roux", "", None)], "")


def test_a_bare_list_may_be_told_that_it_has_a_header_and_surnames_first():
    answers = Answers({"A": "surname first"}, has_header=True)
    (row,) = read_players(b"Tribu\nRoux Ana", CALENDAR, Notes(), answers)
    assert (row.who.name, row.who.surname) == ("Roux Ana", "Roux")


def test_a_comma_in_a_bare_list_is_part_of_the_name():
    assert [name for name, *_rest in read(b"Roux, Ana\nFaux, Bob\n")[0]] == ["Roux, Ana", "Faux, Bob"]


def test_two_columns_with_no_header_are_asked_about_and_lose_no_row():
    assert "Is this row a header?" in read(data := b"Roux;Ana\nFaux;Bob\n")[1]
    answers = Answers({"A": "last name", "B": "first name"})
    assert [row.who.name for row in read_players(data, CALENDAR, Notes(), answers)] == [
        "Ana Roux",
        "Bob Faux",
    ]


@pytest.mark.parametrize(
    "questions",
    [
        ["Quels sont vos nom et prénom ?", "Quand êtes-vous né(e) ?"],
        ["Quel est votre nom complet ?", "Quelle est votre date de naissance ?"],
        ["What's your full name?", "Your date of birth"],
        ["Votre nom et votre prénom", "Date de naissance de l'enfant"],
    ],
)
def test_a_forms_questions_are_headers_that_leave_the_first_name_first(questions):
    table = [
        ["Timestamp", *questions, "Êtes-vous membre ?"],
        ["01/03/2026 10:02", "Ana Roux", "1990-04-25", "Oui"],
    ]
    (row,) = read_players(csv_of(table), CALENDAR, Notes())
    assert (row.who.name, row.who.surname, row.birth_date) == ("Ana Roux", "", date(1990, 4, 25))


@pytest.mark.parametrize(
    ("header", "cells", "surname"),
    [
        (["Nom Prénom"], ["Le Gall Manon"], "Le Gall"),
        (["Nom Prénom"], ["Manon DURAND"], ""),
        (["Prénom Nom"], ["Manon Durand"], ""),
        (["Nom", "Prénom"], ["Le Gall (invitée)", "Marie Ange"], "Le Gall"),
        (["Nom adhérent", "Prénom adhérent"], ["Durand", "Manon"], "Durand"),
    ],
)
def test_a_header_may_tell_the_surname(header, cells, surname):
    assert read_players(csv_of([header, cells]), CALENDAR, Notes())[0].who.surname == surname


@pytest.mark.parametrize("cell", ["2014", "00/00/0000", "mars 2014", "14/07", "31/02/2000", "bientôt"])
def test_a_birth_date_that_cannot_be_read_is_left_empty_with_a_warning(cell):
    rows = read_players(csv_of([["name", "born"], ["Ana", cell], ["Bob", cell]]), CALENDAR, notes := Notes())
    assert ([row.birth_date for row in rows], notes.errors) == ([None, None], [])
    assert [(note.place.row, "left empty" in note.text) for note in notes.warnings] == [(2, True), (3, True)]


def test_a_refunded_or_cancelled_row_is_left_out_and_another_status_is_asked_about():
    statuses = ["Validé", "Remboursée", "Cancelled", "Non remboursé", "Partially refunded"]
    table = [["Order status", "Name"], *zip(statuses, ["Ana", "Bob", "Cyd", "Dan", "Eve"], strict=True)]
    assert read_players(csv_of(table), CALENDAR, notes := Notes()) == []
    assert [note.place.row for note in notes.questions] == [5, 6]
    answers = Answers(kept={"non rembourse": True, "Partially refunded": True})
    rows = read_players(csv_of(table), CALENDAR, notes := Notes(), answers)
    assert [row.who.name for row in rows] == ["Ana", "Dan", "Eve"]
    assert [note.place.row for note in notes.warnings] == [3, 4]


def test_a_number_keeps_the_zeros_that_its_cell_shows():
    def show_zeros(book):
        book.active["B2"].number_format = "0000"

    assert read(xlsx_of([["name", "number"], ["Ana", 42]], prepare=show_zeros))[0][0][1] == "0042"


@pytest.mark.parametrize(
    ("cell", "number"), [("1.01E+02", "101"), ("１２", "12"), ('="007"', "007"), ("1E5", "1E5")]
)
def test_a_number_is_taken_back_from_a_spreadsheets_notations(cell, number):
    assert read(csv_of([["name", "number"], ["Ana", cell]]))[0][0][1] == number


def test_a_number_that_excel_has_rounded_is_an_error():
    assert "cut this number short" in read(b"name;number\nAna;1,23457E+11\n")[1]


def test_a_birth_date_in_the_future_is_an_error():
    assert "row 2, column B (born): The birth date 2 May 2031" in read(b"name,born\nAna,2031-05-02\n")[1]


def test_the_members_tab_is_read_and_not_the_results_beside_it():
    assert read(xlsx_of(Results=[HEADER, *ROWS], Members=[["name", "number", "born"], *PEOPLE])) == (
        PEOPLE,
        "",
    )


@pytest.mark.parametrize(
    "footnote", ["Mis à jour le 2 mai", "* cotisation due", "Inscrits : 2", "Kept by Éva"]
)
def test_a_footnote_right_under_the_last_player_is_no_member(footnote):
    notes = Notes()
    rows = read_players(csv_of([["Nom"], ["Ana"], ["Jean de la Tour"], [footnote]]), CALENDAR, notes)
    assert [row.who.name for row in rows] == ["Ana", "Jean de la Tour"]
    assert list(map(str, notes.warnings)) == ["row 4: A row of remarks is passed over."]


def test_a_plain_column_of_names_counts_before_a_question():
    assert read(b"Joueur;Votre nom ?\nAna;Bob") == ([("Ana", "", None)], "")


def test_a_list_whose_names_are_all_empty_is_refused():
    assert read(b"Horodateur;Nom\n01/03/2026;")[1] == "No row is left with a name to import."


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Serez-vous des nôtres ?", ["Oui", "Non", "Oui"]),
        ("Avez-vous déjà payé ?", ["Oui", "Non", "Oui"]),
        ("Vient", ["Oui", "Non", "Peut-être"]),
        ("Antwort", ["Zugesagt", "Abgesagt", "Vielleicht"]),
        ("Réponse", ["Oui je viens", "Non je ne pourrai pas venir cette fois", "Oui je viens"]),
        ("Étape", ["1 - Retenu", "3 - Renoncé", "1 - Retenu"]),
        ("Suivi", ["", "Absent", ""]),
        ("Radié", ["", "x", ""]),
        ("Là", ["✅", "❌", "✅"]),
    ],
)
def test_a_column_that_could_be_a_status_is_asked_about(header, cells):
    data = csv_of([["Nom", header], *zip(["Ana Roux", "Bob Faux", "Cyd Bœuf"], cells, strict=True)])
    assert read_players(data, CALENDAR, notes := Notes()) == []
    assert [note.place.header for note in notes.questions] == [header]
    answers = Answers({header: "status"}, kept={cell: cell != cells[1] for cell in cells})
    assert [row.who.name for row in read_players(data, CALENDAR, Notes(), answers)] == [
        "Ana Roux",
        "Cyd Bœuf",
    ]


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Avez-vous déjà joué ?", ["Oui", "Non"]), ("Remarques", ["", "gaucher"]), ("Club", ["Cabris"] * 2)],
)
def test_a_column_that_can_leave_nobody_out_is_not_asked_about(header, cells):
    names = ["Ana Roux", "Bob Faux", "Cyd Bœuf", "Dan Ombre", "Eve Sosie", "Fay Morel"]
    table = [["Nom", header], *zip(names, cells * 3, strict=True), ["Mis à jour le 2 mai"]]
    assert read(csv_of(table))[1] == ""
