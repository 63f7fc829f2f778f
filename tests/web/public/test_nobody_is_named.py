"""Over made-up clubs, no public page or route holds a surname, or an id that leads to an online player."""

import re
from html import unescape
from random import Random
from uuid import uuid4

import pytest

from games.names import fold
from games.services.clubs.clubs import create_club
from games.services.clubs.leagues import close_league, create_league, publish_league
from games.services.clubs.members import MemberEntry, add_members
from tests.support.clubs import make_sheet
from tests.support.league_games import go_online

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


def everything_public(client, league):
    """Each page that links lead to, and each route."""
    home, api = f"/leagues/{league.pk}/", f"/api/v1/leagues/{league.pk}/"
    waiting, texts = [home, f"{home}?view=screen", api, f"{api}standings/", f"{api}sheets/"], {}
    while waiting:
        if (address := waiting.pop()) not in texts:
            response = client.get(address)
            assert response.status_code == 200, address
            texts[address] = unescape(response.text)
            waiting += re.findall(rf'href="({home}[^"?]*)"', response.text)
    return texts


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
    publish_league(league=league, published=True, actor=None)
    close_league(league=league, closed=bool(seed % 2), actor=None)

    texts = everything_public(client, league)

    assert sum("/players/" in address for address in texts) == sum(
        not member.is_visitor for member in members
    )
    for address, text in texts.items():
        assert not [secret for secret in secrets if str(secret) in text], address
        shown = re.findall(r"(?:paul|lea|charlotte) (?:de )?(\w+)", fold(re.sub("<[^>]+>", " | ", text)))
        assert all(len(letters) <= 2 for letters in shown), (address, shown)
        words = set(fold(re.sub("<[^>]+>", " ", text)).split())
        # "Ro." may stand for Roux beside a Ro, but never for the Ro.
        longer = {fold(last)[:2] for _first, last in people if len(last) > 2}
        assert not words & {fold(last) for _first, last in people} - longer, address


def test_within_the_club_a_linked_member_has_their_online_id(client, db):
    club = create_club(name="Les Biquettes")
    league = create_league(club=club, name="Saison")
    members = add_members(club=club, entries=[MemberEntry(f"{first} Roy") for first in FIRST_NAMES])
    guest, game = go_online(members[0]), uuid4()
    make_sheet(league, members, [9, 5, 0], online_id=game)
    headers = {"Authorization": f"Bearer {guest.token}"}
    (sheet,) = client.get(f"/api/v1/leagues/{league.pk}/sheets/", headers=headers).json()["results"]
    assert (sheet["online"], sheet["lines"][0]["player"]["id"]) == (str(game), str(guest.player.pk))
