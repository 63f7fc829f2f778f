import os
import shutil

import pytest


def need(*names):
    """The path of the first of these programs. Without any, the test is skipped, but in CI it fails."""
    places = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=places):
            return path
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"This test needs {names[0]}, which is not installed.")
