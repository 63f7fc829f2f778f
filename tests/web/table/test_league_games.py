"""What the web table says of a league's game."""

from playwright.sync_api import expect

from tests.web.table.people import PHONE, finished, play_until

MAKE_LEAGUE_AND_CODES = """
from games.services.clubs.claims import make_claim_code
from tests.support.clubs import make_league
league, members = make_league("Les Chevrettes", "Saison 2026")
print(league.pk, *(make_claim_code(member=member) for member in members[:3]))
"""


def test_the_leave_dialog_tells_of_the_forfeit_and_the_ending_of_who_decides(visit, server, guest):
    league, *codes = server.run("shell", "--command", MAKE_LEAGUE_AND_CODES).stdout.split()[-4:]
    players = [guest(name) for name in ("Léa", "Noé", "Zoé")]
    for player, code in zip(players, codes, strict=True):
        player.call("POST", "me/claim/", code=code)
    game = players[0].open_game(*players[1:], league=league)
    lea = visit(f"#/game/{game}", player=players[0], screen=PHONE)
    lea.press("Leave the table")
    expect(lea.page.get_by_role("dialog")).to_contain_text("forfeits: in the league they come last")
    lea.press("Stay")
    lea.open("#/")

    play_until(finished, game, players)
    lea.open(f"#/game/{game}")
    expect(lea.page.locator(".ending")).to_contain_text("An organiser decides whether it counts.")
