from datetime import date

import pytest

from games.models import AuditEntry
from games.queries.clubs.names import public_names
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.players import import_players
from tests.support.clubs import make_league
from tests.support.spreadsheets import csv_of

pytestmark = pytest.mark.django_db
BORN = date(1990, 4, 25)


@pytest.fixture
def club():
    return make_league(names=["Léa Exemple"])[0].club


def load(club, *rows, create=True):
    return import_players(club=club, data=csv_of([["name", "number", "birth date"], *rows]), create=create)


def members(club):
    return list(club.members.values_list("name", "number", "birth_date"))


def test_new_names_are_added_and_known_ones_get_their_number_and_birth_date(club):
    load(club, ["EXEMPLE Lea", 12, BORN], ["Noé Dupré"])
    assert members(club) == [("Léa Exemple", "12", BORN), ("Noé Dupré", "", None)]
    assert AuditEntry.objects.get().via == "import"


def test_an_empty_cell_erases_nothing_and_a_second_import_changes_nothing(club):
    load(club, ["Léa Exemple", 12, BORN], ["Noé Dupré"])
    plan = load(club, ["Léa Exemple"], ["Noé Dupré"])
    assert (members(club)[0], plan.unchanged) == (("Léa Exemple", "12", BORN), 2)


def test_members_are_changed_in_the_order_of_their_keys(club):
    names = [f"Player {letter}" for letter in "ABCDEFGH"]
    load(club, *([name] for name in names))
    load(club, *([name, number] for number, name in enumerate(names, 1)))
    changed = list(AuditEntry.objects.order_by("id").values_list("member", flat=True))
    assert (len(changed), changed) == (8, sorted(changed))


def test_namesakes_are_told_apart_by_their_numbers(club):
    load(club, ["Noé Dupré", 1], ["Noé Dupré", 2, BORN])
    assert members(club)[1:] == [("Noé Dupré", "1", None), ("Noé Dupré", "2", BORN)]


def test_a_name_listed_twice_is_one_member_with_a_warning(club):
    plan = load(club, ["Noé Dupré"], ["noe dupre", "", BORN])
    assert members(club)[1:] == [("Noé Dupré", "", BORN)]
    assert "is also on row 2" in plan.notes.warnings[0].text


def test_a_changed_birth_date_gets_a_warning(club):
    load(club, ["Léa Exemple", "", BORN])
    assert "changes to 2 May 2012" in load(club, ["Léa Exemple", "", "2012-05-02"]).notes.warnings[0].text


@pytest.mark.parametrize(
    ("rows", "create", "error"),
    [
        ([["Noé Dupré", "", BORN], ["Noé Dupré", "", "2012-05-02"]], True, "number both"),
        ([["Noé Dupré", 1], ["Noé Dupré"]], True, "number both"),
        ([["Noé Dupré", 1], ["Zoé Lecœur", 1]], True, "belongs to “Noé Dupré”"),
        ([["Noé Dupré"], ["Léa Exemple", "9" * 31]], True, "30 printable characters"),
        ([["Léa Exemple", 1], ["Noé Dupré"]], False, "is not a member"),
    ],
)
def test_one_error_refuses_the_whole_list(club, rows, create, error):
    with pytest.raises(ImportRefused) as raised:
        load(club, *rows, create=create)
    (told,) = raised.value.plan.notes.errors
    assert (told.place.row, members(club)) == (3, [("Léa Exemple", "", None)])
    assert error in told.text


@pytest.mark.parametrize(
    "text", ["Nom Prénom\nDurand Manon", "Nom\nDURAND Manon", "Nom;Prénom\nDurand;Manon"]
)
def test_a_surname_that_the_file_tells_is_not_published(club, text):
    import_players(club=club, data=text.encode(), create=True)
    assert sorted(public_names(club).values()) == ["Léa E.", "Manon D."]


def test_a_file_tells_the_surname_of_a_member_who_was_stored_surname_first(club):
    load(club, ["Durand Manon"])
    import_players(club=club, data="Nom Prénom\nDurand Manon\nExemple Léa".encode(), create=False)
    assert sorted(public_names(club).values()) == ["Léa E.", "Manon D."]


def test_a_guests_mark_makes_a_visitor_and_is_no_part_of_the_name(club):
    for _twice in range(2):
        load(club, ["Hugo (invité)"], ["Zoé Roux (guest)"], ["Léa Exemple (invitée)"])
    expected = [("Hugo", True), ("Léa Exemple", False), ("Zoé Roux", True)]
    assert list(club.members.values_list("name", "is_visitor")) == expected
