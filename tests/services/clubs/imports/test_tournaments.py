"""A sign-up list, and a tournament that comes back from its workbook."""

import pytest
from django.utils import translation

from games.errors import Refusal
from games.models import League
from games.queries.clubs.exports import league_tabs, lost_in_csv, results_table
from games.queries.clubs.standings import league_standings
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.demo import fill_demo
from games.services.clubs.entries import change_entry
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.leagues import close_league, set_league_options
from games.services.clubs.merging import merge_members
from games.spreadsheets.answers import Answers
from games.spreadsheets.writing import write_xlsx
from tests.support.clubs import NAMES, make_league
from tests.support.spreadsheets import HEADER, ROWS, SECOND, csv_of, xlsx_of

pytestmark = pytest.mark.django_db

SIGN_UPS = csv_of(
    [
        ["Horodateur", "Quel est votre nom complet ?", "Catégorie", "Nom de votre équipe"],
        ["2025-01-01", NAMES[0], "Junior; Famille", "Les Biques"],
        ["2025-01-02", "Zoé Nouvelle", "junior", "les biques"],
        ["2025-01-03", "Yann Seul", "", "Aucune"],
    ]
)


@pytest.fixture
def league():
    league = make_league()[0]
    set_league_options(league=league, actor=None, kind="tournament")
    return league


def sign_up(league, data=SIGN_UPS):
    return import_players(club=league.club, league=league, data=data, create=True)


def entries(league):
    return {e.member.name: (e.categories, e.team, e.member.is_active) for e in league.entries.all()}


def test_a_sign_up_list_brings_categories_and_teams_and_keeps_newcomers_out_of_the_roll_call(league):
    sign_up(league)
    assert entries(league) == {
        NAMES[0]: (["Junior", "Famille"], "Les Biques", True),
        "Zoé Nouvelle": (["Junior"], "Les Biques", False),
        "Yann Seul": ([], "", False),
    }
    assert list(sign_up(league).effects()) == []


def test_a_later_list_erases_nothing_and_brings_back_nobody_who_withdrew(league):
    sign_up(league)
    change_entry(league=league, member=league.club.members.get(name=NAMES[0]), actor=None, is_withdrawn=True)
    sign_up(league, csv_of([["name", "category", "team"], [NAMES[0], "", "Les Boucs"]]))
    assert entries(league)[NAMES[0]][:2] == (["Junior", "Famille"], "Les Boucs")
    assert league.entries.get(is_withdrawn=True).member.name == NAMES[0]


def test_undoing_a_sign_up_list_leaves_only_what_was_changed_since(league):
    sign_up(league)
    change_entry(league=league, member=league.club.members.get(name="Yann Seul"), actor=None, team="Solo")
    assert undo_import(record=league.club.imports.get(), actor=None) == 1
    assert entries(league) == {"Yann Seul": ([], "Solo", False)}
    assert league.club.members.count() == len(NAMES) + 1


def test_an_undo_spares_the_entry_that_a_duplicate_was_merged_into_and_takes_an_anonymised_one(league):
    member = league.club.members.get
    change_entry(
        league=league, member=member(name=NAMES[1]), actor=None, categories=["Junior"], team="Les Biques"
    )
    sign_up(
        league,
        csv_of(
            [
                ["name", "category", "team"],
                *([n, "Junior", "Les Biques"] for n in ("Zoé Nouvelle", "Yann Seul")),
            ]
        ),
    )
    merge_members(keep=member(name=NAMES[1]), duplicate=member(name="Zoé Nouvelle"), actor=None)
    anonymise_member(member=member(name="Yann Seul"), actor=None)
    undo_import(record=league.club.imports.get(), actor=None)
    assert entries(league) == {NAMES[1]: (["Junior"], "Les Biques", True)}


def test_a_sign_up_list_is_refused_whole_for_a_bad_team_or_a_closed_league(league):
    with pytest.raises(ImportRefused) as refused:
        sign_up(league, csv_of([["name", "team"], ["Zoé Nouvelle", "A"], [NAMES[0], "x" * 61]]))
    assert [(note.place.row, "60" in note.text) for note in refused.value.plan.notes.errors] == [(3, True)]
    close_league(league=league, closed=True, actor=None)
    with pytest.raises(Refusal, match="closed"):
        sign_up(league)
    assert (league.entries.count(), league.club.members.count()) == (0, len(NAMES))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_workbook_brings_a_tournament_back_with_its_entries_and_stages(language):
    fill_demo()
    played, copy = League.objects.get(kind="tournament"), make_league(club_name="Copy", names=[])[0]
    with translation.override(language):
        data = write_xlsx(results_table(played), *league_tabs(played))
    assert import_results(league=copy, data=data, create=True).notes.warnings == []
    ranks = [
        [(line.rank, line.member.name, line.points) for line in league_standings(x)] for x in (played, copy)
    ]
    assert ranks[0] == ranks[1]
    close_league(league=copy, closed=True, actor=None)
    assert league_tabs(copy) == league_tabs(played)
    close_league(league=copy, closed=False, actor=None)
    assert "entries, stages" in lost_in_csv(copy)
    assert list(import_results(league=copy, data=data, create=False).effects()) == []
    undo_import(record=copy.club.imports.get(), actor=None)
    assert (copy.entries.count(), copy.meetings.count(), copy.club.members.count()) == (0, 0, 0)


def typed(text):
    return text.replace("¶", "\n").encode()


def told(league):
    return {name: entry[:2] for name, entry in entries(league).items()}


def errors_of(load, *arguments):
    with pytest.raises(ImportRefused) as refused:
        load(*arguments)
    return "\n".join(map(str, refused.value.plan.notes.errors))


@pytest.mark.parametrize(
    "text",
    [
        "Nom;Cat.;N° équipe¶Ana;Junior, Famille;1¶Bob;Junior;1.0¶Cyd;néant;0",
        "Nom;Catégorie 1;Catégorie 2;Équipes¶Ana;Junior;Famille;1¶Bob;idem;;idem¶Cyd;;;Individuel",
        "Nom;Catégorie [Junior];Catégorie [Famille];Équipe¶Ana;Oui;x;1¶Bob;TRUE;FALSE;1¶Cyd;Non;;seul(e)",
        "Nom;Quelle catégorie jouez-vous ?;Which team are you in?¶Ana;Junior, Famille;1¶Bob;Junior;1¶Cyd",
        "Nom;Catégorie;Équipe;Statut¶Ana;Junior, Famille;1¶Bob;Junior;1¶Cyd¶Dan;;;Désisté¶Eva;;;Waitlist",
    ],
)
def test_a_sign_up_list_is_read_as_organisers_type_it(league, text):
    sign_up(league, typed(text))
    assert told(league) == {"Ana": (["Junior", "Famille"], "1"), "Bob": (["Junior"], "1"), "Cyd": ([], "")}


def test_a_column_of_ticks_that_is_picked_as_a_category_gives_its_header(league):
    data, answers = typed("Nom;Junior¶Ana;x¶Bob;"), Answers({"Junior": "category"})
    import_players(club=league.club, league=league, data=data, create=True, answers=answers)
    assert told(league) == {"Ana": (["Junior"], ""), "Bob": ([], "")}


def test_a_comma_in_brackets_parts_no_categories_and_other_joins_get_a_warning(league):
    text = 'Nom;Catégorie¶Ana;Junior (10, 11 ans), Famille¶Bob;Dame / Open¶Cyd;"Famille¶Senior"¶Dan;Senior'
    warnings = sign_up(league, typed(text)).notes.warnings
    assert told(league)["Ana"][0] == ["Junior (10, 11 ans)", "Famille"]
    assert [(note.place.row, "one category" in note.text) for note in warnings] == [(3, True), (4, True)]


def test_a_row_whose_values_could_be_headers_is_still_a_person(league):
    sign_up(league, typed("Nom;Catégorie;Tarif¶Ana;Catégorie 1;Adhérent¶Bob;Invité;Joueur"))
    assert told(league) == {"Ana": (["Catégorie 1"], ""), "Bob": (["Invité"], "")}


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Nom;Équipe¶Ana;A¶Bob;#REF!", "row 3, column B (Équipe): This cell holds the spreadsheet error"),
        ("Nom;Catégorie¶Ana;#N/A", "row 2, column B (Catégorie): This cell holds the spreadsheet error"),
        ("Nom;Équipe¶Ana;A¶Bob;¶Cyd;B¶Dan;", "row 3, column B (Équipe): Each team is named on one row only"),
        ("Nom;Équipe¶Ana;A¶Ana;B", "row 3: This player is in “B” here, and in “A” above"),
        ("Nom;Équipe;Statut¶Ana;A¶Bob;B;annulé¶Cyd;idem", "row 4, column B (Équipe): “idem” has nothing"),
        ("Équipe;Joueur 1;Joueur 2¶A;Ana;Bob", "This list has a row for each team"),
    ],
)
def test_a_doubtful_team_or_category_is_never_guessed(league, text, error):
    assert errors_of(sign_up, league, typed(text)).startswith(error)


def test_teams_of_one_are_taken_once_the_others_are_said_to_have_none(league):
    sign_up(league, typed("Nom;Équipe¶Ana;A¶Bob;aucune¶Cyd;B¶Dan;aucune"))
    assert [team for _name, (_categories, team) in sorted(told(league).items())] == ["A", "", "B", ""]


ANA = ROWS[0][3]
TABS = {
    "Scoring": [["setting", "value"], ["best_games", 3]],
    "Adjustments": [
        ["date", "player", "number", "visitor", "adjustment", "reason"],
        [SECOND, ANA, None, None, -2, "Late"],
    ],
    "Entries": [
        ["player", "number", "visitor", "category", "team", "withdrawn"],
        [ANA, None, None, "Junior", "Les Biques", "yes"],
    ],
    "Stages": [
        ["date", "game", "stage", "best overall", "best of each table"],
        [SECOND, 2, "Final", 4, None],
    ],
}
EDITS = {
    "title": lambda rows: [["Spring open"], [], *rows],
    "moved": lambda rows: [[], *([None, *row] for row in rows)],
    "reordered": lambda rows: [row[::-1] for row in rows],
    "notes": lambda rows: [["Notes", *rows[0]], ["seen", *rows[1]], ["to check"]],
    "total": lambda rows: [*rows, ["Total", 1]],
    "empty columns deleted": lambda rows: list(
        zip(*(c for c in zip(*rows, strict=True) if c[1]), strict=True)
    ),
}


def bring(league, tabs):
    return import_results(league=league, data=xlsx_of(Results=[HEADER, *ROWS], **tabs), create=True)


@pytest.mark.parametrize("edit", EDITS)
def test_a_workbooks_tabs_are_still_read_once_tidied(league, edit):
    bring(league, {name: EDITS[edit](rows) for name, rows in TABS.items()})
    league.refresh_from_db()
    assert league.best_games == 3
    assert [tab.rows for tab in league_tabs(league)[1:]] == [
        [[SECOND, ANA, "", "", -2, "Late", *ANA.split()]],
        [[ANA, "", "", "Junior", "Les Biques", "yes", *ANA.split()]],
        [[SECOND, 2, "Final", 4, None]],
    ]


def test_sheets_beside_a_corner_of_settings_are_still_sheets(league):
    data = xlsx_of(April=[[*HEADER, "setting", "value"], *ROWS], Entries=TABS["Entries"])
    import_results(league=league, data=data, create=True)
    assert league.sheets.count() == 3


def test_a_clubs_own_tab_of_the_same_title_is_not_taken_for_ours(league):
    plan = bring(league, {"Inscrits": [["Joueur", "Numéro", "Catégorie", "Équipe"], [ANA, 1, "Junior", "A"]]})
    assert (told(league), plan.notes.warnings[0].text[:24]) == ({}, "This tab is passed over.")


@pytest.mark.parametrize(
    ("name", "row", "error"),
    [
        ("Entries", ["Bob", None, None, None, None, "after game 2"], "“after game 2” is neither yes nor no"),
        ("Entries", ["Bob", "1,23457E+11"], "cut this number short"),
        ("Entries", ["Bob", None, None, None, "#REF!"], "spreadsheet error"),
        ("Entries", [ANA, None, None, "Famille", "Les Boucs"], "Keep one team"),
        ("Adjustments", [SECOND, "Bob", None, "maybe", 1, "Cake"], "“maybe” is neither yes nor no"),
        ("Stages", [SECOND, "Game 2", "Semi-final"], "Another stage above"),
    ],
)
def test_a_doubtful_row_of_a_workbooks_tab_is_refused(league, name, row, error):
    errors = errors_of(bring, league, {name: [*TABS[name], row]})
    assert errors.startswith(f"tab “{name}”, row 3")
    assert error in errors
