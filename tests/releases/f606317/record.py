"""Wrote the other files of this folder. It runs on the release (commit f606317), and not on today's code:

cd CHECKOUT_OF_THE_RELEASE && .venv/bin/python PATH/TO/record.py
"""

import hashlib
import json
import os
import shutil
import sys
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

import django

HERE = Path(__file__).resolve().parent
CLUB, OPEN, CLOSED = "Les Biquettes", "Saison en cours", "Saison passée"
NAMES = ["Léa Exemple", "Noé Dupré", "Zoé Lecœur", "Hugo Modèle", "Inès Fictif", "Chloé Machin"]
NAMESAKES = ["Marie Dupont", "Marie Dupont"]
SURNAMES_FIRST = ["Garnier Lucie", "Le Goff Yann", "Rousseau Emma"]
NEWCOMERS = ["Chevalier Noé", "MERCIER PAUL"]
ORGANISER = {"username": "odile", "password": "four goats on a hill"}
SECOND_DAY = date(2026, 3, 19)


def write(name, content):
    """A line for each key, which keeps the answers small."""
    lines = (
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"
        for key, value in sorted(content.items())
    )
    (HERE / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def record_the_offer():
    import offer

    from games.api.problems import status_of
    from games.errors import Refusal

    migrations = sorted(Path("games/migrations").glob("0*.py"))
    codes, guides = offer.error_codes(), "".join(guide.read_text() for guide in Path("docs").glob("*.md"))
    offered = {
        "commands": offer.commands(),
        "error_codes": sorted(codes),
        "error_statuses": {c: status_of(Refusal(c, "")) for c in sorted(codes) if f"`{c}`" in guides},
        "migrations": {str(file): hashlib.sha256(file.read_bytes()).hexdigest() for file in migrations},
        "routes": sorted(set(offer.routes())),
        "settings": sorted(offer.settings()),
    }
    write("offer.json", offered)
    shutil.copy("docs/openapi.yaml", HERE)


def fill_the_seasons():
    from games.rules.sheets import from_rounds
    from games.services.clubs import leagues
    from games.services.clubs.adjustments import add_adjustment
    from games.services.clubs.members import MemberEntry, add_members
    from tests.support.clubs import make_league, make_organiser, make_sheet

    closed, members = make_league(CLUB, CLOSED, NAMES + NAMESAKES)
    club, (lea, noe, zoe, hugo, ines, chloe, marie, other_marie) = closed.club, members
    odile = make_organiser(club)
    (visitor,) = add_members(club=club, entries=[MemberEntry("Victor Passant", is_visitor=True)])
    make_sheet(closed, [lea, noe, zoe, visitor], [9, 12, 4, 9], day=date(2025, 11, 6))
    leagues.close_league(league=closed, closed=True, actor=odile)

    league = leagues.create_league(club=club, name=OPEN)
    leagues.publish_league(league=league, published=True, actor=odile)
    leagues.set_league_options(league=league, pads="off", actor=odile)  # so that its codes lead to the admin
    make_sheet(league, [lea, marie, visitor], [7, 10, 2], actor=odile)
    make_sheet(league, [zoe, other_marie, noe], from_rounds([[5, 0, 2], [3, 3, 0], [0, 4, 5]]), table=2)
    add_adjustment(league=league, member=ines, points=Decimal("1.5"), reason="A tenu le bar", actor=odile)
    make_sheet(league, [ines, chloe, hugo], None, day=SECOND_DAY)
    return league, closed, members


def play_online(league, members):
    """Two games of the league, the second of which Zoé leaves, and a friendly one that is in play."""
    from games.models import Game
    from games.services.clubs.claims import make_claim_code
    from tests.support.api import Table, account, guest

    people = [account("lea"), guest("Nono"), guest("Zaza")]
    for person, member in zip(people, members, strict=False):
        person.post("me/claim/", {"code": make_claim_code(member=member)})
    finished = Table(people, league=str(league.pk), turn_seconds=60).start()
    finished.play()
    left = Table(people, league=str(league.pk), turn_seconds=60).start()
    left.play(10)
    people[2].post(left.path + "leave/")
    while turn := left.view()["turn"]:
        if turn["seat"] == 2:
            move_for_the_leaver(Game.objects.get(pk=left.id))
        else:
            left.play(1)
    in_play = Table(people).start()
    in_play.play(34)
    return finished, left, in_play


def move_for_the_leaver(game):
    from games.models.play.moves import By
    from tests.support.league_games import play_moves

    play_moves(game, 1, by=lambda seat: By.BOT)


def keep_company(finished):
    """A slow game with an invitation that waits, and a phone to tell."""
    host, friend, _leaver = finished.people
    game = host.post("games/", {"size": 3, "turn_seconds": 86400, "invite": [friend.id]})
    friend.send("PUT", "me/device/", {"platform": "android", "push_token": "made up", "language": "fr"})
    return {"path": f"games/{game['id']}/", "token": friend.token}


def run_tournaments(club, members, key):
    """One that is played to its final, and one under way: a pad holds a draft, and another a report."""
    from tests.support.api import ok

    ids, today = [str(member.pk) for member in members], club.today()

    def tournament(name, day, **settings):
        made = key.post(f"clubs/{club.pk}/leagues/", {"name": name, "kind": "tournament", **settings})
        return f"leagues/{made['id']}/", f"leagues/{made['id']}/meetings/{day}/"

    def fill(table, *hearts):
        seated = zip(table["lines"], hearts, strict=True)
        lines = [{"member": line["member"]["id"], "hearts": own} for line, own in seated]
        place = f"{league}sheets/{day}/{table['game']}/{table['table']}/"
        ok(key.send("PUT", place, {"lines": lines, "version": table["version"]}))

    day = today - timedelta(days=1)
    juniors = [{"name": "Junior", "born_from": "2012-01-01"}]
    settings = {"scoring": "hearts", "team_size": 2, "age_categories": juniors, "public_entries": True}
    league, meeting = tournament("Open", day, published=True, **settings)
    ok(key.send("PATCH", f"clubs/{club.pk}/members/{ids[4]}/", {"birth_date": "2014-07-01"}))
    for index, member in enumerate(ids):
        entry = {"team": ("Cabris", "Boucs")[index % 2], "categories": ["Vétéran"] if index < 2 else []}
        ok(key.send("PATCH", f"{league}entries/{member}/", entry))
    first, second = key.post(meeting + "draw/", {"members": ids, "games": 1})["tables"]
    fill(first, 14, 11, 7, 2)
    fill(second, 13, 9, 5, 0)
    semis = key.post(meeting + "stages/", {"name": "Demi-finales", "top": 6, "size": 3})["tables"][2:]
    fill(semis[0], 4, 9, 2)
    fill(semis[1], 10, 0, 5)
    fill(key.post(meeting + "stages/", {"name": "Finale", "per_table": 2})["tables"][-1], 5, 9, 12, 2)
    ok(key.send("PATCH", f"{league}entries/{ids[5]}/", {"withdrawn": True}))
    routes = [
        meeting,
        *(league + part for part in ("", "standings/", "standings/?category=junior", "teams/")),
    ]
    routes.append(league + "entries/")

    league, meeting = tournament("Coupe", today, pads="approve")
    tables = key.post(meeting + "draw/", {"members": ids, "games": 1})["tables"]
    typed = ([{"round_hearts": [own, None]} for own in (2, 0, 3, 5)], [{"hearts": n} for n in (9, 5, 2, 0)])
    for table, lines, done in zip(tables, typed, (False, True), strict=True):
        body = {"lines": lines, "version": table["version"], "done": done}
        ok(key.send("PUT", f"pads/{table['pad']}/", body))
    pads = {"league": league, "date": str(today), "draft": tables[0]["pad"], "report": tables[1]["pad"]}
    return routes, pads


def fill_the_club_that_writes_surnames_first():
    from games.services.clubs import clubs, leagues
    from games.services.clubs.members import MemberEntry, add_member, add_members, surname_when_first
    from tests.support.clubs import make_sheet

    club = clubs.create_club(name="Les Chevreaux")
    league = leagues.create_league(club=club, name=OPEN)
    entries = [MemberEntry(name, surname=surname_when_first(name)) for name in SURNAMES_FIRST]
    members = add_members(club=club, entries=entries)
    leagues.publish_league(league=league, published=True, actor=None)
    members += [add_member(club=club, entry=MemberEntry(name)) for name in NEWCOMERS]
    make_sheet(league, members, [12, 9, 7, 5, 2])
    return league


def printed_paths(browser, meeting):
    """Where each QR code leads: the seating's first, if it has one."""
    from games.admin.meetings import printing

    with patch.object(printing, "qr_code", wraps=printing.qr_code) as drawn:
        assert browser.get(f"/admin/meetings/{meeting.pk}/print/").status_code == 200
    return [call.args[0].removeprefix("http://testserver") for call in drawn.call_args_list]


def record_the_data():
    from django.core.management import call_command
    from django.test import Client
    from django.utils import timezone

    from games.models import Pad
    from games.services.clubs import claims, keys, leagues, links
    from tests.support.api import PASSWORD, Caller

    league, closed, members = fill_the_seasons()
    club = league.club
    finished, left, in_play = play_online(league, members)
    invitation = keep_company(finished)
    secrets = [keys.make_club_key(club=club, name=name, actor=None) for name in ("Portable", "Perdue")]
    keys.revoke_club_key(key=club.keys.get(name="Perdue"), actor=None)
    key = Caller(token=secrets[0])
    of_tournament, pads = run_tournaments(club, members, key)
    cup = club.leagues.get(name="Coupe")
    leagues.share_with_room(league=cup, shared=True, actor=None)
    other = fill_the_club_that_writes_surnames_first()

    routes = ["me/", "me/stats/", "leagues/", in_play.path, finished.path + "scoresheet/", left.path]
    routes += [f"leagues/{each.pk}/{part}" for each in (league, closed) for part in ("", "standings/")]
    routes.append(f"leagues/{league.pk}/sheets/")
    write("answers.json", {route: finished.host.get(route) for route in routes})
    routes = [*of_tournament, f"clubs/{club.pk}/members/", f"{pads['league']}meetings/{pads['date']}/"]
    write("answers_to_the_key.json", {route: key.get(route) for route in routes})
    routes = [f"leagues/{each.pk}/standings/" for each in (league, other, club.leagues.get(name="Open"))]
    routes += [f"pads/{pads[kind]}/" for kind in ("draft", "report")]
    write("answers_to_anyone.json", {route: Caller().get(route) for route in routes})

    browser = Client()
    browser.login(**ORGANISER)
    downloads = {"members.csv": f"/admin/clubs/{club.pk}/files/members.csv"}
    for name in ("results.csv", "results.xlsx", "standings.csv"):
        downloads[name] = f"/admin/leagues/{league.pk}/files/{name}"
    downloads["tournament.xlsx"] = f"/admin/leagues/{club.leagues.get(name='Open').pk}/files/results.xlsx"
    for name, path in downloads.items():
        (HERE / name).write_bytes(browser.get(path).getvalue())
    call_command("export_standings", club=CLUB, league=OPEN, output=HERE / "standings.json")
    seating, *of_pads = printed_paths(browser, cup.meetings.get())
    stored = Pad.objects.filter(sheet__league=cup).order_by("sheet__table")
    assert of_pads == [f"/pad/#{pad.code}" for pad in stored]
    printed = printed_paths(browser, league.meetings.get(date=SECOND_DAY))[-1]
    facts = {
        "account": {"username": "lea", "password": PASSWORD},
        "claim_code": claims.make_claim_code(member=members[3]),
        "club": CLUB,
        "downloads": downloads,
        "game_in_play": {"path": in_play.path, "tokens": [person.token for person in in_play.people]},
        "game_invitation": invitation,
        "key": secrets[0],
        "league": OPEN,
        "organiser": ORGANISER,
        "organiser_invitation": f"/admin/link/{links.invite_organiser(club=club, actor=None)}/",
        "pads": pads,
        "printed_pads": of_pads,
        "printed_seating": seating,
        "printed_sheet": {"path": printed, "names": [NAMES[4], NAMES[5], NAMES[3]]},
        "reader_token": finished.host.token,
        "recorded_at": timezone.now().isoformat(),
        "revoked_key": secrets[1],
        "tournament": "Open",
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
        (HERE / "backup.zip").unlink(missing_ok=True)
        operator.run("backup", HERE / "backup.zip")
        operator.close()


if __name__ == "__main__":
    main()
