"""Each release has a folder here, written by the `record.py` in it. Every test runs on every folder."""

import json
from pathlib import Path

import pytest

FOLDERS = sorted(script.parent for script in Path(__file__).parent.glob("*/record.py"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def offered(release):
    return json.loads((release / "offer.json").read_bytes())


@pytest.fixture(scope="module")
def facts(release):
    return json.loads((release / "facts.json").read_bytes())
