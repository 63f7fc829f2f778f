"""Clients generated from a server's schema compile unedited, and play on that server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import Caller, OnlineGame
from tests.support.programs import need

HERE = Path(__file__).parent
NODE_MODULES = HERE.parents[1] / ".ci/web/node_modules"
PYTHON_TOOLS = Path(sys.executable).parent


@pytest.fixture
def run(server, tmp_path):
    """Runs a program in a folder that holds the server's schema."""
    (tmp_path / "schema.json").write_text(json.dumps(Caller(server).get("schema/")))
    env = os.environ | {"PATH": f"{PYTHON_TOOLS}{os.pathsep}{os.environ['PATH']}", "NO_PROXY": "127.0.0.1"}

    def output(*command):
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    return output


@pytest.fixture
def game_with_unknown_event(server):
    """As a later release of the server might tell it."""
    game = OnlineGame(1, server, visibility="public", bots=["easy"]).id
    server.sql("UPDATE games_event SET type = 'goat_sneezed' WHERE game_id = %s AND seq = 2", [game])
    return game


def check_what_it_saw(output, server):
    seen = json.loads(output)
    assert (seen["seats_left"], seen["refusal"]) == (3, "wrong_phase")
    assert seen["other_events"] == ["seat_taken", "goat_sneezed"]
    stored = server.sql("SELECT type, data FROM games_event WHERE game_id = %s ORDER BY seq", [seen["game"]])
    told = {
        "card_played": lambda data: f"card {data['card']}",
        "seat_freed": lambda data: f"freed {data['seat']}",
        "game_finished": lambda data: f"hearts {' '.join(map(str, data['hearts']))}",
    }
    assert seen["events"] == [told[kind](data) if kind in told else kind for kind, data in stored]
    assert "freed 3" in seen["events"]
    assert seen["events"][-1] == told["game_finished"](seen)


def test_typescript(run, server, game_with_unknown_event, tmp_path):
    node = need("node")
    generator = need(str(NODE_MODULES / ".bin/openapi-typescript"))  # `make test` installs it
    (tmp_path / "node_modules").symlink_to(NODE_MODULES)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    shutil.copy(HERE / "play.ts", tmp_path)
    run(generator, "schema.json", "--output", "api.ts")
    run(
        NODE_MODULES / "typescript-7/bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "play.ts",
    )
    check_what_it_saw(run(node, "play.js", server.url, game_with_unknown_event), server)


def test_python(run, server, game_with_unknown_event, tmp_path):
    shutil.copy(HERE / "play.py", tmp_path)
    options = ["--path=schema.json", "--meta=none", "--output-path=killbique_client"]
    warnings = [
        line for line in run("openapi-python-client", "generate", *options).splitlines() if "WARNING" in line
    ]
    assert warnings == ["WARNING parsing GET /api/v1/qr/ within qr."]  # it knows no image type
    # That module is the generator's own, whatever the schema, and mypy dislikes its `__exit__`.
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-killbique_client.client]\nignore_errors = True\n")
    run("mypy", "--strict", "play.py")
    check_what_it_saw(run(sys.executable, "play.py", server.url, game_with_unknown_event), server)
