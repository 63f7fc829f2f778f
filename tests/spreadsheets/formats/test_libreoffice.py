import random
import subprocess
from decimal import Decimal

import pytest
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH

from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.workbook_xml import NOT_CALCULATED
from games.spreadsheets.notes import Notes, Unreadable
from games.spreadsheets.writing import Column, Spreadsheet, write_csv, write_xlsx
from tests.support.programs import need
from tests.support.spreadsheets import FIRST, HEADER, ROWS, read, xlsx_of

UTF8_CSV = "csv:Text - txt - csv (StarCalc):44,34,76"
# Enough, in letters of both widths, for an .xls file to cut some across its records.
TEXTS = [f"{letter * 150} {number}" for number in range(60) for letter in "éœ"]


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


def awkward_workbook():
    def add_details(book):
        book["Results"]["D2"].comment = Comment("arrived late", "Éva")
        book["Results"].merge_cells("A2:A7")
        book["Others"]["A1"].number_format = "0000"
        book["Others"]["A1"].comment = Comment("renewed", "Éva")
        book["Others"]["Z5000"] = "far"
        book["Others"].sheet_state = "hidden"

    table = [HEADER, *ROWS[:6], ["=A2+14", "=B2+1", *ROWS[6][2:]], *([None, *row[1:]] for row in ROWS[7:])]
    others = [[42, 40.5, -3, 1 / 3, "=1/0", '="Zo"&"é"', "two\nlines", '=""'], *([text] for text in TEXTS)]
    return xlsx_of(Results=table, Others=others, prepare=add_details)


@pytest.fixture(scope="module", params=["xlsx", "ods", "xls"])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def saved(kind, convert):
    return convert("typed.xlsx", awkward_workbook(), kind)


def test_each_format_that_libreoffice_saves_is_read_alike(saved):
    assert read(saved)[:2] == (ROWS, "")
    others = read_tabs(saved, Notes())[1]
    first, *texts, last = others.rows
    shown = ["0042", "40.5", "-3", "0.333333333333333", "#DIV/0!", "Zoé", "two lines"]
    assert (others.is_hidden, first.cells) == (True, dict(enumerate(shown)))
    assert not any(NOT_CALCULATED in row.cells.values() for row in others.rows)
    assert not others.counts_from_1904
    assert [row.cells[0] for row in texts] == TEXTS
    assert (last.number, last.cells) == (5000, {25: "far"})


def test_an_xls_file_keeps_its_1904_dates_and_the_zeros_that_a_cell_shows(convert):
    def prepare(book):
        book.epoch = MAC_EPOCH
        for cell in ("G3", "G4", "G5", "G6"):
            book.active[cell].number_format = "0000"

    day, licences = (FIRST - MAC_EPOCH.date()).days, [42, "A7", 2.5, None, 46, 47]
    lines = ([None, day, *row[1:], licence] for row, licence in zip(ROWS, licences, strict=False))
    data = convert("mac.xlsx", xlsx_of([[], [None, *HEADER, "licence"], *lines], prepare=prepare), "xls")
    assert read(data)[:2] == (ROWS[:6], "")
    (tab,) = read_tabs(data, Notes())
    assert [row.cells.get(6) for row in tab.rows[1:]] == ["0042", "A7", "2.5", None, "46", "47"]


@pytest.mark.usefixtures("one_workbook_process")
def test_a_damaged_workbook_is_read_or_refused_and_never_crashes(saved):
    chance, refused = random.Random(1), 0
    for _attempt in range(60):
        at = chance.randrange(chance.choice([100, 3000, len(saved)]))
        try:
            read_tabs(saved[:at] + chance.randbytes(4) + saved[at + chance.choice([4, 4, 900]) :], Notes())
        except Unreadable:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    ("name", "write", "shown"),
    [("ours.xlsx", write_xlsx, "2026-04-02,=1+1,2.50"), ("ours.csv", write_csv, "2026-04-02,'=1+1,2.5")],
)
def test_our_files_open_in_libreoffice_and_run_no_formula(convert, name, write, shown):
    columns = [Column("date", type(FIRST)), Column("player", str), Column("points", Decimal)]
    table = Spreadsheet("Results", columns, [[FIRST, "=1+1", Decimal("2.50")]])
    assert convert(name, write(table), UTF8_CSV).decode().splitlines()[1] == shown
