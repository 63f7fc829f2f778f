"""docs/operating.md agrees with the code, and its recipes lose nothing."""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GUIDE = (ROOT / "docs/operating.md").read_text()


def test_the_table_of_settings_is_complete():
    read = {
        name
        for package in ("games", "killbique_site")
        for path in (ROOT / package).rglob("*.py")
        for name in re.findall(r'\(\s*"(KILLBIQUE_[A-Z_]+|DATABASE_URL)"', path.read_text())
    }
    assert sorted(re.findall(r"^\| `([A-Z_]+)` \|", GUIDE, re.MULTILINE)) == sorted(read)


def test_it_counts_a_workers_connections(settings):
    assert f"takes up to {settings.KILLBIQUE_CONNECTIONS_PER_WORKER}." in GUIDE


def test_the_compose_recipe_keeps_earlier_settings_and_hides_them(tmp_path):
    recipe = GUIDE.partition("## With Docker Compose")[2].partition("```sh")[2].partition("docker compose")[0]
    env = tmp_path / ".env"
    env.write_text("KILLBIQUE_SECRET_KEY=kept")
    subprocess.run(["sh", "-ec", recipe], cwd=tmp_path, check=True)
    assert env.read_text().split() == [
        "KILLBIQUE_SECRET_KEY=kept",
        "COMPOSE_PROFILES=https",
        "KILLBIQUE_DOMAIN=play.example.org",
    ]
    assert env.stat().st_mode & 0o777 == 0o600
