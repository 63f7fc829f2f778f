"""What must hold once the faults are over, read from the tables themselves."""

from games.rules.bets import BetRequest, Edge
from games.rules.game import apply_move, start_game
from tests.support.remote_game import RemoteGame
from tests.support.servers import Server

MOVES = """
    SELECT turn, seat, jsonb_build_object('edge', edge, 'low', low, 'high', high), false
    FROM games_bet JOIN games_round ON id = round_id WHERE game_id = %s
    UNION ALL
    SELECT turn, seat, jsonb_build_object('card', card), trick = 8
    FROM games_play JOIN games_round ON id = round_id WHERE game_id = %s
    ORDER BY turn
"""
GAME = """
    SELECT status, version, size, first, seed, heads
    FROM games_game g JOIN games_round ON game_id = g.id AND number = 1 WHERE g.id = %s
"""
SCORES = "SELECT goats, hearts FROM games_round WHERE game_id = %s ORDER BY number"
RATINGS = """
    SELECT games, value FROM games_seat JOIN games_rating USING (player_id) WHERE game_id = %s ORDER BY number
"""
EVENTS = "SELECT seq, type, data FROM games_event WHERE game_id = %s ORDER BY seq"


def audit(server: Server, game: RemoteGame) -> None:
    key = [game.view["id"]]
    [(status, version, size, first, seed, heads)] = server.sql(GAME, key)
    rows = server.sql(MOVES, key * 2)
    moves = [(turn, seat, move) for turn, seat, move, _is_last_card in rows]
    assert status == "finished", f"{game.path} is {status}"

    forced = {turn for turn, *_, is_last_card in rows if is_last_card and game.view["auto_last_card"]}
    stored = [(turn, seat, move) for turn, seat, move in moves if seat in game.tokens and turn not in forced]
    answered = [
        (turn, seat, {name: value for name, value in move.items() if name != "hearts"})
        for turn, (seat, move) in game.answered.items()
    ]
    assert stored == answered, f"{game.path}: the stored moves are not the answered ones, once each"

    state = start_game(size=size, first=first, seed=seed, heads=tuple(heads))
    for turn, seat, move in moves:
        assert turn == state.turn, f"{game.path}: turn {turn} is out of place"
        asked = move["card"] if "card" in move else BetRequest(move["low"], move["high"], Edge(move["edge"]))
        state = apply_move(state, seat, asked).state
    assert state.result, f"{game.path}: the stored moves don't end the game"
    replayed = {"hearts": list(state.result.hearts), "ranks": list(state.result.ranks)}
    assert replayed == game.view["result"], f"{game.path}: the rules give another result"
    scores = [(list(score.goats), list(score.hearts)) for score in state.scores]
    assert scores == server.sql(SCORES, key), f"{game.path}: the rules give other scores"

    rated = [(1, 1000 + seat["rating_change"]) for seat in game.view["seats"] if game.view["rated"]]
    assert server.sql(RATINGS, key) == rated, f"{game.path}: its players' ratings didn't change once each"

    events = server.sql(EVENTS, key)
    assert [seq for seq, _, _ in events] == list(range(1, version + 1)), f"{game.path}: events are missing"
    told = [data["turn"] for _, kind, data in events if kind in ("bet_placed", "card_played")]
    assert told == [turn for turn, _, _ in moves], f"{game.path}: the events tell other moves"
