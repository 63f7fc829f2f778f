"""Wrote the other files of this folder. It runs on the release (commit 2369941), and not on today's code:

cd CHECKOUT_OF_THE_RELEASE && .venv/bin/python PATH/TO/record.py
"""

import hashlib
import json
import os
import shutil
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import django

HERE = Path(__file__).resolve().parent
CLUB, OPEN, CLOSED = "Les Biquettes", "Saison 2026", "Saison 2025"
NAMES = ["Léa Exemple", "Noé Dupré", "Zoé Lecœur", "Hugo Modèle", "Inès Fictif", "Chloé Machin"]
ORGANISER = {"username": "odile", "password": "four goats on a hill"}
FIRST_DAY, SECOND_DAY = date(2026, 3, 5), date(2026, 3, 19)


def write(name, content):
    (HERE / name).write_text(json.dumps(content, ensure_ascii=False, indent=1, sort_keys=True) + "\n")


def record_the_offer():
    import offer

    from games.api.problems import status_of
    from games.errors import Refusal

    migrations = sorted(Path("games/migrations").glob("0*.py"))
    codes, api_guide = offer.error_codes(), Path("docs/clients.md").read_text()
    offered = {
        "commands": offer.commands(),
        "error_codes": sorted(codes),
        "error_statuses": {code: status_of(Refusal(code, "")) for code in codes if f"`{code}`" in api_guide},
        "migrations": {str(file): hashlib.sha256(file.read_bytes()).hexdigest() for file in migrations},
        "routes": sorted(set(offer.routes())),
        "settings": sorted(offer.settings()),
    }
    write("offer.json", offered)
    shutil.copy("docs/openapi.yaml", HERE)


def fill_the_club():
    from games.services.clubs.identity import merge_members

    from games.models import User
    from games.rules.sheets import from_bets, from_rounds
    from games.services.clubs import leagues
    from games.services.clubs.adjustments import add_adjustment
    from games.services.clubs.members import MemberEntry, add_members
    from games.services.clubs.sheets import enter_sheet, void_sheet
    from tests.support.clubs import draft, make_league, make_sheet

    closed, members = make_league(CLUB, CLOSED, NAMES)
    club, (lea, noe, zoe, hugo, ines, chloe) = closed.club, members
    odile = User.objects.create_user(ORGANISER["username"], ORGANISER["password"], is_staff=True)
    club.organisers.add(odile)
    entries = [
        MemberEntry("Victor Passant", is_visitor=True),
        MemberEntry("Ugo Modele"),
        MemberEntry("Maël Témoin", "17", date(1990, 7, 14)),
    ]
    visitor, duplicate, mael = add_members(club=club, entries=entries)
    make_sheet(closed, [lea, noe, zoe, hugo], [9, 12, 4, 9], day=date(2025, 11, 6))
    leagues.close_league(league=closed, closed=True, actor=odile)

    league = leagues.create_league(club=club, name=OPEN)
    leagues.publish_league(league=league, published=True, actor=odile)
    by_round = from_rounds([[5, 0, 2], [3, 3, 0], [0, 4, 5]])
    bets = [[(0, 0), (11, 25), (1, 10)], [(11, 25), (61, None), (26, 45)], [(61, None), (1, 10), (0, 0)]]
    by_bet = from_bets(bets, [[0, 20, 30], [15, 40, 30], [70, 5, 12]])
    make_sheet(league, [lea, noe, visitor], [7, 10, 2], actor=odile)
    make_sheet(league, [zoe, duplicate, ines], by_round, table=2, actor=odile)
    make_sheet(league, [chloe, mael, lea], by_bet, game=2, actor=odile)
    void_sheet(sheet=make_sheet(league, [noe, zoe, ines], [2, 3, 4], game=2, table=2), actor=odile)
    wrong = make_sheet(league, [hugo, noe, mael], [5, 5, 8], game=3)
    right = draft([hugo, noe, mael], [5, 6, 8], game=3, replaces=wrong)
    enter_sheet(league=league, draft=right, version=wrong.version, actor=odile)
    merge_members(keep=hugo, duplicate=duplicate, actor=odile)
    add_adjustment(league=league, member=ines, points=Decimal("1.5"), reason="A tenu le bar", actor=odile)
    make_sheet(league, [ines, chloe, hugo], None, day=SECOND_DAY)
    return league, closed, members


def play_online(league, members):
    """A finished game of the league, and a friendly one that is in play, with no clock."""
    from games.services.clubs.claims import make_claim_code
    from tests.support.api import Table, account, guest

    people = [account("lea"), guest("Nono"), guest("Zaza")]
    for person, member in zip(people, members, strict=False):
        person.post("me/claim/", {"code": make_claim_code(member=member)})
    finished = Table(people, league=str(league.pk), turn_seconds=60).start()
    finished.play()
    in_play = Table(people).start()
    in_play.play(34)
    return finished, in_play


def printed_path(browser, league):
    from games.admin.night import printing

    meeting = league.meetings.get(date=SECOND_DAY)
    with patch.object(printing, "qr_code", wraps=printing.qr_code) as drawn:
        assert browser.get(f"/admin/meetings/{meeting.pk}/print/").status_code == 200
    return drawn.call_args.args[0].removeprefix("http://testserver")


def record_the_data():
    from django.core.management import call_command
    from django.test import Client

    from tests.support.api import PASSWORD

    league, closed, members = fill_the_club()
    finished, in_play = play_online(league, members)
    routes = ["me/", "me/export/", "me/stats/", "games/?mine=true", "leagues/", finished.path + "replay/"]
    for game in (finished, in_play):
        routes += [game.path + part for part in ("", "scoresheet/", "events/?limit=100")]
    for each in (league, closed):
        routes += [f"leagues/{each.pk}/{part}" for part in ("", "standings/", "sheets/")]
    write("answers.json", {route: finished.host.get(route) for route in routes})

    browser = Client()
    browser.login(**ORGANISER)
    downloads = {"members.csv": f"/admin/clubs/{league.club_id}/files/members.csv"}
    for name in ("results.csv", "results.xlsx", "standings.csv"):
        downloads[name] = f"/admin/leagues/{league.pk}/files/{name}"
    for name, path in downloads.items():
        (HERE / name).write_bytes(browser.get(path).getvalue())
    call_command("export_standings", club=CLUB, league=OPEN, output=HERE / "standings.json")
    facts = {
        "account": {"username": "lea", "password": PASSWORD},
        "club": CLUB,
        "downloads": downloads,
        "game_in_play": {"path": in_play.path, "tokens": [person.token for person in in_play.people]},
        "league": OPEN,
        "organiser": ORGANISER,
        "printed_sheet": {"path": printed_path(browser, league), "names": [NAMES[4], NAMES[5], NAMES[3]]},
        "reader_token": finished.host.token,
    }
    write("facts.json", facts)
    browser.logout()


def main():
    sys.path[:0] = [str(Path.cwd()), str(HERE.parent)]
    os.environ.update(DJANGO_SETTINGS_MODULE="killbique_site.settings", KILLBIQUE_SECRET_KEY="thrown away")
    os.environ.update(KILLBIQUE_DATA_DIR="/nonexistent", DATABASE_URL="")  # never the real data
    django.setup()
    from django.db import connection

    from killbique_site.database.address import django_database
    from tests.support.servers import Server, throwaway_postgres

    record_the_offer()
    with throwaway_postgres() as postgres:
        operator = Server(postgres.new_database())
        address = django_database(operator.database_url)
        connection.settings_dict.update(NAME=address["NAME"], HOST=address["HOST"])
        record_the_data()
        connection.close()
        operator.run("backup", HERE / "backup.zip")
        operator.close()


if __name__ == "__main__":
    main()
