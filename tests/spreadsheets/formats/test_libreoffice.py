import subprocess
from decimal import Decimal

import pytest

from games.spreadsheets.notes import Unreadable
from games.spreadsheets.writing import Column, Spreadsheet, write_csv, write_xlsx
from tests.support.programs import need
from tests.support.spreadsheets import FIRST, HEADER, ROWS, read, xlsx_of

UTF8_CSV = "csv:Text - txt - csv (StarCalc):44,34,76"


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    soffice, folder = need("soffice"), tmp_path_factory.mktemp("libreoffice")

    def convert(name, data, target):
        (source := folder / name).write_bytes(data)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [soffice, profile, "--headless", "--convert-to", target, "--outdir", folder / "out", source]
        subprocess.run(command, check=True, capture_output=True)
        return (folder / "out" / source.with_suffix(f".{target.partition(':')[0]}").name).read_bytes()

    return convert


def test_a_workbook_saved_by_libreoffice_is_read_with_its_formulas(convert):
    table = [HEADER, *ROWS[:6], ["=A2+14", "=B2+1", *ROWS[6][2:]], *([None, *row[1:]] for row in ROWS[7:])]
    assert read(convert("typed.xlsx", xlsx_of(table), "xlsx"))[:2] == (ROWS, "")


def test_its_own_format_is_told_how_to_be_saved(convert):
    with pytest.raises(Unreadable, match=r"\(\.ods\).*Save As"):
        read(convert("typed.xlsx", xlsx_of([HEADER, *ROWS]), "ods"))


@pytest.mark.parametrize(
    ("name", "write", "shown"),
    [("ours.xlsx", write_xlsx, "2026-04-02,=1+1,2.50"), ("ours.csv", write_csv, "2026-04-02,'=1+1,2.5")],
)
def test_our_files_open_in_libreoffice_and_run_no_formula(convert, name, write, shown):
    columns = [Column("date", type(FIRST)), Column("player", str), Column("points", Decimal)]
    table = Spreadsheet("Results", columns, [[FIRST, "=1+1", Decimal("2.50")]])
    assert convert(name, write(table), UTF8_CSV).decode().splitlines()[1] == shown
