"""Every route of the admin, filled in with one club's rows."""

from decimal import Decimal
from typing import NamedTuple
from uuid import uuid4

from django.contrib import admin
from django.urls import reverse

from games.admin.urls import FOR_ANYONE
from games.models import Complaint, Game, Player, Seat
from games.rules.cards import DEFAULT_HEADS
from games.rules.sheets import from_rounds
from games.services.clubs.adjustments import add_adjustment
from games.services.clubs.entries import change_entry
from games.services.clubs.imports.uploads import keep_upload
from games.services.clubs.keys import make_club_key
from games.services.clubs.members import MemberEntry, change_member
from games.services.clubs.merging import merge_members
from tests.support.clubs import make_league, make_organiser, make_sheet

STAND_INS = {"IntConverter": 1, "UUIDConverter": uuid4()}


class Filled(NamedTuple):
    organiser: object
    rows: dict  # by the name of a route's argument


def fill_club(mark, username):
    """A club with one of everything, whose every text holds `mark`."""
    league, members = make_league(f"{mark} club", f"{mark} league", [f"{mark} {name}" for name in "ABCDEF"])
    organiser = make_organiser(league.club, username)
    sheet = make_sheet(league, members[:3], [9, 5, 0], actor=organiser)
    sheet = make_sheet(league, members[:3], from_rounds([[2], [3], [0]]), replaces=sheet)
    make_sheet(league, members[:4], None, game=2)
    make_sheet(league, members[:3], [9, 5, 0], online_id=uuid4())
    change_member(member=members[0], entry=MemberEntry(f"{mark} Z", number=mark), actor=organiser)
    merge_members(keep=members[0], duplicate=members[5], actor=organiser)
    adjustment = add_adjustment(
        league=league, member=members[0], points=Decimal(1), reason=mark, actor=organiser
    )
    fields = {"visibility": "private", "size": 3, "bot_pause_ms": 0, "heads": list(DEFAULT_HEADS)}
    game = Game.objects.create(league=league, code=uuid4().hex[:8], **fields)
    player, author = (Player.objects.create(kind="guest", name=mark) for _ in range(2))
    Seat.objects.create(game=game, number=0, colour="red", player=player)
    complaint = Complaint.objects.create(
        author=author, player=player, game=game, reason="name", name=f"{mark} before"
    )
    results = f"date,player,hearts,{mark}\n" + "".join(f"2026-03-05,{mark} {name},2\n" for name in "BCD")
    upload = keep_upload(club=league.club, league=league, name=mark, content=results.encode())
    rows = {"club": league.club, "league": league, "meeting": league.meetings.get(), "member": members[0]}
    rows["upload_id"], rows["player_id"], rows["complaint_id"] = upload, player, complaint
    make_club_key(club=league.club, name=mark, actor=organiser)
    rows["key_id"] = league.club.keys.get()
    change_entry(league=league, member=members[0], actor=organiser, categories=[mark], team=mark)
    return Filled(
        organiser, rows | {"sheet": sheet, "adjustment": adjustment, "game": game, "account_id": organiser}
    )


def staff_routes():
    return [route for route in admin.site.get_urls() if route not in FOR_ANYONE]


def arguments_of(route):
    return route.pattern.converters


def address(route, rows):
    filled = {
        name: rows[name].pk if name in rows else STAND_INS.get(type(converter).__name__, "csv")
        for name, converter in arguments_of(route).items()
    }
    return reverse(f"admin:{route.name}", kwargs=filled)
