from datetime import date, timedelta
from itertools import count

import pytest

from games.models.clubs.uploads import KnownSpelling
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.imports.plans import ImportRefused
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.leagues import find_league
from games.services.clubs.merging import merge_members
from games.spreadsheets.answers import Answers, header_on_row
from tests.support.clubs import make_league
from tests.support.spreadsheets import csv_of, xlsx_of

pytestmark = pytest.mark.django_db
WEEKS = count()


@pytest.fixture
def league():
    return make_league(names=["Ana", "Bob", "Dan", "Gérard Faux"])[0]


def load(league, more=("hearts",), *, third="Gégé", create=False, **answers):
    """Another week's sheet. Its first line scores 4 in the first of the `more` columns, 5 in the second."""
    day = date(2026, 1, 1) + timedelta(next(WEEKS))
    rows = [
        [day, name, *range(4 + seat + league.sheets.count(), 15)][: 2 + len(more)]
        for seat, name in enumerate(["Ana", "Bob", third])
    ]
    data = csv_of([["date", "player", *more], *rows])
    plan = import_results(league=league, data=data, create=create, answers=Answers(**answers), force=True)
    (step,) = plan.steps
    return step.new.played.players[2].name, step.new.played.totals[0] - league.sheets.count() + 1


def test_a_nickname_is_remembered_by_its_club_alone(league):
    load(league, names={"Gégé": "Gérard Faux"})
    assert load(league, third="GEGE")[0] == "Gérard Faux"
    with pytest.raises(ImportRefused):
        load(make_league(club_name="Other", names=["Ana", "Bob", "Gérard Faux"])[0])


def test_a_nickname_may_be_given_to_someone_whom_the_same_import_creates(league):
    assert load(league, create=True, names={"Gégé": "Gégé Roux"})[0] == load(league)[0] == "Gégé Roux"


def test_a_name_given_that_is_nobodys_is_refused(league):
    with pytest.raises(ImportRefused) as raised:
        load(league, names={"Gégé": "Gaston"})
    assert "“Gaston”, who is not a member" in raised.value.plan.notes.errors[0].text


def test_a_members_own_name_is_never_remembered_as_anothers(league):
    assert load(league, third="Dan", names={"Dan": "Gérard Faux"})[0] == "Gérard Faux"
    assert load(league, third="Dan")[0] == "Dan"


def test_a_nickname_follows_a_merge_and_goes_with_an_anonymisation(league):
    load(league, names={"Gégé": "Gérard Faux"})
    dan, gerard = league.club.members.all()[2:]
    merge_members(keep=dan, duplicate=gerard, actor=None)
    assert load(league)[0] == "Dan"
    anonymise_member(member=dan, actor=None)
    assert not KnownSpelling.objects.exists()


def test_a_remembered_column_gives_way_to_a_sure_header(league):
    load(league, ["Récolte"], third="Dan", columns={"Récolte": "hearts"})
    assert load(league, ["Récolte"], third="Dan")[1] == 4
    assert load(league, ["Récolte", "hearts"], third="Dan")[1] == 5


def test_a_column_chosen_over_a_sure_header_stays_chosen_and_that_header_still_serves_alone(league):
    load(league, ["Récolte", "hearts"], third="Dan", columns={"Récolte": "hearts"})
    assert load(league, ["Récolte", "hearts"], third="Dan")[1] == 4
    assert load(league, ["hearts"], third="Dan")[1] == 4


def days_read(league, days, **answers):
    """Each tab has one sheet, on its own day of January."""
    rows = {
        name: [
            ["date", "player", "hearts"],
            *([date(2026, 1, day), who, day] for who in ("Ana", "Bob", "Dan")),
        ]
        for name, day in days.items()
    }
    plan = import_results(league=league, data=xlsx_of(**rows), create=False, answers=Answers(**answers))
    return [step.new.source.date.day for step in plan.steps]


def test_picked_tabs_are_remembered_for_their_league_until_others_are_picked(league):
    assert days_read(league, {"Jeudis": 2, "Mardis": 3}, tabs=["Jeudis"]) == [2]
    assert days_read(league, {"Jeudis": 4, "Mardis": 5, "Finale": 6}) == [4, 6]
    assert days_read(league, {"Mardis": 7}) == [7]
    other = find_league(club=league.club, name="Mardis", create=True)
    assert days_read(other, {"Jeudis": 4, "Mardis": 5}) == [4, 5]
    assert days_read(league, {"Jeudis": 8, "Mardis": 9}, tabs=[]) == [8, 9]
    assert days_read(league, {"Jeudis": 8, "Mardis": 9}) == [8, 9]


@pytest.mark.parametrize(
    "above", [[["Tribu"]], [["Nom", "Licence"], ["Trésorier", "T1"], ["Joueur", "Licence"]]]
)
def test_a_picked_header_is_known_again_by_its_words(league, above):
    def added(rows, **answers):
        plan = import_players(club=league.club, data=csv_of(rows), create=True, answers=Answers(**answers))
        return [person.name for person in plan.new_members]

    assert added([*above, ["Éva Sosie"]], **header_on_row(len(above))) == ["Éva Sosie"]
    assert added([[], *above, ["Félix Ombre"]]) == ["Félix Ombre"]


def test_a_members_row_that_was_picked_as_the_header_is_not_remembered(league):
    data = csv_of([["Gérard Faux"], ["Ana"]])
    import_players(club=league.club, data=data, create=False, answers=Answers(**header_on_row(1)))
    assert import_players(club=league.club, data=data, create=False).unchanged == 2
