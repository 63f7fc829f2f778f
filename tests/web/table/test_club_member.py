"""From a club's link to its online tables, on a small phone and in French."""

from playwright.sync_api import expect

from tests.web.table.people import SMALL_PHONE, finished, play_until

MAKE_CLUB = """
from games.services.clubs.claims import make_claim_code
from games.services.clubs.joining import make_join_link
from tests.support.clubs import make_league
league, members = make_league("Les Cabris du Vercors", "Open d’hiver", ["Ben Roux", "Chloé Petit"])
link = make_join_link(club=league.club, league=None, actor=None)
print(league.pk, link.code, *(make_claim_code(member=member) for member in members))
"""
APPROVE_AND_DEAL = """
from django.utils import timezone
from games.models import League
from games.services.clubs.joining import approve_request
from games.services.clubs.meetings.online import deal_online
from tests.support.meetings import draw, make_meeting
league = League.objects.get(pk="{league}")
approve_request(club=league.club, request_id=league.club.join_requests.get().pk, actor=None)
meeting = make_meeting(league, league.club.members.all(), timezone.localdate())
draw(meeting, last_game=2, size=3)
print(deal_online(meeting=meeting, game=1, actor=None, turn_seconds=3600)[0].dealt_id)
"""
DEAL_THE_NEXT = """
from games.models import Meeting
from games.services.clubs.meetings.online import deal_online
deal_online(meeting=Meeting.objects.get(league="{league}"), game=2, actor=None, turn_seconds=3600)
"""


def test_a_newcomer_joins_by_the_link_and_is_led_from_one_online_table_to_the_next(visit, guest, server):
    league, link, *codes = server.run("shell", "--command", MAKE_CLUB).stdout.split()[-4:]
    ana, ben, chloe = players = [guest(name) for name in ("Ana", "Ben", "Chloé")]
    for player, code in zip((ben, chloe), codes, strict=True):
        player.call("POST", "me/claim/", code=code)
    person = visit(f"#/enrol/{link}", player=ana, screen=SMALL_PHONE, locale="fr")
    person.sees_at_once("Demander à rejoindre", "enrol")
    person.fill("Prénom", "Ana")
    person.fill("Nom de famille", "Lenoir")
    person.press("Demander à rejoindre")
    person.sees_at_once("attend un organisateur", "enrol-waits")

    server.run("shell", "--command", APPROVE_AND_DEAL.format(league=league))
    person.sees_at_once("Rejoindre ma table en ligne", "enrol-approved")
    person.open("#/")
    person.sees("Jouer maintenant")
    person.sees_at_once("Rejoindre ma table en ligne", "home-meeting")
    person.follow("Rejoindre ma table en ligne")
    expect(person.hand).to_have_count(8)
    game = person.page.url.rpartition("/")[2]
    person.open("#/rules")
    play_until(finished, game, sorted(players, key=lambda player: player.view(game)["you"]["seat"]))
    person.open(f"#/game/{game}")
    person.sees_at_once("quand l’organisateur la lancera", "ending-meeting")
    server.run("shell", "--command", DEAL_THE_NEXT.format(league=league))
    person.sees_at_once("Rejoindre ma table en ligne", "ending-next-table")
    person.follow("Rejoindre ma table en ligne")
    expect(person.hand).to_have_count(8)
