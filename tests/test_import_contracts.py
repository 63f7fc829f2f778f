"""Each contract in pyproject.toml is broken on purpose, in a copy of the source, to show that it can fail."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"]
BREACHES = [
    ("layers", "games.api.base", "games.admin.scope"),
    ("layers", "games.queries.play.deck", "games.services.common.names"),
    ("site", "games.names", "killbique_site.errors"),
    ("subjects", "games.services.play.timing", "games.services.clubs.locks"),
    ("subjects", "games.services.accounts.locks", "games.services.play.timing"),
    ("subjects", "games.queries.clubs.access", "games.queries.play.deck"),
    ("play-reads", "games.services.play.timing", "games.queries.clubs.access"),
    ("club-reads", "games.services.clubs.locks", "games.queries.play.deck"),
    ("models", "games.models.play.moves", "games.models.clubs.clubs"),
    ("pure", "games.rules.cards", "django"),
]


@pytest.fixture
def copy(tmp_path):
    not_code = shutil.ignore_patterns("__pycache__", "static", "templates", "locale", "*.npz")
    for package in ("games", "killbique_site"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=not_code)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def lint(folder, contract):
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache", "--contract", contract]
    env = os.environ | {"PYTHONPATH": str(folder), "COLUMNS": "200"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def test_every_contract_has_a_breach():
    assert {contract["id"] for contract in CONTRACTS} == {contract for contract, *_ in BREACHES}


@pytest.mark.parametrize(("contract", "importer", "imported"), BREACHES)
def test_a_forbidden_import_breaks_its_contract(copy, contract, importer, imported):
    with (copy / f"{importer.replace('.', '/')}.py").open("a") as source:
        source.write(f"import {imported}\n")
    result = lint(copy, contract)
    assert result.returncode == 1
    assert f"{importer} -> {imported}" in result.stdout


def test_a_renamed_layer_does_not_pass_unseen(copy):
    (copy / "games/web").rename(copy / "games/pages")
    result = lint(copy, "layers")
    assert result.returncode == 1
    assert "games.web" in result.stdout
