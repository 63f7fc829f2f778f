"""Wherever people are added, their public names show, and one tap swaps the order."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from games.queries.clubs.names import public_names
from games.queries.clubs.personal_data import export_memberships
from games.services.clubs.anonymising import anonymise_member
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.undoing import undo_import
from games.services.clubs.members import MemberEntry, add_members
from tests.support.clubs import DAY, NAMES, make_organiser
from tests.support.forms import Page
from tests.support.meetings import draw, make_meeting
from tests.support.spreadsheets import HEADER, csv_of

NEW = "Chevalier Paul"


@pytest.fixture
def league(run_club):
    return run_club[0]


def visit(client, name, *ids):
    return Page(client, reverse(f"admin:{name}", args=ids))


def listed(page):
    return re.findall(r'<li id="name-\d+">\s*<span><b><bdi>([^<]*)', page.text)


def tap(page, label):
    form = next(form for form in page.forms if form["action"].endswith("#name-list"))
    buttons = re.findall(r'name="surname_first" value="([^"]*)"[^>]*>(.*?)</button>', page.text)
    value = next(unescape(value) for value, words in buttons if label in words)
    typed, headers = (
        form["values"] | {"surname_first": value},
        {"Referer": f"http://testserver{page.address}"},
    )
    return Page(page.client, "", page.client.post(form["action"], typed, follow=True, headers=headers))


def at_meeting(client, league, route, **typed):
    draw(meeting := make_meeting(league, list(league.club.members.all())))
    address = reverse(f"admin:{route}", args=[meeting.pk])
    return Page(client, address, client.post(address, typed, follow=True))


def walking_in(client, league):
    return at_meeting(
        client, league, "meeting_move", who=NEW, newcomer="member", action="arrives", from_game=1
    )


def on_a_sheet(client, league):
    players = {f"player_{seat}": name for seat, name in enumerate([NEW, *NAMES[:2]])}
    totals = {f"total_{seat}": 4 for seat in range(3)}
    page = visit(client, "sheet_entry", league.pk)
    return page.press("Save", detail="totals", newcomer_0="member", **players, **totals)


DOORS = {
    "a list": lambda client, league: visit(client, "members_add", league.club_id).press(
        "Add them", names=NEW
    ),
    "one member": lambda client, league: visit(client, "members_add", league.club_id).press(
        "Add this member", name=NEW
    ),
    "entries": lambda client, league: visit(client, "entries", league.pk).press("Add them", names=NEW),
    "roll call": lambda client, league: at_meeting(
        client, league, "meeting_roll_call", name=NEW, action="member"
    ),
    "walk-in": walking_in,
    "sheet": on_a_sheet,
}


@pytest.mark.parametrize("door", DOORS)
def test_the_next_page_shows_a_newcomer_once_and_a_tap_sent_twice_swaps_once(client, league, door):
    page = DOORS[door](client, league)
    assert listed(page) == ["Chevalier P."]
    assert listed(tap(page, "Paul C.")) == ["Paul C."]
    tap(page, "Paul C.")
    assert "Paul C." in public_names(league.club).values()
    assert listed(Page(client, page.address)) == []


def test_one_tap_swaps_them_all_and_another_swaps_them_back(client, league):
    page = visit(client, "members_add", league.club_id).press("Add them", names=f"{NEW}\nLe Goff Yann")
    page = tap(page, "Swap them all")
    assert listed(page) == ["Paul C.", "Yann L."]
    assert listed(tap(page, "Swap them all")) == ["Chevalier P.", "Le G."]


def test_initials_stay_on_home_until_their_order_is_confirmed(client, league):
    for name in ("DURAND Manon", NEW, "MERCIER LUC"):
        add_members(club=league.club, entries=[MemberEntry(name)])
    home = visit(client, "club", league.club_id)
    assert listed(home) == ["C. P.", "M. L."]
    assert listed(tap(home, "All start with the surname")) == ["Paul C.", "LUC M."]
    assert listed(visit(client, "club", league.club_id)) == []
    assert "Léa E." in public_names(league.club).values()


def test_a_page_left_open_does_not_undo_a_colleagues_choice(client, league):
    add_members(club=league.club, entries=[MemberEntry("MERCIER LUC"), MemberEntry("ANA ROUX")])
    (marc := Client()).force_login(make_organiser(league.club, "marc"))
    stale = visit(client, "members", league.club_id)
    tap(visit(marc, "members", league.club_id), "LUC M.")
    assert listed(tap(stale, "All start with the first name")) == ["A. R."]
    assert "LUC M." in public_names(league.club).values()


FILES = {
    "members_files": [["name"], [NEW]],
    "sign_up_files": [["name"], [NEW]],
    "ranking_files": [["name", "points"], [NEW, 5], [NAMES[0], 3]],
    "results_files": [HEADER, *([DAY, 1, 1, name, 4] for name in [NEW, *NAMES[:2]])],
}


@pytest.mark.parametrize("kind", FILES)
def test_a_preview_shows_the_names_and_imports_them_as_swapped(client, league, kind):
    owner = league.club_id if kind in ("members_files", "ranking_files") else league.pk
    sent = {"file": SimpleUploadedFile("list.csv", csv_of(FILES[kind])), "name": "2023"}
    preview = Page(
        client, client.post(reverse(f"admin:{kind}", args=[owner]), sent).url.split("?")[0] + "?create=1"
    )
    assert listed(preview) == ["Chevalier P."]
    preview = tap(preview, "Paul C.")
    assert (listed(preview), league.club.members.filter(name=NEW).exists()) == (["Paul C."], False)
    assert listed(preview.press("Confirm the import")) == ["Paul C."]


def test_a_command_prints_the_names_and_takes_their_order(league, tmp_path, capsys):
    (file := tmp_path / "list.csv").write_bytes(csv_of(FILES["members_files"]))
    asked = {"club": league.club.name, "create": True, "language": "en"}
    call_command("import_players", file, dry_run=True, **asked)
    assert f"{NEW} → Chevalier P.\nIf the order" in capsys.readouterr().out
    call_command("import_players", file, names="surname-first", **asked)
    assert f"{NEW} → Paul C.\nThe file" in capsys.readouterr().out


def test_a_link_for_the_room_shows_the_names_first(client, league):
    address = reverse("admin:public_names", args=[league.pk]) + "?room"
    assert f'href="{address}"' in visit(client, "league_share", league.pk).text
    page = tap(Page(client, address), "Dupré N.")
    assert {"Dupré N.", "Léa E."} <= set(listed(page))
    assert "End the link for the room" in page.press("Make a link for the room", room="").text


def test_a_members_page_says_which_words_are_the_surname(client, league):
    (member,) = add_members(club=league.club, entries=[MemberEntry("Martin Jean Pierre")])
    page = visit(client, "member", member.pk)
    assert "all in the name" in page.press("Save", last_name="Dupont").text
    assert listed(page.press("Save", last_name="martin")) == ["Jean M."]
    (exported,) = export_memberships(player_id=member.player_id)
    assert (exported["first_name"], exported["last_name"]) == ("Jean Pierre", "Martin")
    assert "First name" in visit(client, "member", member.pk).text  # in its history
    anonymise_member(member=member, actor=None)
    assert not re.search("Martin|Jean", f"{list(league.club.members.values())}{list(member.audit.values())}")


def test_undoing_an_import_takes_back_the_order_that_it_told(league):
    _manon, member = add_members(club=league.club, entries=[MemberEntry("DURAND Manon"), MemberEntry(NEW)])
    import_players(club=league.club, data=f"Nom Prénom\n{NEW}".encode(), create=False)
    assert public_names(league.club)[member.pk] == "Paul C."
    undo_import(record=league.club.imports.get(), actor=None)
    assert public_names(league.club)[member.pk] == "C. P."


def test_a_bare_list_is_asked_about_its_order_in_one_place(client, league):
    sent = {"file": SimpleUploadedFile("list.csv", f"{NEW}\nLe Goff Yann".encode())}
    address = client.post(reverse("admin:members_files", args=[league.club_id]), sent).url
    preview = Page(client, address.split("?")[0] + "?create=1")
    assert '<section class="card lead">' not in preview.text  # which holds the open questions
    assert listed(tap(preview, "Swap them all")) == ["Paul C.", "Yann L."]
