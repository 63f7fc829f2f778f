import pytest

from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.limits import MEGABYTE
from games.spreadsheets.formats.workbook_xml import NOT_CALCULATED
from games.spreadsheets.notes import Notes, Unreadable
from tests.support.costly_files import cell, ods_of, row


def cells_of(data):
    return {found.number: found.cells for found in read_tabs(data, Notes())[0].rows}


def test_the_empty_rows_and_columns_that_end_a_formatted_tab_cost_nothing():
    data = ods_of(row(cell("a"), cell(times=16383)), row(cell(times=16384), times=1048575))
    assert cells_of(data) == {1: {0: "a"}}


@pytest.mark.parametrize("space", ["<text:s/>", '<text:s text:c="2"/>', "\xa0"])
def test_a_space_typed_in_the_far_corner_costs_nothing(space):
    far = row(cell(times=16383), cell(space))
    data = ods_of(row(cell("a"), cell(space), cell(f"{space}b")), row(cell(), times=1048574), far)
    assert cells_of(data) == {1: {0: "a", 2: "b"}}


def test_what_a_merge_hides_is_not_read():
    hidden = cell("b").replace("table:table-cell", "table:covered-table-cell")
    assert cells_of(ods_of(row(cell("a"), hidden, cell("c")))) == {1: {0: "a", 2: "c"}}


def test_equal_cells_and_rows_are_written_once():
    assert cells_of(ods_of(row(cell("a", 2), times=2))) == {1: {0: "a", 1: "a"}, 2: {0: "a", 1: "a"}}


def test_text_in_several_fonts_is_one_text():
    assert cells_of(ods_of(row(cell("Z<text:span>o</text:span>é<text:s/>Roux")))) == {1: {0: "Zoé Roux"}}


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    data = ods_of(row(cell("a"), times=2), row(cell(times=2), '<table:table-cell table:formula="of:=1"/>'))
    (tab,) = read_tabs(data, Notes())
    assert tab.rows[-1][:2] == (3, {2: NOT_CALCULATED})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ods_of(row(cell("a"), times=10**9)), "200,000"),
        (ods_of(row(cell("a", 16384), times=199_000)), "memory"),
        (ods_of(*[row(cell("a", 16384))] * 200), "memory"),
        (ods_of(row("<table:table-cell/>" * MEGABYTE)), "unpacked"),
        (ods_of(row(cell("a")), row(cell(), times=1048574), row(cell(times=16383), cell("z"))), "far from"),
        (ods_of(row(cell("a"), times=-1)), "damaged"),
        (
            ods_of(manifest="<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"),
            "password",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_small_file_that_stands_for_a_huge_one_or_is_locked_is_refused(data, cause):
    with pytest.raises(Unreadable, match=cause):
        cells_of(data)
