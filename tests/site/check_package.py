"""Run by `make check-package`, and left out of `make test`, since it downloads every dependency."""

import random
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from killbique_site.database.programs import server_programs
from tests.support.remote_game import Caller, RemoteGame
from tests.support.servers import Server

ROOT = Path(__file__).resolve().parents[2]


def install(source, folder):
    venv.create(folder / "venv")
    python = folder / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python, "--quiet", "--disable-pip-version-check"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    package = next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    subprocess.run([*pip, "install", "--no-compile", package], cwd=folder, check=True)
    [installed] = folder.glob("venv/lib/*/site-packages")
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", "games", "killbique_site"]
    ours = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    assert [name for name in ours if not (installed / name).exists()] == []
    return str(folder / "venv/bin/killbique")


@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_package_plays_a_game_and_shows_its_pages_in_french(source, tmp_path, new_page):
    env = {"KILLBIQUE_POSTGRES_BIN": str(server_programs().folder), "PYTHONPATH": ""}
    with Server(program=[install(source, tmp_path)], env=env) as server:
        RemoteGame.begin(Caller(server.url), people=2, bots=1).finish(random.Random(1))
        password = "un long mot de passe"
        server.run(
            "createsuperuser", "--noinput", "--username", "ada", env={"DJANGO_SUPERUSER_PASSWORD": password}
        )

        page, answers = new_page(locale="fr-FR"), []
        page.on("response", answers.append)
        page.goto(f"{server.url}/admin/")
        page.fill("[name=username]", "ada")
        page.fill("[name=password]", password)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{server.url}/admin/")
        assert "Pas encore de club." in page.inner_text("main")  # from our own catalogue
        assert page.evaluate("[...document.styleSheets].some(sheet => sheet.href && sheet.cssRules.length)")

        for path in ("/", "/api/v1/docs/"):
            assert page.goto(server.url + path).ok
        static = {answer.url: answer.status for answer in answers if "/static/" in answer.url}
        assert len(static) > 5
        assert {url for url, status in static.items() if status >= 400} == set()
