import pytest

from games.competition.short_names import short_names


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Jean-Luc Témoin", "Jean-Luc T."),
        ("Maëlle d'Essai", "Maëlle E."),
        ("Léa de la Maquette", "Léa M."),
        ("Léa De La Maquette", "Léa M."),
        ("léa de la maquette", "léa m."),
        ("DE LA MAQUETTE Léa", "Léa M."),
        ("Maëlle D’ESSAI", "Maëlle E."),
        ("Léa Demaquette", "Léa D."),
        ("léa exemple", "léa e."),
        ("Léa", "Léa"),
        ("DUPRÉ Noé", "Noé D."),
        ("LE MODÈLE Hugo", "Hugo L."),
        ("Dupré, Noé", "Noé D."),
        ("Noé DUPRÉ", "Noé D."),
        ("NOÉ DUPRÉ", "NOÉ D."),
        ("J. Exemple", "J. E."),
        ("JB Exemple", "JB E."),
        ("Zoé L", "Zoé L"),
        (",", ","),
    ],
)
def test_the_public_sees_a_first_name_and_an_initial(name, shown):
    assert short_names([name]) == [shown]


def test_look_alikes_get_just_enough_letters():
    names = ["Léa Martin", "Lea Marchand", "Léa Morel", "Léo Martin"]
    assert short_names(names) == ["Léa Mart.", "Lea Marc.", "Léa Mo.", "Léo M."]


def test_namesakes_are_told_apart_without_giving_their_family_name():
    assert short_names(["Léa Martin", "Léa Martin"]) == ["Léa M. (1)", "Léa M. (2)"]
