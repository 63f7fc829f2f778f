import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.api import OnlineGame, account, guest

CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance,status_code_conformance"
CONFIG = """
[[operations]]
include-path-regex = "/games/\\\\{{id\\\\}}/"
parameters = {{ "path.id" = "{game}" }}
"""


def fuzz(server, token, folder, *options):
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/v1/schema/",
        "--seed=1",
    ]
    command += [
        "--max-examples=12",
        "--phases=coverage,fuzzing",
        f"--checks={CHECKS}",
        "--generation-database=none",
    ]
    command += [
        f"--header=Authorization: Bearer {token}",
        "--request-timeout=60",
        "--suppress-health-check=all",
    ]
    # A stream never ends.
    command += ["--exclude-operation-id=streamGame", "--exclude-operation-id=streamMe", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert " generated" in done.stdout


@pytest.mark.timeout(900)  # thousands of requests, beside other tests
def test_schemathesis_finds_no_crash_and_no_answer_outside_the_schema(server, tmp_path):
    me = account("fuzzed", server)
    game = OnlineGame([me, guest("B", server), guest("C", server)]).start()
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(game=game.id))
    ending = ["logOut", "deleteMe", "deleteToken"]  # they end the token, so they get one of their own
    fuzz(server, me.token, tmp_path, *(f"--exclude-operation-id={name}" for name in ending))
    fuzz(server, guest("D", server).token, tmp_path, *(f"--include-operation-id={name}" for name in ending))
    assert me.get("me/")["id"] == me.id
