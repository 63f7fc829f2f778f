import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_example_client_plays_a_whole_game_on_the_standard_library_alone(server):
    command = [sys.executable, "-I", "-S", ROOT / "examples/play.py", server.url, "--players", "3"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert (printed.count(" bets on "), printed.count("  Trick ")) == (9, 24)
    *rounds, hearts, ranks = (list(map(int, line.split()[-3:])) for line in printed.splitlines()[-5:])
    assert hearts == [sum(column) for column in zip(*rounds, strict=True)]
    assert ranks[hearts.index(max(hearts))] == 1


def test_the_readmes_first_game_runs_to_its_score_sheet(server):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    script = "".join(block for block in blocks if "$API" in block).replace(
        "http://127.0.0.1:8000", server.url
    )
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    printed = subprocess.check_output(["bash", "-e", "-c", script], env=env, text=True)
    sheet = json.loads(printed.splitlines()[-1])
    assert (len(sheet["scores"]), min(sheet["result"]["ranks"])) == (3, 1)


def test_the_example_evening_runs_from_the_draw_to_the_final(server):
    key = server.run("club_key", "--club", "Example", "--create").stdout.splitlines()[-1]
    command = [sys.executable, "-I", "-S", ROOT / "examples/evening.py", key, server.url]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.endswith("Final") for line in lines] == [True] * 4 + [False] * 9
