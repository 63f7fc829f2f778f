import re
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.admin import paging
from games.models import AuditEntry, ClaimCode, Club, Game, League, Member, Player, Round, ScoreSheet, User
from games.names import fold
from games.queries.clubs.standings import league_standings
from games.queries.play.deck import current_heads
from games.rules.cards import CARDS, DEFAULT_HEADS
from games.services.play.joining import GameOptions, open_game
from tests.admin.walking import address, fill_club, staff_routes
from tests.support.clubs import make_sheet
from tests.support.league_games import play_moves, start_league_game

SETTINGS = {"name": "Saison", "scoring": "places", "counting": "sum", "best_games": 1, "min_games": 2}
SCALES = {
    "points_3": "5; 2,5; -1",
    "points_4": "4, 3, 2, 1",
    "points_5": "5 4 3 2 1",
    "points_6": "6 5 4 3 2 1",
}


@pytest.fixture
def root(client, db):
    client.force_login(User.objects.create_superuser("root"))


@pytest.mark.parametrize(
    ("chosen", "points"),
    [
        ({}, [150, 100, 50]),
        ({"scoring": "hearts"}, [14 / 3, 3, 2 / 3]),
        ({"scoring": "custom", **SCALES}, [7.5, 4, 1.5]),
        ({"counting": "best"}, [100, 100, 50]),
        ({"counting": "mean"}, [75, 50, 25]),
    ],
)
def test_each_scoring_can_be_chosen_and_a_line_opens_to_the_same_points(client, run_club, chosen, points):
    league, members = run_club
    make_sheet(league, members[:3], [9, 5, 0])
    make_sheet(league, members[:3], [0, 9, 2], game=2)
    assert client.post(f"/admin/leagues/{league.pk}/settings/", SETTINGS | chosen).status_code == 302
    lines = league_standings(League.objects.get())
    assert [float(line.points) for line in lines] == pytest.approx(points, abs=0.005)
    for line in lines:
        opened = client.get(f"/admin/leagues/{league.pk}/members/{line.member.pk}/?inline")
        assert opened.context["season"].points == line.points
    assert client.get(f"/admin/clubs/{league.club_id}/history/").status_code == 200


@pytest.mark.parametrize("scale", ["3 2", "3 2 x", "3 2 1.005", "3 2 NaN", "3 2 1e9", "3 2 1000000"])
def test_a_scale_needs_one_plain_number_for_each_place(client, run_club, scale):
    typed = SETTINGS | SCALES | {"scoring": "custom", "points_3": scale}
    assert list(client.post(f"/admin/leagues/{run_club[0].pk}/settings/", typed).context["form"].errors) == [
        "points_3"
    ]


def test_the_home_page_lists_the_sheets_still_missing_but_not_those_to_come(client, run_club):
    league, members = run_club
    today = league.club.today()
    drawn = [make_sheet(league, members[:3], None, day=today + timedelta(days)) for days in (-7, 0, 7)]
    page = client.get("/admin/", follow=True)
    assert (list(page.context["missing"]), page.context["meeting"].date) == (drawn[:2], today)


def test_the_history_tells_the_time_in_the_clubs_zone(client, run_club):
    sheet = make_sheet(run_club[0], run_club[1][:3], [9, 5, 0])
    AuditEntry.objects.update(at=datetime(2026, 3, 5, 23, 30, tzinfo=UTC))
    Club.objects.update(time_zone="Pacific/Noumea")
    assert (
        "6 mars 2026 10:30"
        in client.get(f"/admin/sheets/{sheet.pk}/", headers={"Accept-Language": "fr"}).text
    )


def test_nonsense_in_any_field_or_query_is_never_a_crash(client, root):
    rows = fill_club("Ours", "odile").rows
    fields = (
        "name names number date birth_date points reason member duplicate key q after game table sheet detail"
    )
    for nonsense in ("\0", "9" * 30):
        typed = dict.fromkeys(fields.split(), nonsense)
        for route in staff_routes():
            url = address(route, rows)
            assert client.get(url, typed).status_code < 500
            if not re.search("delete|close|void|anonymise|dismiss|end", route.name):
                assert client.post(url, typed).status_code < 500


def test_a_superuser_corrects_the_deck(client, root):
    heads = {f"card_{card}": count for card, count in zip(CARDS, DEFAULT_HEADS, strict=True)}
    assert client.post("/admin/deck/", heads | {"card_1": 4}).status_code == 200
    client.post("/admin/deck/", heads | {"card_1": 5})
    assert current_heads() == (5, *DEFAULT_HEADS[1:])


@pytest.mark.parametrize("who", ["organiser", "superuser"])
def test_staff_get_the_same_bytes_however_the_hidden_cards_lie(client, run_club, who):
    league, members = run_club
    game = play_moves(start_league_game(league, members[:3]), 27 + 3 + 1)  # one card into round 2
    if who == "superuser":
        client.force_login(User.objects.create_superuser("root"))
    rows = {"game": Game.objects.get(), "club": league.club, "league": league, "member": members[0]}

    def every_page():
        pages = {route.name: client.get(address(route, rows)) for route in staff_routes()}
        assert b"Round 2" in pages["game"].content
        html = {name: page.text for name, page in pages.items() if "html" in page["Content-Type"]}
        return {
            name: re.sub(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"', "", text)
            for name, text in html.items()
        }

    before = every_page()
    (played,) = game.state.round.open_trick
    others = [card for card in CARDS if card != played.card]
    hands = [others[8 * seat : 8 * seat + 8] for seat in range(3)]
    hands[played.seat][0] = played.card
    assert Round.objects.filter(number=2).update(hands=[sorted(hand) for hand in hands]) == 1
    Game.objects.update(seed="f" * 64)
    assert every_page() == before


def test_an_organiser_ends_their_leagues_game_and_sees_no_other(client, run_club):
    game = start_league_game(run_club[0], run_club[1][:3])
    friendly = open_game(player_id=game.seats[0].player_id, options=GameOptions(size=3))
    assert [client.post(f"/admin/games/{each.id}/end/").status_code for each in (game, friendly)] == [
        302,
        404,
    ]
    assert dict(Game.objects.values_list("id", "status")) == {game.id: "abandoned", friendly.id: "waiting"}


def test_the_list_of_games_goes_by_key_and_counts_nothing(client, root, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    host = Player.objects.create(kind="guest", name="Léa")
    made = [open_game(player_id=host.pk, options=GameOptions(size=3)).id for _ in range(5)]
    Game.objects.update(created_at=datetime(2026, 3, 5, tzinfo=UTC))
    seen, after = [], ""
    with CaptureQueriesContext(connection) as queries:
        while after is not None:
            rows, after = client.get("/admin/games/", {"after": after}).context["page"]
            seen += [game.pk for game in rows]
    assert seen == sorted(made, reverse=True)
    assert not [query for query in queries if re.search(r"COUNT\(|OFFSET", query["sql"])]


def test_each_button_does_what_it_says(client, run_club):
    league, members = run_club
    sheet, unused = make_sheet(league, members[:3], [9, 5, 0]), members[5]
    at_league = f"leagues/{league.pk}"
    for route, model, outcome in [
        (f"{at_league}/publish", League, {"is_published": True}),
        (f"{at_league}/unpublish", League, {"is_published": False}),
        (f"{at_league}/close", League, {"is_closed": True}),
        (f"{at_league}/reopen", League, {"is_closed": False}),
        (f"sheets/{sheet.pk}/void", ScoreSheet, {"status": "void"}),
        (f"sheets/{sheet.pk}/restore", ScoreSheet, {"status": "filled"}),
        (f"members/{unused.pk}/code", ClaimCode, {"member": unused}),
        (f"members/{members[0].pk}/anonymise", Member, {"is_anonymous": True}),
    ]:
        assert client.get(f"/admin/{route}/").status_code == 405
        assert not model.objects.filter(**outcome).exists()
        assert client.post(f"/admin/{route}/", follow=True).status_code == 200
        assert model.objects.filter(**outcome).exists()
    assert "Sheet voided" in client.get(f"/admin/clubs/{league.club_id}/history/").text


def test_a_league_meeting_or_member_made_by_mistake_can_be_deleted(client, run_club):
    league, members = run_club
    for day in (5, 6):
        make_sheet(league, members[:3], None, day=date(2026, 3, day))
    for route in (
        f"meetings/{league.meetings.first().pk}",
        f"leagues/{league.pk}",
        f"members/{members[0].pk}",
    ):
        assert "Deleted." in client.post(f"/admin/{route}/delete/", follow=True).text
    assert (League.objects.count(), ScoreSheet.objects.count(), Member.objects.count()) == (0, 0, 5)


def test_an_adjustment_is_typed_with_a_comma_and_a_reason(client, run_club):
    league, members = run_club
    typed = {"member": members[0].pk, "points": "-2,5", "reason": "Late", "key": uuid4()}
    assert "Late" in client.post(f"/admin/leagues/{league.pk}/adjustments/", typed, follow=True).text
    assert [line.points for line in league_standings(league)] == [-2.5]


def test_a_superuser_makes_a_club_whose_settings_are_then_audited(client, root):
    settings = client.post("/admin/clubs/new/", {"name": "Les Boucs", "time_zone": "UTC"}).url
    assert "Another club" in client.post("/admin/clubs/new/", {"name": "LES BOUCS", "time_zone": "UTC"}).text
    client.post(settings, {"name": "Les Boucs", "time_zone": "UTC", "day_first": "False", "full_names": "on"})
    assert Club.objects.values_list("day_first", "full_names").get() == (False, True)
    assert AuditEntry.objects.get().before == {"day_first": True, "full_names": False, "public_ratings": True}


def test_a_superuser_finds_a_guest_and_their_games(client, root):
    names = ("Éloïse", "Basile")
    players = [Player.objects.create(kind="guest", name=name, name_key=fold(name)) for name in names]
    hers, his = (open_game(player_id=player.pk, options=GameOptions(size=3)).id for player in players)
    found = client.get("/admin/players/", {"q": "ELOI"}).text
    (link,) = re.findall(r'href="([^"]*\?player=[^"]*)"', found)
    games = client.get(link).text
    assert (str(hers) in games, str(his) in games) == (True, False)
    assert client.get("/admin/games/", {"player": "nobody"}).status_code == 404
