import pytest

from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.person import Person
from games.spreadsheets.matching.roster import Roster
from games.spreadsheets.matching.steps import match_mentions
from games.spreadsheets.notes import Notes, Place

JEAN = Person("Jean-Éric d'Œuf", "007")
LEA_1, LEA_2 = Person("Léa Roux", "1"), Person("Lea ROUX", "2")
HUGO = Person("Hugo Modèle")


def match(*mentions, create=False, former=()):
    notes = Notes()
    places = {
        Mention(*([m] if isinstance(m, str) else m)): Place(row=row) for row, m in enumerate(mentions, 2)
    }
    found = match_mentions(Roster([JEAN, LEA_1, LEA_2, HUGO], former), places, notes, create=create)
    return (
        [found.get(m) for m in places],
        " ".join(map(str, notes.errors)),
        " ".join(map(str, notes.warnings)),
    )


@pytest.mark.parametrize(
    "name",
    [
        "JEAN ERIC D OEUF",
        "jean–éric d’œuf",
        "D'ŒUF, Jean-Éric",
        "JeanEric dOeuf",
        "Doeuf Jean Eric",
        "Jean-Eric d´Oeuf",
    ],
)
def test_a_name_matches_whatever_its_case_accents_marks_spacing_and_order(name):
    assert match(name) == ([JEAN], "", "")


def test_the_same_letters_in_another_order_are_another_name():
    assert match("Gohu Modèle")[0] == [None]


def test_a_merged_members_old_name_and_number_still_match():
    assert (
        match("Hugues M.", ("Hugues M.", "44"), ("", "44"), former=[(HUGO, "Hugues M.", "44")])[0]
        == [HUGO] * 3
    )


def test_a_name_that_fits_two_members_is_an_error_that_names_them():
    errors = match("Léa Roux", create=True)[1]
    assert "could be any of “Léa Roux (no. 1)”, “Lea ROUX (no. 2)”" in errors


def test_a_number_tells_namesakes_apart():
    assert match(("Léa Roux", "2"), ("roux lea", "1")) == ([LEA_2, LEA_1], "", "")


def test_a_number_matches_without_the_zeros_that_a_spreadsheet_drops():
    assert match((JEAN.name, "7")) == ([JEAN], "", "")


@pytest.mark.parametrize("create", [True, False])
@pytest.mark.parametrize(
    ("mention", "error"),
    [
        (("Hugo Modèle", "1"), "belongs to “Léa Roux”"),
        ((JEAN.name, "9"), "the club has “Jean-Éric d'Œuf (no. 007)”"),
    ],
)
def test_a_name_that_contradicts_its_number_is_an_error(mention, error, create):
    found, errors, _warnings = match(mention, create=create)
    assert found == [None]
    assert error in errors


def test_a_namesake_is_created_when_the_file_lists_both():
    (new, known), errors, _warnings = match((JEAN.name, "9"), (JEAN.name, "007"), create=True)
    assert (new.number, known, errors) == ("9", JEAN, "")


def test_a_member_with_no_number_takes_one_number_only():
    assert match(("Hugo Modèle", "5")) == ([HUGO], "", "")
    assert "several numbers" in match(("Hugo Modèle", "5"), ("Hugo Modèle", "6"), create=True)[1]


def test_two_new_names_cannot_share_a_number():
    assert "belongs to “Ana”" in match(("Ana", "5"), ("Bob", "5"), create=True)[1]


@pytest.mark.parametrize(
    "name", ["Hugo Modelle", "Hgou Modèle", "Ugo Modelle", "Hugo", "Hugo M.", "Hugo Modèle Roux"]
)
def test_an_unknown_name_is_an_error_that_suggests_near_ones(name):
    assert match(name)[1] == f"row 2: “{name}” is not a member of the club. Did you mean “Hugo Modèle”?"


@pytest.mark.parametrize("name", ["Hugo Modelle", "Ugo Modelle", "Hugo M"])
def test_when_creating_a_near_name_is_a_warning(name):
    (new,), errors, warnings = match(name, create=True)
    assert (new.name, errors) == (name, "")
    assert "close to “Hugo Modèle”" in warnings


def test_a_near_name_is_still_found_in_a_large_club():
    crowd = [
        f"{first}{second}{third} Ombre"
        for first in "BCDFGHJKLM"
        for second in "aeiou"
        for third in "pqrstvwxyz"
    ]
    assert (
        "“Anaïs Beuf” is new, but close to “Anaïs Bœuf”"
        in match("Anaïs Bœuf", *crowd, "Anaïs Beuf", create=True)[2]
    )


def test_a_new_member_keeps_the_first_spelling_met():
    found, errors, warnings = match("Zoé Lecœur", ("LECOEUR Zoe", "8"), "zoe lecoeur", create=True)
    assert (len(set(found)), found[0].name, found[0].number, errors, warnings) == (
        1,
        "Zoé Lecœur",
        "8",
        "",
        "",
    )
