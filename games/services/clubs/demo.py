"""A made-up club with a published season and a finished tournament, to look around in."""

import secrets
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from random import Random
from uuid import UUID

from django.db import transaction

from games.models import Club, League, Meeting, Member, User
from games.queries.clubs.meetings import seated_at, sheets_of
from games.queries.clubs.standings import league_standings
from games.rules.bets import Bet, legal_bets
from games.rules.seating import rounds_in_game
from games.rules.sheets import Scores, from_bets, from_rounds, from_totals
from games.services.clubs.clubs import find_club
from games.services.clubs.entries import EntryChanges, change_entries, enter_by_name
from games.services.clubs.leagues import amend_league, create_league, publish_league
from games.services.clubs.links import add_organiser
from games.services.clubs.meetings.dates import open_meeting
from games.services.clubs.meetings.seating import draw_for
from games.services.clubs.meetings.stages import seat_stage
from games.services.clubs.members import MemberEntry, find_or_add_members
from games.services.clubs.sheets import store_sheets
from games.services.clubs.storing import SheetDraft

CLUB_NAME = "Les Biquettes (démo)"
FIRST_NAMES = "Agathe Basile Céleste Dorian Éloïse Félix Gaëlle Hector Iris Joël Katia Léon Maïa Nino".split()  # noqa: SIM905
FAMILY_NAMES = ("Cabri", "Chabichou", "Pélardon", "Picodon", "Rocamadour", "Valençay", "Banon")
TOURNAMENT_NAME = "Open des Cabris"
GUESTS_NAMES = (
    "Octave",
    "Prune",
    "Quentin",
    "Rosalie",
    "Sacha",
    "Tessa",
    "Ulysse",
    "Violette",
    "Yanis",
    "Zélie",
)
TEAMS = ("Les Alpines", "Les Boucs", "Les Chamois", "Les Mohairs", "Les Poitevines", "Les Roves")
MEETINGS = 8
GAMES_A_MEETING = 3
TABLES = 3


@transaction.atomic
def fill_demo() -> tuple[League, User]:
    """Make the demo league and its organiser, who has no password. A second call returns the same ones."""
    club = find_club(name=CLUB_NAME, create=True)
    account = next((account for account in club.organisers.all() if not account.has_usable_password()), None)
    if account is None:
        account = User.objects.create_user(f"demo-{secrets.token_hex(3)}")
        add_organiser(club=club, account=account)
    league = club.leagues.last() or _play_a_season(club)
    if not club.leagues.filter(kind=League.Kind.TOURNAMENT).exists():
        _play_a_tournament(club)
    return league, account


def _play_a_season(club: Club) -> League:
    league = create_league(club=club, name=f"Championnat {club.today().year}")
    names = (f"{first} {FAMILY_NAMES[index % len(FAMILY_NAMES)]}" for index, first in enumerate(FIRST_NAMES))
    members = [
        member for member, _is_new in find_or_add_members(club=club, entries=list(map(MemberEntry, names)))
    ]
    chance = Random(0)
    days = (club.today() - timedelta(weeks=2 * ago - 1) for ago in range(MEETINGS, 0, -1))
    drafts = [draft for day in days for draft in _meeting(day, members, chance)]
    store_sheets(league=league, drafts=drafts, actor=None)
    publish_league(league=league, published=True, actor=None)
    return league


def _play_a_tournament(club: Club) -> None:
    league, chance = create_league(club=club, name=TOURNAMENT_NAME, kind=League.Kind.TOURNAMENT), Random(1)
    guests = [MemberEntry(f"{first} {FAMILY_NAMES[index % 3]}") for index, first in enumerate(GUESTS_NAMES)]
    entered = [*club.members.all(), *enter_by_name(league=league, entries=guests, actor=None)]
    entries: dict[UUID, EntryChanges] = {
        member.pk: {"team": TEAMS[index % len(TEAMS)], "categories": [] if index % 3 else ["Junior"]}
        for index, member in enumerate(entered)
    }
    change_entries(league=league, changes=entries, actor=None)
    meeting = open_meeting(league=league, date=club.today() - timedelta(weeks=2 * MEETINGS + 1))
    draw_for(meeting=meeting, member_ids=list(entries), last_game=GAMES_A_MEETING, actor=None)
    _play_drawn_tables(meeting, chance)
    for name, count in (("Demi-finales", 8), ("Finale", 4)):
        best = [line.member.pk for line in league_standings(league)[:count]]
        seat_stage(meeting=meeting, name=name, member_ids=best, actor=None)
        _play_drawn_tables(meeting, chance)
    amend_league(league=league, actor=None, public_entries=True, published=True, closed=True)


def _play_drawn_tables(meeting: Meeting, chance: Random) -> None:
    drafts = []
    for sheet in sheets_of(meeting).waiting:
        seated = [member.pk for member in seated_at(sheet)]
        scores = _scores(len(seated), chance)
        drafts.append(SheetDraft(sheet.date, sheet.game, sheet.table, seated, scores, replaces=sheet))
    store_sheets(league=meeting.league, drafts=drafts, actor=None)


def _meeting(day: date, members: Sequence[Member], chance: Random) -> Iterator[SheetDraft]:
    present = chance.sample(members, chance.randint(len(members) - 3, len(members)))
    for game in range(1, GAMES_A_MEETING + 1):
        chance.shuffle(present)
        for table in range(TABLES):
            seated = [member.pk for member in present[table::TABLES]]
            yield SheetDraft(day, game, table + 1, seated, _scores(len(seated), chance))


def _scores(size: int, chance: Random) -> Scores:
    """Random scores, at any of the three levels of detail."""
    boards: list[list[Bet]] = [[] for _round in range(rounds_in_game(size))]
    for board in boards * size:
        board.append(chance.choice(legal_bets(board)))
    bets = [[board[seat] for board in boards] for seat in range(size)]
    goats = [[bet.low + chance.choice((4, 7, 9, 13, 22)) if bet.low else 0 for bet in own] for own in bets]
    scores = from_bets([[(bet.low, bet.high) for bet in own] for own in bets], goats)
    return chance.choice((scores, from_rounds(scores.hearts or ()), from_totals(scores.totals)))
