"""What is known of a family name outlives a change to the member."""

import pytest

from games.queries.clubs.names import public_names
from games.services.clubs.clubs import create_club
from games.services.clubs.member_names import name_in_public
from games.services.clubs.members import MemberEntry, add_members, change_member
from games.services.clubs.merging import merge_members


@pytest.mark.parametrize(
    ("name", "surname", "renamed", "shown"),
    [
        ("Durant Manon", "Durant", "Durand Manon", "Manon D."),
        ("Le Gal Manon", "Le Gal", "Le Gall Manon", "Manon L."),
        ("Durand Manon", "Durand", "Durand Petit Manon", "Manon D."),
        ("Durand Mannon", "Durand", "Durand Manon", "Manon D."),
        ("Durant Mannon", "Durant", "Durand Manon", "Manon D."),
        ("Durand Manon", "Durand", "Manon Durand", "Manon D."),
        ("Mannon Durant", "Durant", "Manon Durand", "Manon D."),
    ],
)
def test_mending_a_name_does_not_publish_its_family_name(db, name, surname, renamed, shown):
    club = create_club(name="Les Biquettes")
    (member,) = add_members(club=club, entries=[MemberEntry(name, surname=surname)])
    change_member(member=member, entry=MemberEntry(renamed), actor=None)
    assert public_names(club) == {member.pk: shown}


@pytest.mark.parametrize(("public_name", "shown"), [("", "Manon D."), ("Mimi", "Mimi")])
def test_a_merge_keeps_how_the_other_entry_was_named_in_public(db, public_name, shown):
    club = create_club(name="Les Biquettes")
    entries = [MemberEntry("Durand Manon"), MemberEntry("Manon Durand", surname="Durand")]
    keep, duplicate = add_members(club=club, entries=entries)
    name_in_public(member=duplicate, public_name=public_name, actor=None)
    merge_members(keep=keep, duplicate=duplicate, actor=None)
    assert public_names(club) == {keep.pk: shown}
