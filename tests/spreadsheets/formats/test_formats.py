import io
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH

from games.spreadsheets.formats.detection import read_tabs
from games.spreadsheets.formats.limits import MAX_ROWS, MEGABYTE
from games.spreadsheets.formats.tabs import MAX_BYTES
from games.spreadsheets.formats.text import decode
from games.spreadsheets.formats.workbook_xml import NOT_CALCULATED
from games.spreadsheets.notes import Notes, Unreadable
from tests.support.spreadsheets import HEADER, ROWS, csv_of, read, repacked, text_of, xlsx_of

TABLE = [HEADER, *ROWS]
TEXT = text_of(TABLE)
WORKBOOK = xlsx_of(TABLE)
SHEET = "xl/worksheets/sheet1.xml"


def refusal(data):
    with pytest.raises(Unreadable) as raised:
        read(data)
    return str(raised.value)


def zip_of(parts):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def with_rows(xml):
    return repacked(WORKBOOK, {SHEET: lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>")})


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", " ; "])
def test_any_usual_encoding_and_delimiter_is_read_without_a_word(encoding, delimiter):
    assert read(text_of(TABLE, delimiter).encode(encoding)) == (ROWS, "", "")


@pytest.mark.parametrize(("encoding", "named"), [("mac_roman", "Macintosh"), ("cp850", "MS-DOS")])
def test_excels_other_encodings_are_read_and_named(encoding, named):
    rows, errors, warnings = read(TEXT.replace("œ", "oe").encode(encoding))
    assert [row[3] for row in rows] == [row[3].replace("œ", "oe") for row in ROWS]
    assert not errors
    assert named in warnings


@pytest.mark.parametrize("name", ["Léa Côté", "Léa Roux", "Éric Durand", "Léa Lecœur", "Léa d’Arc"])
def test_a_windows_file_with_a_single_name_is_not_taken_for_a_rarer_kind(name):
    (tab,) = read_tabs(f"nom;score\n{name};3\n".encode("cp1252"), notes := Notes())
    assert (tab.rows[1].cells[0], notes.warnings) == (name, [])


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize(
    "name", ["Benoît Roux", "Ana García", "Ana Muñoz", "Raúl Roux", "Çelik Roux", "Zoé Roux"]
)
def test_a_short_mac_or_dos_file_is_never_misread_in_silence(name, encoding):
    (tab,) = read_tabs(f"nom;score\n{name};3\n".encode(encoding), notes := Notes())
    assert tab.rows[1].cells[0] == name or "CSV UTF-8" in str(notes.warnings)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Nom;Score\nBob “Ace” Hill;4;• late\nLéa Roux;4;\n", "cp1252"),
        ("Nom;Score\nAna Muñoz;4;—\nLéa Roux;4;—\n", "cp1252"),
        ("Agnès\nIrène\n", "cp850"),
        ("Nom;Score\nBenoît Roux;4\n", "cp850"),
    ],
)
def test_a_short_files_accents_are_not_taken_for_another_encodings(text, encoding):
    assert decode(text.encode(encoding), Notes()) == text


@pytest.mark.parametrize("far", ["XFD5000", "L1048576"])
def test_a_stray_far_cell_costs_a_workbook_nothing(far):
    number = int(far.lstrip("XFDL"))
    data = with_rows(f'<row r="{number}"><c r="{far}" t="inlineStr"><is><t>oops</t></is></c></row>'.encode())
    assert read(data)[:2] == (ROWS, "")
    assert read_tabs(data, Notes())[0].rows[-1].number == number


def test_text_in_an_encoding_of_another_script_gets_a_warning():
    data = text_of(
        [HEADER, *([*row[:3], name, 2] for row, name in zip(ROWS, ["Анна", "Борис", "Вера"], strict=False))]
    )
    assert "save the file as CSV UTF-8" in read(data.encode("cp1251"))[2]


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(TEXT.encode().decode("cp1252").encode(), id="UTF-8 once opened as Windows-1252"),
        pytest.param(text_of(TABLE[:5]).encode("cp1252") + csv_of(TABLE[5:]), id="two encodings"),
        pytest.param(text_of(TABLE, ",", "\r").encode(), id="old Mac line ends"),
        pytest.param(text_of(TABLE, ",", "\r\r\n").encode(), id="doubled returns"),
        pytest.param(TEXT.encode() + b"\x1a", id="DOS end of file"),
        pytest.param(b"sep=;\n" + csv_of(TABLE, ";"), id="sep line"),
        pytest.param(b"sep=:\n" + csv_of(TABLE, ":"), id="sep line with a rare delimiter"),
        pytest.param(b"sep=;\n" + csv_of(TABLE), id="sep line that lies"),
        pytest.param(
            b"Saison, printemps, 2026, club, ville, etc.\n" + csv_of(TABLE, ";"), id="title with commas"
        ),
        pytest.param(csv_of([f'"{line}"'] for line in TEXT.splitlines()), id="each line in one cell"),
        pytest.param(xlsx_of([[line] for line in TEXT.splitlines()]), id="CSV in column A"),
        pytest.param(f"```csv\n{TEXT}```".encode(), id="copied from a chat"),
        pytest.param(TEXT.replace(" ", "\xa0\u200b").encode(), id="spaces from a web page"),
    ],
)
def test_a_file_saved_in_a_roundabout_way_is_read_the_same(data):
    assert read(data)[:2] == (ROWS, "")


def test_a_remark_of_several_lines_counts_as_one_row():
    table = [[*HEADER, "note"], [*ROWS[0], '"well played,\nindeed"'], ROWS[1], [*ROWS[2][:4], "x1"]]
    assert read(csv_of(table))[1].startswith("row 4, column E")


@pytest.mark.parametrize("closed", [True, False])
def test_a_stray_quotation_mark_never_swallows_rows(closed):
    table = [[*HEADER, "note"], *ROWS[:8], [*ROWS[8], '"'], [*ROWS[9], '"' if closed else ""]]
    assert "opens on row 10" in refusal(csv_of(table))


def test_a_bare_decimal_comma_among_commas_is_not_cut_off():
    assert "stray separator" in read(csv_of([HEADER, [*ROWS[0][:4], "12,5"], *ROWS[1:]]))[1]


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda xml: re.sub(rb' r="\w+"', b"", xml), id="no references"),
        pytest.param(lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1"', xml), id="wrong dimension"),
        pytest.param(
            lambda xml: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="), id="prefix"
        ),
        pytest.param(
            lambda xml: xml.replace(b"<v>7</v>", b"<f>3+4</f><v>6.9999999999999996</v>"), id="formula"
        ),
    ],
)
def test_workbooks_of_other_programs_are_read(change):
    assert (data := repacked(WORKBOOK, {SHEET: change})) != repacked(WORKBOOK, {})
    assert read(data) == (ROWS, "", "")


def test_text_in_several_fonts_is_one_text():
    runs = b"<r><t>Zo</t></r><r><t>_x00E9_</t></r><rPh><t>?</t></rPh>"
    row = b'<row><c t="inlineStr"><is>%s</is></c></row>' % runs
    assert read_tabs(with_rows(row), Notes())[0].rows[-1].cells == {0: "Zoé"}


@pytest.mark.parametrize(
    "code", ["mm-dd-yy", "DD/MM/YYYY", "[$-F800]dddd, mmmm dd, yyyy", "d-mmm", "m/d/yy h:mm"]
)
def test_a_cells_format_tells_a_date_from_a_number(code):
    def format_cells(book):
        book.active["A2"].number_format, book.active["E2"].number_format = code, '[Red]0" days"'

    assert read(xlsx_of(TABLE, prepare=format_cells)) == (ROWS, "", "")


def test_an_old_mac_workbook_counts_its_days_from_1904():
    assert read(xlsx_of(TABLE, prepare=lambda book: setattr(book, "epoch", MAC_EPOCH))) == (ROWS, "", "")


def test_a_formula_with_no_saved_result_is_not_taken_for_an_empty_cell():
    table = [HEADER, *ROWS[:6], ["=A2+14", *ROWS[6][1:]], *([None, *row[1:]] for row in ROWS[7:])]
    assert "row 8, column A (date): This formula has no saved result" in read(xlsx_of(table))[1]


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n;;;\r\n", "empty"),
        (xlsx_of([]), "empty"),
        (csv_of([HEADER]), "nothing below"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (zip_of({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "damaged"),
        (zip_of({"Index/Document.iwa": ""}), "Numbers"),
        (zip_of({"results.csv": TEXT}), "zip archive"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "picture"),
        (b"<html><table><tr><td>date", "HTML"),
        (bytes(range(256)) * 4, "not a spreadsheet"),
        (WORKBOOK[:-200], "damaged"),
        (repacked(WORKBOOK, {SHEET: lambda xml: xml.replace(b"</c>", b"</d>")}), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_told_how_to_be_saved(data, advice):
    assert advice in refusal(data)


def test_a_file_past_20_megabytes_is_refused():
    assert "20 MB" in refusal(bytes(MAX_BYTES + 1))


def test_the_limit_on_rows_leaves_out_the_header_and_the_empty_ones():
    assert len(read_tabs(b"name\n" + b"a\n;;\n" * 1000 + b"\n" * MAX_ROWS, Notes())[0].rows) == 2001
    assert len(read_tabs(b"name\n" + b"a\n" * MAX_ROWS, Notes())[0].rows) == MAX_ROWS + 1
    assert "200,000" in refusal(b"name\n" + b"a\n" * (MAX_ROWS + 1))


def test_a_workbook_past_the_limit_on_rows_is_refused():
    rows = b"".join(b"<row><c><v>%d</v></c></row>" % number for number in range(MAX_ROWS))
    assert "200,000" in refusal(with_rows(rows))


def test_a_workbook_that_declares_more_than_200_megabytes_is_refused_unopened():
    entry = WORKBOOK.rindex(b"PK\x01\x02")
    data = WORKBOOK[: entry + 24] + (201 * MEGABYTE).to_bytes(4, "little") + WORKBOOK[entry + 28 :]
    assert "unpacked" in refusal(data)


def test_a_zip_bomb_under_that_limit_is_refused_too():
    assert "unpacked" in refusal(with_rows(b"<c/>" * 2 * MEGABYTE))


def test_entities_that_expand_without_end_are_refused():
    nested = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(10))
    doctype = b'<!DOCTYPE a [<!ENTITY e0 "a">%s]>' % nested
    row = b"<row><c><f>&e10;</f><v>&e10;</v></c></row></sheetData>"
    assert "damaged" in refusal(
        repacked(WORKBOOK, {SHEET: lambda xml: doctype + xml.replace(b"</sheetData>", row)})
    )


def test_a_table_away_from_the_corner_keeps_its_rows_and_columns():
    (tab,) = read_tabs(xlsx_of([[], [], [None, None, "a"], [None, None, None, True]]), Notes())
    assert [row[:2] for row in tab.rows] == [(3, {2: "a"}), (4, {3: "TRUE"})]


def uncalculated_in(data):
    rows = read_tabs(data, Notes())[0].rows
    return {(row.number, at) for row in rows for at, cell in row.cells.items() if cell == NOT_CALCULATED}


@pytest.mark.parametrize(
    ("results", "calculation", "uncalculated"),
    [
        ([b"", b"3"], b"", {(2, 1)}),
        ([b"0", b"0"], b'fullCalcOnLoad="1"', {(2, 1), (3, 1)}),
        ([b"0", b"3"], b'fullCalcOnLoad="1"', set()),
        ([b"0", b"0"], b"", set()),
    ],
    ids=["no result", "a script's zeros", "a zero among results", "Excel's zeros"],
)
def test_a_tab_knows_its_formulas_that_were_never_calculated(results, calculation, uncalculated):
    values = iter(results)
    changes = {
        SHEET: lambda xml: re.sub(rb"<v ?/>|<v></v>", lambda _empty: b"<v>%s</v>" % next(values), xml),
        "xl/workbook.xml": lambda xml: xml.replace(b'fullCalcOnLoad="1"', calculation),
    }
    data = repacked(xlsx_of([["name", "hearts"], ["Ana", "=1-1"], ["Bo", "=1+2"]]), changes)
    assert uncalculated_in(data) == uncalculated


@pytest.mark.parametrize("formula", [b"<f>1</f>", b"<f>1</f><v/>", b'<f t="shared" si="0"/>'])
def test_a_formula_with_no_result_is_found_even_in_a_workbook_that_says_it_is_calculated(formula):
    changes = {
        SHEET: lambda xml: xml.replace(b"<v>7</v>", formula),
        "xl/workbook.xml": lambda xml: xml.replace(b'fullCalcOnLoad="1"', b""),
    }
    assert uncalculated_in(repacked(WORKBOOK, changes)) == {(2, 4)}


@pytest.mark.parametrize("far", ["C1", "XFD5000"])
@pytest.mark.parametrize("prefix", [b"", b"x:"])
def test_formulas_and_leading_zeros_are_seen_whatever_reads_the_tab(prefix, far):
    def prepare(book):
        book.active["A1"].number_format = book.active["A2"].number_format = "0000"
        book.active[far] = " "

    def with_prefix(xml):
        return re.sub(rb"<(/?)(?=\w)", rb"<\1" + prefix, xml).replace(b"xmlns=", b"xmlns:x=", len(prefix))

    data = repacked(xlsx_of([[42, "=1+1"], ["Ana", 7]], prepare=prepare), {SHEET: with_prefix})
    rows = [row.cells for row in read_tabs(data, Notes())[0].rows]
    assert rows == [{0: "0042", 1: NOT_CALCULATED}, {0: "Ana", 1: "7"}]


@pytest.mark.parametrize("spare_styles", [0, 60])
def test_leading_zeros_are_kept_as_google_sheets_writes_numbers_and_among_many_styles(spare_styles):
    def prepare(book):
        for cell in book.active[1]:
            cell.number_format = "0" * 9
        for number in range(spare_styles):
            cell = book.active.cell(2, number + 1)
            cell.number_format, cell.font = "00", Font(size=number + 1)

    def as_doubles(xml):
        return xml.replace(b">42<", b">42.0<").replace(b">12345678<", b">1.2345678E7<")

    data = repacked(xlsx_of([[42, 12345678, 2.5]], prepare=prepare), {SHEET: as_doubles})
    assert list(read_tabs(data, Notes())[0].rows[0].cells.values()) == ["000000042", "012345678", "2.5"]


@pytest.mark.usefixtures("one_workbook_process")
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["text", "zip", "xml"]), st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 4)
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(kind, at, junk, cut):
    def damage(data):
        return data[: at % len(data)] + junk + data[at % len(data) + cut :]

    data = (
        repacked(WORKBOOK, {SHEET: damage})
        if kind == "xml"
        else damage(WORKBOOK if kind == "zip" else TEXT.encode())
    )
    try:
        rows, errors, _warnings = read(data)
    except Unreadable as unreadable:
        rows, errors = [], str(unreadable)
    assert rows or errors
