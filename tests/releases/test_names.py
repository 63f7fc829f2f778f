"""Names that a release stored as one string, with at most a `surname` beside it, are cut in two."""

from importlib import import_module

import pytest
from django.apps import apps

from games.models import AuditEntry, Member
from games.queries.clubs.names import public_names
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.undoing import undo_import
from tests.support.clubs import NAMES, make_league

migration = import_module("games.migrations.0021_first_and_last_names")


def test_every_stored_member_has_both_parts(old_data):
    members = Member.objects.filter(is_anonymous=False)
    assert members
    for member in members:
        assert sorted(member.name.split()) == sorted(f"{member.first_name} {member.last_name}".split())
        assert member.first_name


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ([*NAMES[:3], "DURAND Manon"], {"Léa E.", "Noé D.", "Zoé L.", "Manon D."}),
        (["DURAND Manon", "Roux, Ana", "Chevalier Noé", "Gégé"], {"Manon D.", "Ana R.", "C. N.", "Gégé"}),
    ],
)
def test_public_names_change_only_where_surnames_first_are_a_habit(db, names, shown):
    club = make_league(names=names)[0].club
    club.members.update(first_name="", last_name="", name_order="told")
    migration.cut_names(apps, None)
    assert set(public_names(club).values()) == shown


def test_an_import_that_told_a_surname_can_still_be_undone(db):
    league, (member,) = make_league(names=["Durand Manon"])
    import_players(club=league.club, data="Nom Prénom\nDurand Manon".encode(), create=False)
    assert AuditEntry.objects.filter(member=member).update(
        before={"surname": ""}, after={"surname": "Durand"}
    )
    migration.cut_names_in_history(apps, None)
    undo_import(record=league.club.imports.get(), actor=None)
    member.refresh_from_db()
    assert member.name_parts == ("Durand", "Manon", "assumed")
