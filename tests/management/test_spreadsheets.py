import io
import json
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.models import Club, League, Member, ScoreSheet
from tests.support.spreadsheets import HEADER, ROWS, csv_of, read

pytestmark = pytest.mark.django_db
LEAGUE = ["--club", "Les Cabris", "--league", "Été 2026"]


@pytest.fixture(autouse=True)
def _in_an_english_terminal(monkeypatch, tmp_path):
    monkeypatch.setenv("LANGUAGE", "en_GB")
    monkeypatch.chdir(tmp_path)
    save(ROWS)


def save(rows, header=HEADER):
    Path("file").write_bytes(csv_of([header, *rows]))


def run(*arguments):
    output, errors = io.StringIO(), io.StringIO()
    try:
        call_command(*arguments, stdout=output, stderr=errors)
    except CommandError as refusal:
        return refusal.returncode, output.getvalue(), f"{errors.getvalue()}{refusal}"
    return 0, output.getvalue(), errors.getvalue()


def test_create_makes_the_club_the_league_and_the_members():
    status, output, errors = run("import_results", "file", *LEAGUE, "--create")
    assert (status, errors) == (0, "")
    assert "Sheets added: 3\n" in output
    standings = json.loads(run("export_standings", *LEAGUE, "--format", "json")[1])["results"]
    assert (standings[0]["player"]["name"], standings[0]["points"]) == ("Dédé Faux", 166.67)


def test_without_create_an_unknown_club_or_name_is_refused():
    assert "no club named “Les Cabris”" in run("import_results", "file", *LEAGUE)[2]
    run("import_results", "file", *LEAGUE, "--create")
    save([["Zoé"]], ["name"])
    status, _output, errors = run("import_players", "file", "--club", "les cabris")
    assert (status, Member.objects.count()) == (1, 6)
    assert "run again with --create" in errors
    assert run("import_players", "file", "--club", "les cabris", "--create")[0] == 0
    assert Member.objects.count() == 7


def test_a_refused_file_leaves_not_even_the_club():
    save(ROWS[1:])
    status, output, errors = run("import_results", "file", *LEAGUE, "--create")
    assert (status, output, Club.objects.count()) == (1, "", 0)
    assert errors.startswith("Error: row 2: A table has 3 to 6 players, not 2.")


def test_a_dry_run_tells_what_would_be_done_and_writes_nothing():
    output = run("import_results", "file", *LEAGUE, "--create", "--dry-run")[1]
    assert "Sheets added: 3\n" in output
    assert "nothing was written" in output
    assert Club.objects.count() == 0


def test_force_confirms_a_game_that_looks_like_a_stored_one():
    run("import_results", "file", *LEAGUE, "--create")
    save([["2026-04-03", *row[1:]] for row in ROWS[:3]])
    status, _output, errors = run("import_results", "file", *LEAGUE)
    assert (status, ScoreSheet.objects.count()) == (1, 3)
    assert "run again with --force" in errors
    assert run("import_results", "file", *LEAGUE, "--force")[0] == 0
    assert ScoreSheet.objects.count() == 4


def test_a_path_that_cannot_be_used_gets_one_line():
    assert run("import_results", "none.csv", *LEAGUE) == (1, "", "none.csv: No such file or directory")
    run("import_results", "file", *LEAGUE, "--create")
    assert (
        run("export_results", *LEAGUE, "--output", "no/where.csv")[2]
        == "no/where.csv: No such file or directory"
    )


def test_the_outputs_extension_picks_the_format(tmp_path):
    run("import_results", "file", *LEAGUE, "--create")
    run("export_results", *LEAGUE, "--output", "out.XLSX")
    assert (data := (tmp_path / "out.XLSX").read_bytes()).startswith(b"PK")
    assert read(data) == (ROWS, "", "")


def test_the_language_is_the_terminals_unless_one_is_named(monkeypatch):
    run("import_results", "file", *LEAGUE, "--create")
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert run("export_results", *LEAGUE)[1].startswith(
        "\ufeffDate;Partie;Table;Joueur;Cœurs;Prénom;Nom de famille\r\n"
    )
    assert run("export_results", *LEAGUE, "--language", "en")[1].startswith(
        "\ufeffdate,game,table,player,hearts,first name,last name\r\n"
    )


def test_a_question_is_answered_by_column_and_a_nickname_by_same_and_both_are_remembered():
    run("import_results", "file", *LEAGUE, "--create")
    header, names = ["date", "Coin", "player", "hearts"], ["Nana", *(row[3] for row in ROWS[1:6])]
    save([["2026-05-07", 1 + seat // 3, name, 2 * seat] for seat, name in enumerate(names)], header)
    errors = run("import_results", "file", *LEAGUE)[2]
    assert "--column table=Coin | --column game=Coin | --column ignore=Coin" in errors
    assert "--same SPELLING=MEMBER" in errors
    assert (
        run("import_results", "file", *LEAGUE, "--column", "table=coin", "--same", "nana=Anais Boeuf")[0] == 0
    )
    assert "Sheets unchanged: 2" in run("import_results", "file", *LEAGUE)[1]


@pytest.mark.parametrize(
    ("option", "told"),
    [
        (["--column", "table"], "Write --column ROLE=HEADER"),
        (["--column", "chair=table"], "“chair” is not a role"),
        (["--column", "table=Coin"], "No column is headed “Coin”"),
        (["--column", "rank=game"], "has no “rank” column"),
        (["--same", "=Ana"], "Write --same SPELLING=MEMBER"),
    ],
)
def test_an_answer_that_fits_nothing_is_refused(option, told):
    assert told in run("import_results", "file", *LEAGUE, "--create", *option)[2]


def test_a_past_ranking_exports_as_any_other():
    save([["Ana", 12], ["Bob", 40.5]], ["name", "points"])
    assert run("import_standings", "file", *LEAGUE, "--create", "--dry-run")[0] == Club.objects.count() == 0
    assert "Players ranked: 2" in run("import_standings", "file", *LEAGUE, "--create")[1]
    assert "no league named" in run("import_standings", "file", *LEAGUE[:3], "Other")[2]
    assert run("export_standings", *LEAGUE)[1].splitlines()[1].startswith("1,Bob,40.50,")


def test_a_csv_export_says_what_it_loses():
    run("import_results", "file", *LEAGUE, "--create")
    assert run("export_results", *LEAGUE)[2] == ""
    League.objects.update(scoring="hearts")
    assert "also keeps this league's: scoring." in run("export_results", *LEAGUE)[2]
    assert run("export_results", *LEAGUE, "--output", "out.xlsx")[2] == ""
