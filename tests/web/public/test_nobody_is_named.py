"""Over made-up clubs, no public page or route holds a surname, or an id that leads to an online player."""

import re
from html import unescape
from random import Random
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import translation

from games.competition.short_names import short_name
from games.models import Game
from games.names import fold
from games.queries.clubs.exports import league_tabs, members_table, results_table, standings_table
from games.queries.clubs.meetings import unlinked_at
from games.queries.clubs.names import public_names
from games.queries.play.snapshots import load_snapshot
from games.services.clubs.clubs import create_club
from games.services.clubs.entries import change_entry
from games.services.clubs.imports.players import import_players
from games.services.clubs.imports.results import import_results
from games.services.clubs.imports.standings import import_standings
from games.services.clubs.joining import make_join_link
from games.services.clubs.leagues import close_league, create_league, publish_league
from games.services.clubs.meetings.online import deal_online
from games.services.clubs.member_names import name_in_public
from games.services.clubs.members import MemberEntry, add_members
from games.spreadsheets.writing import FORMATS, write_xlsx
from tests.support.api import guest
from tests.support.clubs import make_organiser, make_sheet
from tests.support.league_games import go_online, play_moves
from tests.support.meetings import draw, make_meeting

FIRST_NAMES = ["Paul", "Léa", "Marie-Charlotte"]
SURNAMES = ["Roy", "Roux", "Ro", "Martin", "Martinez", "Li", "Lin", "Ng", "Vu", "Goff", "Éluard", "Mô"]
WAYS = [
    lambda first, last: MemberEntry(f"{first} {last}"),
    lambda first, last: MemberEntry(f"{first} {last.upper()}"),
    lambda first, last: MemberEntry(f"{first} de {last}"),
    lambda first, last: MemberEntry(f"{last.upper()} {first}"),
    lambda first, last: MemberEntry(f"{last}, {first}"),
    lambda first, last: MemberEntry(f"{last} {first}", surname=last),
    lambda first, last: MemberEntry(f"{last} {first}".upper(), surname=last),
    lambda first, last: MemberEntry(f"{last} {first}", is_visitor=True),
]
SURNAME_FIRST = WAYS[5:7]
UNTOLD = [
    lambda first, last: MemberEntry(f"{last} {first}"),
    lambda first, last: MemberEntry(f"{last} {first}".upper()),
    lambda first, last: MemberEntry(f"{last} {first}".lower()),
]


def everything_public(client, league):
    """Each page that links lead to, and each route."""
    home, api = f"/leagues/{league.pk}/", f"/api/v1/leagues/{league.pk}/"
    waiting, texts = [home, f"{home}?view=screen", api, f"{api}standings/", f"{api}sheets/"], {}
    club = f"/clubs/{league.club_id}/"
    waiting += [club, f"{api}meetings/", *(f"{api}meetings/{each.date}/" for each in league.meetings.all())]
    while waiting:
        if (address := waiting.pop()) not in texts:
            response = client.get(address)
            assert response.status_code == 200, address
            texts[address] = unescape(response.text)
            waiting += re.findall(rf'href="({home}[^"?]*)"', response.text)
    return texts


def play_online(league, members, chance):
    """Deals today's tables, and plays one to its end. Gives the ids of their games and players."""
    meeting = make_meeting(league, members, league.club.today())
    drawn = draw(meeting, last_game=1, size=3)
    players = [go_online(member).player.pk for member in unlinked_at(drawn.sheets)]
    sheets = deal_online(meeting=meeting, game=1, actor=None)
    games = list(Game.objects.filter(sheet__in=sheets).values_list("pk", flat=True))
    game = load_snapshot(chance.choice(games))
    while game.in_play:
        game = play_moves(game, 1)
    return [*players, *games]


def assert_no_surname(texts, people):
    for address, text in texts.items():
        shown = re.findall(r"(?:paul|lea|charlotte) (?:de )?(\w+)", fold(re.sub("<[^>]+>", " | ", text)))
        assert all(len(letters) <= 2 for letters in shown), (address, shown)
        words = set(fold(re.sub("<[^>]+>", " ", text)).split())
        # "Ro." may stand for Roux beside a Ro, but never for the Ro.
        longer = {fold(last)[:2] for _first, last in people if len(last) > 2}
        assert not words & {fold(last) for _first, last in people} - longer, address


@pytest.mark.parametrize("seed", range(8))
def test_the_public_gets_no_surname_and_no_online_id(client, db, seed):
    chance = Random(seed)
    club = create_club(name="Les Biquettes")
    league = create_league(club=club, name="Saison")
    people = [(chance.choice(FIRST_NAMES), chance.choice(SURNAMES)) for _person in range(9)]
    members = add_members(club=club, entries=[chance.choice(WAYS)(*person) for person in people])
    secrets = [go_online(member).player.pk for member in chance.sample(members, 3)] + [uuid4()]
    for table in range(3):
        make_sheet(league, members[table::3], [9, 5, 0], table=table + 1)
    make_sheet(league, members[:3], [9, 5, 0], online_id=secrets[-1])
    secrets += play_online(league, members, chance)
    publish_league(league=league, published=True, actor=None)
    link = make_join_link(club=club, league=league, actor=None)
    people.append(waiting := (chance.choice(FIRST_NAMES), "Lefebvre"))
    names = dict(zip(("first_name", "last_name"), waiting, strict=True))
    guest("Pseudo").post("me/join/", {"code": link.code, **names})
    preview = client.post("/api/v1/join/preview/", {"code": link.code}, "application/json").text
    close_league(league=league, closed=bool(seed % 2), actor=None)

    texts = everything_public(client, league) | {"preview": preview}
    client.force_login(make_organiser(club))
    texts["download"] = unescape(client.get(reverse("admin:league_page_file", args=[league.pk])).text)
    secrets.append(link.code)

    assert sum("/players/" in address for address in texts) == sum(
        not member.is_visitor for member in members
    )
    for address, text in texts.items():
        assert not [secret for secret in secrets if str(secret) in text], address
    assert_no_surname(texts, people)


@pytest.mark.parametrize("seed", range(8))
def test_nor_from_a_club_that_writes_surnames_first_its_newcomers_or_its_exports(client, db, seed):
    chance = Random(seed)
    club = create_club(name="Les Biquettes")
    league = create_league(club=club, name="Saison")
    people = chance.sample([(first, last) for first in FIRST_NAMES for last in SURNAMES], 9)
    add_members(club=club, entries=[chance.choice(SURNAME_FIRST)(*person) for person in people[:3]])
    publish_league(league=league, published=True, actor=None)
    for person in people[3:]:
        add_members(club=club, entries=[chance.choice([*UNTOLD, *UNTOLD, *WAYS])(*person)])
    members = list(club.members.order_by("created_at"))
    # With no regular in it, nothing in the export shows the club's habit.
    seated = members[3:] if seed % 2 else members
    make_sheet(league, seated[:3], [9, 5, 0])
    make_sheet(league, seated[3:6], [9, 5, 0], table=2)
    change_entry(league=league, member=members[-1], team="Cabris", actor=None)
    assert_no_surname(everything_public(client, league), people)

    with translation.override(chance.choice(["en", "fr"])):
        exports = [
            ("results", write_xlsx(results_table(league), *league_tabs(league))),
            ("results", FORMATS["csv"].write(results_table(league))),
            ("players", FORMATS["csv"].write(members_table(club))),
            ("standings", write_xlsx(standings_table(league))),
        ]
    for number, (kind, data) in enumerate(exports):
        other = create_club(name=f"Ailleurs {number}")
        if kind == "results":
            copy = create_league(club=other, name="Reprise")
            import_results(league=copy, data=data, create=True)
            publish_league(league=copy, published=True, actor=None)
            assert_no_surname(everything_public(client, copy), people)
        elif kind == "players":
            import_players(club=other, data=data, create=True)
        else:
            import_standings(club=other, league_name="Reprise", data=data, create=True)
        assert set() < names_in(other) <= names_in(club), kind


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_chosen_public_name_comes_back_from_each_export(db, language):
    club = create_club(name="Les Biquettes")
    league = create_league(club=club, name="Saison")
    chosen = {"Chevalier Noé": "Nono", "Mireille Roux": "Mimi", "Ana Blanc": "", "Perrin Zoé": "Zaza"}
    members = add_members(club=club, entries=list(map(MemberEntry, chosen)))
    for member in members:
        name_in_public(member=member, public_name=chosen[member.name], actor=None)
    make_sheet(league, members[:3], [9, 5, 0])
    for member in members[1:]:
        change_entry(league=league, member=member, team="Cabris", actor=None)
    with translation.override(language):
        results = write_xlsx(results_table(league), *league_tabs(league))
        players, standings = FORMATS["csv"].write(members_table(club)), write_xlsx(standings_table(league))

    copies = [create_club(name=f"Ailleurs {number}") for number in range(3)]
    import_results(league=create_league(club=copies[0], name="Reprise"), data=results, create=True)
    import_players(club=copies[1], data=players, create=True)
    import_standings(club=copies[2], league_name="Reprise", data=standings, create=True)
    played = {"Nono", "Mimi", "Ana B."}
    shown = [set(public_names(copy).values()) for copy in copies]
    assert shown == [{*played, "P. Z."}, {*played, "Zaza"}, played]


def names_in(club):
    return {(m.name, m.first_name, m.last_name, short_name(m.name_parts)) for m in club.members.all()}


def test_within_the_club_a_linked_member_has_their_online_id(client, db):
    club = create_club(name="Les Biquettes")
    league = create_league(club=club, name="Saison")
    members = add_members(club=club, entries=[MemberEntry(f"{first} Roy") for first in FIRST_NAMES])
    guest, game = go_online(members[0]), uuid4()
    make_sheet(league, members, [9, 5, 0], online_id=game)
    headers = {"Authorization": f"Bearer {guest.token}"}
    (sheet,) = client.get(f"/api/v1/leagues/{league.pk}/sheets/", headers=headers).json()["results"]
    assert (sheet["online"], sheet["lines"][0]["player"]["id"]) == (str(game), str(guest.player.pk))
