import io
import zipfile

import pytest

from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.tabs import MEGABYTE, NOT_CALCULATED
from games.spreadsheets.notes import Notes, Unreadable


def ods_of(*rows, manifest=""):
    table = f'<table:table table:name="A">{"".join(rows)}</table:table>'
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return output.getvalue()


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text="", times=1):
    inside = f"<text:p>{text}</text:p>" if text else ""
    return f'<table:table-cell table:number-columns-repeated="{times}">{inside}</table:table-cell>'


def cells_of(data):
    return {found.number: found.cells for found in read_tabs(data, Notes())[0].rows}


def test_a_lone_cell_in_the_far_corner_costs_nothing():
    data = ods_of(row(cell("a")), row(cell(times=16384), times=1048574), row(cell(times=16383), cell("z")))
    assert cells_of(data) == {1: {0: "a"}, 1048576: {16383: "z"}}


def test_equal_cells_and_rows_are_written_once():
    assert cells_of(ods_of(row(cell("a", 2), times=2))) == {1: {0: "a", 1: "a"}, 2: {0: "a", 1: "a"}}


def test_text_in_several_fonts_is_one_text():
    assert cells_of(ods_of(row(cell("Z<text:span>o</text:span>é<text:s/>Roux")))) == {1: {0: "Zoé Roux"}}


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    assert cells_of(ods_of(row('<table:table-cell table:formula="of:=1"/>'))) == {1: {0: NOT_CALCULATED}}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ods_of(row(cell("a"), times=10**9)), "200,000"),
        (ods_of(row(cell("a", 16384), times=199_000)), "unpacked"),
        (ods_of(*[row(cell("a", 16384))] * 200), "unpacked"),
        (ods_of(row("<table:table-cell/>" * MEGABYTE)), "unpacked"),
        (ods_of(row(cell("a", 10**9))), "damaged"),
        (ods_of(row(cell("a"), times=-1)), "damaged"),
        (ods_of(manifest="<manifest:encryption-data/>"), "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_small_file_that_stands_for_a_huge_one_or_is_locked_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        cells_of(data)
