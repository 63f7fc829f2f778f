import subprocess
import sys
from importlib import import_module

import pytest

from games.moved import MOVED, MovedWarning


def run(program):
    command = [
        sys.executable,
        "-W",
        "always::DeprecationWarning",
        "-c",
        f"import django; django.setup()\n{program}",
    ]
    return subprocess.run(command, capture_output=True, text=True, check=True).stderr


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_each_row_leads_to_something_that_exists(old, new):
    (old_module, _, old_name), (new_module, _, new_name) = old.partition(":"), new.partition(":")
    module, target = import_module(f"games.{old_module}"), import_module(f"games.{new_module}")
    assert target.__file__
    if old_name:
        with pytest.warns(MovedWarning, match=f"games.{old_module}.{old_name} is now games.{new_module}"):
            assert getattr(module, old_name) is getattr(target, new_name)


def test_an_old_program_runs_and_is_told_where_to_look(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    told = run(
        "from games.services import moves\n"
        "from games.files.writers import *\n"
        "from games.services.accounts import create_guest\n"
        "import games.services.imports.results\n"
        "moves.make_move, games.services.imports.results.import_results, Table, write_csv"
    )
    assert "<string>:6: MovedWarning: games.services.moves.make_move is now games.services.play.moves" in told
    assert "games.files.writers.Table is now games.spreadsheets.writing.Spreadsheet" in told


def test_a_name_that_never_was_is_still_missing():
    with pytest.raises(ImportError):
        from games.services.moves import cheat  # noqa: F401
    with pytest.raises(ModuleNotFoundError):
        import games.services.cheating  # noqa: F401
