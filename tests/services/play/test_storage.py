"""The hand-written statements against the ORM's reading of the same rows, and the constraints behind both."""

import random
from uuid import UUID

import pytest
from django.db import IntegrityError, OperationalError, close_old_connections, connection, transaction
from django.test.utils import CaptureQueriesContext

from games import models
from games.models import prepared
from games.models.play.snapshot import LOADED_COLUMNS
from games.queries.play.snapshots import load_snapshot, load_snapshots
from games.rules.bets import BetRequest, Edge
from games.rules.game import apply_move, start_game
from games.services.play.moves import make_move
from tests.support.api import OnlineGame, next_move

pytestmark = pytest.mark.django_db


def state_by_replaying_orm_rows(game):
    state = start_game(
        size=game.size, first=game.rounds.first().first, seed=game.seed, heads=tuple(game.heads)
    )
    rows = [*models.Bet.objects.filter(round__game=game), *models.Play.objects.filter(round__game=game)]
    tricks = []
    for row in sorted(rows, key=lambda row: row.turn):
        assert (row.turn, row.round.number) == (state.turn, state.round.number)
        move = row.card if isinstance(row, models.Play) else BetRequest(row.low, row.high, Edge(row.edge))
        step = apply_move(state, row.seat, move)
        state = step.state
        if won := step.trick_won:
            tricks.append((won.round, won.number, won.winner, won.heads, won.lowest))
    stored = models.Trick.objects.filter(round__game=game).order_by("round__number", "number")
    assert list(stored.values_list("round__number", "number", "winner", "heads", "lowest")) == tricks
    return state


@pytest.mark.parametrize("size", [3, 5])
def test_what_is_loaded_is_what_was_saved_after_every_move(size):
    game_id, chance = UUID(OnlineGame(size, turn_seconds=30).start(1).id), random.Random(size)
    game = load_snapshot(game_id)
    while state := game.in_play:
        seat = state.seat_to_move
        move = chance.choice(
            [*map(BetRequest.of, state.round.legal_bets(seat)), *state.round.legal_cards(seat)]
        )
        game = make_move(game=game, player_id=game.seats[seat].player_id, move=move, turn=state.turn)
        assert load_snapshot(game_id) == game

    row = models.Game.objects.get()
    assert load_snapshots([game_id]) == [game]
    assert game.state == state_by_replaying_orm_rows(row)
    columns = LOADED_COLUMNS
    assert [getattr(game, column) for column in columns] == [getattr(row, column) for column in columns]
    assert [(seat.player_id, seat.player.name, seat.colour) for seat in row.seats.all()] == [
        (sitter.player_id, sitter.name, sitter.colour) for sitter in game.seats
    ]


@pytest.mark.parametrize("size", [3, 6])
def test_the_queries_of_a_view_and_of_a_move_are_fixed_at_any_size_and_stage(size):
    game = OnlineGame(size).start()
    view, views, moves = game.view(), set(), {}
    while view["turn"]:
        person, scored = game.by_seat[view["turn"]["seat"]], len(view["scores"])
        with CaptureQueriesContext(connection) as queries:
            route, body = next_move(game.view(person))
        views.add(len(queries))
        with CaptureQueriesContext(connection) as queries:
            view = person.post(game.path + route, body)
        kind = (
            "ends the game" if view["result"] else "ends a round" if view["scores"][scored:] else "any other"
        )
        moves.setdefault(kind, set()).add(len(queries))
    assert views == {1}
    assert moves == {"any other": {2}, "ends a round": {4}, "ends the game": {4}}


def test_a_list_takes_the_same_queries_however_long(django_assert_num_queries):
    me = OnlineGame(1, visibility="public").host
    for _ in range(2):
        with django_assert_num_queries(4):
            me.get("games/")
        OnlineGame(visibility="public").start(), OnlineGame([me])


@pytest.mark.parametrize(
    ("model", "row", "constraint"),
    [
        (models.Bet, {"seat": 0, "edge": "right", "low": 1, "high": 10}, "games_bet_pkey"),
        (models.Bet, {"seat": 3, "edge": "left", "low": 16, "high": 25}, "no_overlap_on_left"),
        (models.Bet, {"seat": 3, "edge": "top", "low": 61}, "no_overlap_on_top"),
        (models.Bet, {"seat": 3, "edge": "bottom", "low": 0, "high": 0}, "no_overlap_on_bottom"),
        (models.Play, {"seat": 1, "trick": 1, "card": 7}, "one_play_of_a_card"),
        (models.Play, {"seat": 1, "trick": 1, "card": 51}, "play_card"),
    ],
)
def test_the_database_refuses_what_the_rules_refuse(model, row, constraint):
    game = OnlineGame(4).start()
    for person, bet in zip(
        game.people, [{"low": 11, "high": 20}, {"low": 61}, {"low": 0, "high": 0}], strict=False
    ):
        person.post(game.path + "bets/", bet)
    round_ = models.Round.objects.get()
    models.Play.objects.create(round=round_, turn=5, trick=1, seat=0, card=7, by="player")
    with pytest.raises(IntegrityError, match=constraint):
        model.objects.create(round=round_, turn=9, by="player", **row)


def test_the_database_holds_one_event_a_seq():
    OnlineGame(1)
    event = models.Event.objects.get()
    with pytest.raises(IntegrityError, match="games_event_pkey"):
        event.save(force_insert=True)


@pytest.mark.django_db(transaction=True)
def test_a_prepared_statement_that_opens_a_transaction_rolls_back_with_it():
    write = "INSERT INTO games_pulse (id, at) VALUES (%(id)s, now()) RETURNING id"
    with pytest.raises(IntegrityError, match="games_pulse_pkey"), transaction.atomic():
        list(map(prepared.run, [write] * 2, [{"id": 1}] * 2))
    assert not models.Pulse.objects.exists()
    assert prepared.run(write, {"id": 1}) == [(1,)]


@pytest.mark.django_db(transaction=True)
def test_a_prepared_statement_keeps_text_as_text_and_outlives_its_connection():
    echo, text = "SELECT %(text)s::text, %(none)s::int, %(list)s::int[]", "'); -- $1 %(none)s é"
    values = {"text": text, "none": None, "list": [1, 2]}
    assert prepared.run(echo, values) == [(text, None, [1, 2])]
    with pytest.raises(OperationalError):
        prepared.run("SELECT pg_terminate_backend(pg_backend_pid())", {})
    close_old_connections()
    assert prepared.run(echo, values) == [(text, None, [1, 2])]
