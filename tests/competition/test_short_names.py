import pytest

from games.competition.name_parts import in_order, read_name
from games.competition.short_names import short_names


def shortened(names):
    return short_names(list(map(read_name, names)))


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
        ("NOÉ DUPRÉ", "N. D."),
        ("MERCIER PAUL", "M. P."),
        ("LE GOFF YANN", "L. G."),
        ("J. Exemple", "J. E."),
        ("JB Exemple", "JB E."),
        ("Zoé L", "Zoé L"),
        ("Wei Li", "Wei L."),
        ("LI Wei", "Wei L."),
        ("NG Mei", "Mei N."),
        ("OH Mina", "O. M."),
        ("AJ Exemple", "A. E."),
        ("McBRIDE Tom", "Tom M."),
        ("d'ESSAI Maëlle", "Maëlle E."),
        ("Le MODÈLE Hugo", "Hugo L."),
        ("Ben Exemple", "Ben E."),
        ("Ben EXEMPLE", "Ben E."),
        (",", ","),
    ],
)
def test_the_public_sees_a_first_name_and_an_initial(name, shown):
    assert shortened([name]) == [shown]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (
            ["Léa Martin", "Lea Marchand", "Léa Morel", "Léo Martin"],
            ["Léa M. (1)", "Lea M. (2)", "Léa Mo.", "Léo M."],
        ),
        (["Paul Roy", "Paul Roux"], ["Paul R. (1)", "Paul R. (2)"]),
        (["Léa Martin", "Léa Martinez"], ["Léa M. (1)", "Léa M. (2)"]),
        (["Wei Li", "Wei Lu", "Wei Lam"], ["Wei L. (1)", "Wei L. (2)", "Wei La."]),
    ],
)
def test_look_alikes_get_a_second_letter_at_most_and_then_a_number(names, shown):
    assert shortened(names) == shown


def test_a_known_surname_is_hidden_wherever_it_stands():
    names = ["Durand Manon", "Le Goff Yann", "Martin Martin", "Dupont"]
    assert short_names(list(map(read_name, names, ["Durand", "Le Goff", "Martin", "Dupont"]))) == [
        "Manon D.",
        "Yann L.",
        "Martin M.",
        "D.",
    ]


def test_namesakes_are_told_apart_without_giving_their_family_name():
    assert shortened(["Léa Martin", "Léa Martin"]) == ["Léa M. (1)", "Léa M. (2)"]


@pytest.mark.parametrize(
    ("name", "surname_first", "parts"),
    [
        ("Le Goff Yann", True, ("Yann", "Le Goff")),
        ("Anne de la Motte", False, ("Anne", "de la Motte")),
        ("DUPONT Jean Pierre", True, ("Jean Pierre", "DUPONT")),
        ("Noé, Dupré", False, ("Noé", "Dupré")),
        ("MERCIER PAUL", True, ("PAUL", "MERCIER")),
        ("Dupont", True, ("", "Dupont")),
    ],
)
def test_a_name_is_cut_in_the_order_that_is_given(name, surname_first, parts):
    assert in_order(name, surname_first=surname_first) == (*parts, "told")
