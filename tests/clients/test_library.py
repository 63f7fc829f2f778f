"""The client library, packed and installed outside the checkout, as an app's author gets it."""

import io
import json
import os
import re
import shutil
import subprocess
import tarfile
import tomllib
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from games.api.coach.views import HINT_SECONDS, REVIEW_SECONDS
from games.web.library import LIBRARY
from tests.support.cutting_proxy import cutting_proxy
from tests.support.programs import need
from tests.support.waiting import wait_for

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EXAMPLE = ROOT / "examples/play.ts"
NAMES = ["Ana", "Ben", "Chloé"]


def run(folder, *command):
    """npm gets an empty cache, and no leave to use the network."""
    env = os.environ | {"npm_config_offline": "true", "npm_config_cache": str(folder / "cache")}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A folder with the package installed, and the example compiled strictly against it."""
    npm, tsc = need("npm"), need(str(ROOT / ".ci/web/node_modules/typescript-7/bin/tsc"))
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"type": "module"}')
    packed = run(folder, npm, "pack", "--silent", LIBRARY).strip()
    run(folder, npm, "install", "--no-audit", "--no-fund", f"./{packed}")
    for source in (EXAMPLE, HERE / "library_types.ts", HERE / "library.test.js"):
        shutil.copy(source, folder)
    run(folder, tsc, "--strict", "--module", "nodenext", "--target", "es2022", "play.ts", "library_types.ts")
    return folder


def test_three_copies_of_the_example_finish_a_game_through_cuts_and_a_restart(app, start_server):
    server = start_server()

    def events(kind):
        return [data for (data,) in server.sql("SELECT data FROM games_event WHERE type = %s", [kind])]

    with cutting_proxy(server) as proxy, ExitStack() as running:
        copies = {}
        for name in NAMES:
            command = [need("node"), "play.js", proxy.url, name]
            copies[name] = subprocess.Popen(command, cwd=app, stdout=subprocess.PIPE, text=True)
            running.enter_context(copies[name])
            running.callback(copies[name].kill)
        wait_for(lambda: len(events("seat_taken")) >= len(NAMES), "three seats")
        # The bot takes the fourth seat at once, and never pauses.
        server.sql("UPDATE games_game SET bot_pause_ms = 0, starts_at = now(), due_at = now()")
        wait_for(lambda: events("round_scored"), "the first round")
        server.kill()
        assert not events("game_finished")
        server.start()
        said = {name: copy.communicate(timeout=120)[0] for name, copy in copies.items()}
        assert [copy.returncode for copy in copies.values()] == [0, 0, 0]

    assert all(proxy.cuts[route] for route in ("guest", "seek", "stream", "bets", "plays"))
    [(game,)] = server.sql("SELECT id FROM games_game")
    view = httpx.get(f"{server.url}/api/v1/games/{game}/", headers=as_a_watcher(server)).json()
    people = {seat["player"]["name"]: number for number, seat in enumerate(view["seats"]) if seat["player"]}
    hearts = view["result"]["hearts"]
    assert said == {name: f"{name} made {hearts[seat]} hearts.\n" for name, seat in people.items()}
    moves = events("bet_placed") + events("card_played")
    assert {move["by"] for move in moves if move["seat"] in people.values()} == {"player"}


def as_a_watcher(server):
    session = httpx.post(f"{server.url}/api/v1/auth/guest/", json={"name": "Watcher"}).json()
    return {"Authorization": f"Bearer {session['token']}"}


def test_silence_late_answers_and_a_wrong_clock(app):
    assert "# pass 7\n" in run(app, need("node"), "--test-reporter=tap", "library.test.js")


def test_a_server_serves_the_package_that_npm_packs(app, client):
    with tarfile.open(fileobj=io.BytesIO(client.get("/client/killbique.tgz").content)) as tar:
        served = {entry.name: tar.extractfile(entry).read() for entry in tar}
    installed = (app / "node_modules/killbique").iterdir()
    assert served == {f"package/{path.name}": path.read_bytes() for path in installed}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert json.loads(served["package/package.json"])["version"] == project["version"]


def test_the_coach_says_that_it_is_busy_before_the_library_gives_a_request_up():
    [silence] = re.findall(r"REQUEST_SILENCE_MS = (\w+)", (LIBRARY / "killbique.js").read_text())
    assert max(HINT_SECONDS, REVIEW_SECONDS) * 1000 < int(silence)


def test_the_client_guide_shows_the_example_whole():
    assert f"```ts\n{EXAMPLE.read_text()}```" in (ROOT / "docs/clients.md").read_text()
    assert len(EXAMPLE.read_text().splitlines()) <= 30
