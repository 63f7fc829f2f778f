"""The hand-written, prepared statements that every game needs: who calls, who may sit, load, save.

Everything else uses the ORM, which would spend more on building these queries than Postgres does on
running them. tests/services/play/test_storage.py holds them against the ORM's reading of the same rows.
"""

from functools import cache

from games.models.play.snapshot import CHANGING_COLUMNS, LOADED_COLUMNS, Sitter

CALLER = """
    SELECT t.id, t.player_id
    FROM games_token t
    WHERE t.digest = %(digest)s AND NOT EXISTS (
        SELECT FROM games_player p JOIN games_user u ON u.id = p.account_id
        WHERE p.id = t.player_id AND NOT u.is_active
    )
"""

SCREENS_NAMES = "(g.by_invitation OR g.visibility = 'public')"

_SEAT_SOURCES = {"name": "(SELECT name FROM games_player WHERE id = s.player_id)"}
_SEAT = ", ".join(_SEAT_SOURCES.get(field, f"s.{field}") for field in Sitter._fields)

# What a snapshot needs beyond LOADED_COLUMNS. It comes as one JSON array, which is quicker to decode.
NESTED_PARTS = {
    "heads": "g.heads",
    "seats": f"""ARRAY(
        SELECT json_build_array({_SEAT}) FROM games_seat s WHERE s.game_id = g.id ORDER BY s.number
    )""",
    "invited": """CASE WHEN g.status = 'waiting' THEN ARRAY(
        SELECT player_id FROM games_invitation WHERE game_id = g.id AND is_open
    ) END""",
    "guests": """CASE WHEN g.status = 'waiting' THEN ARRAY(
        SELECT json_build_array(p.id, p.name, i.is_awaited)
        FROM games_invitation i JOIN games_player p ON p.id = i.player_id WHERE i.game_id = g.id
    ) END""",
    "club_players": """CASE WHEN g.league_id IS NOT NULL THEN (
        SELECT ARRAY(
            SELECT p.id FROM games_member m JOIN games_player p ON p.id = m.player_id
            WHERE m.club_id = l.club_id AND p.kind <> 'offline'
        ) || ARRAY(
            SELECT p.id FROM games_club_organisers o JOIN games_player p ON p.account_id = o.user_id
            WHERE o.club_id = l.club_id
        ) FROM games_league l WHERE l.id = g.league_id
    ) END""",
    "rounds": """ARRAY(
        SELECT json_build_array(r.goats, r.hearts, ARRAY(
            SELECT json_build_array(b.seat, b.edge, b.low, b.high) FROM games_bet b WHERE b.round_id = r.id
        ))
        FROM games_round r WHERE r.game_id = g.id ORDER BY r.number
    )""",
    "first": "latest.first",
    "hands": "latest.hands",
    "stored_plays": """ARRAY(
        SELECT ARRAY[seat, card] FROM games_play WHERE round_id = latest.id ORDER BY turn
    )""",
    "previous_trick_reversed": """ARRAY(
        SELECT ARRAY[seat, card] FROM games_play
        WHERE round_id = (SELECT id FROM games_round WHERE game_id = g.id AND number = latest.number - 1)
        ORDER BY turn DESC LIMIT g.size
    )""",
}

# One statement sees one moment of the database, so reading a game needs no lock and no transaction.
_ROW = ", ".join(f"g.{column}" for column in LOADED_COLUMNS)
_SNAPSHOT_COLUMNS = f"{_ROW}, json_build_array({', '.join(NESTED_PARTS.values())})::text"
_SNAPSHOT_SOURCE = """
    games_game g LEFT JOIN LATERAL (
        SELECT id, number, first, hands FROM games_round WHERE game_id = g.id ORDER BY number DESC LIMIT 1
    ) latest ON true
"""
SNAPSHOT = f"SELECT {_SNAPSHOT_COLUMNS} FROM {_SNAPSHOT_SOURCE} WHERE g.id = %(id)s"
CALLER_AND_SNAPSHOT = f"SELECT * FROM ({CALLER}) caller LEFT JOIN ({SNAPSHOT}) game ON true"
CALLER_AND_ROW = f"SELECT caller.*, {_ROW} FROM ({CALLER}) caller LEFT JOIN games_game g ON g.id = %(id)s"
SNAPSHOTS = f"SELECT {_SNAPSHOT_COLUMNS} FROM {_SNAPSHOT_SOURCE} WHERE g.id = ANY(%(ids)s)"

EVENTS = """
    SELECT wanted.id, seq, type, at, data::text
    FROM unnest(%(ids)s::uuid[], %(afters)s::int[], %(untils)s::int[]) wanted (id, after, until),
    LATERAL (
        SELECT * FROM games_event WHERE game_id = wanted.id AND seq > after AND seq <= until ORDER BY seq
    ) event
    ORDER BY seq
"""

SCREENED_GAMES = f"SELECT g.id FROM games_game g WHERE g.id = ANY(%(ids)s) AND {SCREENS_NAMES}"

GAME_WITH_CODE = "SELECT id FROM games_game WHERE code = %(code)s"
IS_BARRED = "SELECT true FROM games_bar WHERE player_id = %(player)s"
WAS_REMOVED = "SELECT true FROM games_removal WHERE game_id = %(id)s AND player_id = %(player)s"
KEPT_APART = """
    SELECT player_id FROM games_block WHERE player_id = ANY(%(these)s) AND blocked_id = ANY(%(those)s)
    UNION ALL
    SELECT blocked_id FROM games_block WHERE player_id = ANY(%(those)s) AND blocked_id = ANY(%(these)s)
"""

SCORE_ROUND = """
    UPDATE games_round SET goats = %(goats)s, hearts = %(hearts)s
    WHERE game_id = %(id)s AND number = %(round)s
"""
DEAL_ROUND = """
    INSERT INTO games_round (game_id, number, first, hands) VALUES (%(id)s, %(round)s, %(first)s, %(hands)s)
"""

_ROUND_ID = "(SELECT r.id FROM games_round r WHERE r.game_id = game.id AND r.number = %(round)s)"
_INSERTS = {
    "bet": f"""
        INSERT INTO games_bet (round_id, seat, turn, edge, low, high, by)
        SELECT {_ROUND_ID}, %(seat)s, %(turn)s::int, %(edge)s, %(low)s, %(high)s::int, %(by)s FROM game
    """,
    "play": f"""
        INSERT INTO games_play (round_id, turn, trick, seat, card, by)
        SELECT {_ROUND_ID}, %(turn)s::int, %(trick)s, %(seat)s, %(card)s, %(by)s FROM game
    """,
    "trick": f"""
        INSERT INTO games_trick (round_id, number, winner, heads, lowest)
        SELECT {_ROUND_ID}, %(trick)s, %(winner)s, %(heads)s, %(lowest)s FROM game
    """,
}


@cache
def save_change(*inserts: str) -> str:
    """Save a change and lock the game's row. If the version has moved on, nothing is written."""
    return f"""
        WITH game AS (
            UPDATE games_game SET
                {", ".join(f"{column} = %({column})s" for column in CHANGING_COLUMNS)},
                seat_to_move = %(seat_to_move)s,
                active_at = CASE WHEN version = %(version)s THEN active_at ELSE %(now)s END
            WHERE id = %(id)s AND version = %(loaded_version)s
            RETURNING id
        ),
        {"".join(f"{name} AS ({_INSERTS[name]})," for name in inserts)}
        events AS (
            INSERT INTO games_event (game_id, seq, type, at, data)
            SELECT game.id, (event->0)::int, event->>1, %(now)s, event->2
            FROM game, jsonb_array_elements(%(events)s::jsonb) event
        )
        SELECT true FROM game
    """


@cache
def save_move(*inserts: str) -> str:
    """Save one more move of a change, in the transaction of its `save_change`."""
    rows = ", ".join(f"{name} AS ({_INSERTS[name]})" for name in inserts)
    return f"WITH game AS (SELECT %(id)s::uuid AS id), {rows} SELECT true"
