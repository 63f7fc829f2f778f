"""Made-up clubs for tests, built through the services."""

from datetime import date

from games.models import User
from games.rules.sheets import Scores, from_totals
from games.services.clubs.clubs import create_club
from games.services.clubs.leagues import create_league
from games.services.clubs.members import MemberEntry, add_members
from games.services.clubs.sheets import store_sheets
from games.services.clubs.storing import SheetDraft

DAY = date(2026, 3, 5)
NAMES = ("Léa Exemple", "Noé Dupré", "Zoé Lecœur", "Hugo Modèle", "Inès Fictif", "Chloé Machin")
PASSWORD = "four goats on a hill"


def make_league(club_name="Les Biquettes", name="Saison 2026", names=NAMES):
    """A new club's league, and its members in the order of `names`."""
    club = create_club(name=club_name)
    return create_league(club=club, name=name), add_members(
        club=club, entries=[MemberEntry(n) for n in names]
    )


def make_organiser(club, username="odile"):
    account = User.objects.create_user(username, PASSWORD, is_staff=True)
    club.organisers.add(account)
    return account


def draft(members, scores, *, day=DAY, game=1, table=1, **more):
    """`scores` is Scores, a list of totals, or None for a sheet that waits."""
    checked = scores if scores is None or isinstance(scores, Scores) else from_totals(scores)
    return SheetDraft(day, game, table, [member.pk for member in members], checked, **more)


def make_sheet(league, members, scores, *, actor=None, **where):
    return store_sheets(league=league, drafts=[draft(members, scores, **where)], actor=actor)[0]
