"""Made-up meetings for tests."""

import random
from datetime import timedelta

from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.meetings.dates import open_meeting
from games.services.clubs.meetings.roll_call import call_roll
from games.services.clubs.meetings.seating import draw_games
from games.services.clubs.pads import type_on_pad
from games.services.clubs.sheets import store_sheets
from tests.support.clubs import DAY, draft

FIRST_NAMES = [
    *("Léa", "Noé", "Zoé", "Hugo", "Inès", "Chloé", "Gaël", "Maëlys"),
    *("Jean-Baptiste", "Yasmine", "Côme", "Océane", "Tom", "Élise", "Malo"),
]
LAST_NAMES = ["Exemple", "Fictif", "de la Maquette-Témoin", "Modèle"]


def made_up_names(count):
    return [f"{first} {last}" for last in LAST_NAMES for first in FIRST_NAMES][:count]


def make_meeting(league, present, day=DAY):
    meeting = open_meeting(league=league, date=day)
    call_roll(meeting=meeting, arrived=[member.pk for member in present])
    return meeting


def draw(meeting, first_game=1, last_game=3, size=4, stamp=None):
    stamp = stamp or sheets_of(meeting).stamp
    draw_games(meeting=meeting, first_game=first_game, last_game=last_game, size=size, stamp=stamp)
    return sheets_of(meeting)


def fill(*sheets):
    for sheet in sheets:
        members = seated_at(sheet)
        totals = [2 * seat for seat in range(len(members))]
        filled = draft(members, totals, day=sheet.date, game=sheet.game, table=sheet.table, replaces=sheet)
        store_sheets(league=sheet.league, drafts=[filled], actor=None)


def report(sheet, *hearts):
    sheet.refresh_from_db()
    type_on_pad(sheet=sheet, lines=[{"hearts": own} for own in hearts], version=sheet.version, done=True)


def begin(sheet, rounds=2):
    """Its table saves some rounds on its pad."""
    sheet.refresh_from_db()
    lines = [{"round_hearts": [2 + seat % 4] * rounds} for seat in range(sheet.lines.count())]
    return type_on_pad(sheet=sheet, lines=lines, version=sheet.version, done=False)


def print_out(page):
    """What the print page's script sends as it goes to the printer."""
    form = page.forms[-1]
    assert page.client.post(form["action"], form["values"]).status_code == 204


def play_season(league, members, weeks):
    """Two games a week at tables of four, with a few members away each time."""
    chance, drafts = random.Random(0), []
    for week in range(weeks):
        present = chance.sample(members, (len(members) - 1) // 4 * 4)
        for game in (1, 2):
            chance.shuffle(present)
            for table, start in enumerate(range(0, len(present), 4), 1):
                totals = [chance.choice([0, *range(2, 13)]) for _ in range(4)]
                where = {"day": DAY + timedelta(weeks=week), "game": game, "table": table}
                drafts.append(draft(present[start : start + 4], totals, **where))
    store_sheets(league=league, drafts=drafts, actor=None)
