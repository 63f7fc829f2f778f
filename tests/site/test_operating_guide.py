"""docs/operating.md lists the settings that the code reads, and no other."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_the_table_of_settings_is_complete():
    read = {
        name
        for package in ("games", "killbique_site")
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r'\(\s*"(KILLBIQUE_[A-Z_]+|DATABASE_URL)"', path.read_text())
    }
    guide = (ROOT / "docs/operating.md").read_text()
    assert sorted(re.findall(r"^\| `([A-Z_]+)` \|", guide, re.MULTILINE)) == sorted(read)
