"""What python-calamine doesn't tell of an XLSX or ODS file: formulas never calculated, and cells that show
something other than their value. A tab's XML is parsed only if a search of its bytes finds a sign of one.
"""

import io
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZIP_DEFLATED, ZipFile

from games.spreadsheets.formats.limits import MAX_CELLS, MEGABYTE

Spot = tuple[int, int]  # a row from 1, and a column from 0

_SMALL = 5 * MEGABYTE
_XLSX_REFERENCE = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"')
# Patterns are kept apart, since one that starts with plain text is searched for several times faster.
_XLSX_FORMULAS = (rb"<f[ >]", rb":f[ >]")
_XLSX_FORMULAS_WITH_NO_RESULT = (rb"/f>(?!<v>[^<])", rb"<f [^>]*/>(?!<v>[^<])", rb":f[ >]")
_ODS_SIGNS = (rb"formula=(?![^>]*office:value-type)", rb"p>0\d+<", rb"covered-table-cell [^>]*value")
_ODS_BLANK_TEXT = re.compile(
    rb' office:value-type="string"(?: calcext:value-type="string")?>'
    rb"<text:p>(?:<text:s\b[^>]*/>| |\xc2\xa0)++</text:p>(?=</)"
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class TabDetails:
    uncalculated: list[Spot] = field(default_factory=list)
    shown: dict[Spot, str] = field(default_factory=dict)  # a licence shown as 0042, or "" under a merge
    counts_from_1904: bool = False
    is_sparse: bool = False  # a stray cell makes the rectangle of a small workbook's tab too large to lay out


def xlsx_details(parts: Mapping[str, bytes]) -> dict[str, TabDetails]:
    """By the tab's name. `parts` are by their path, in lower case."""

    def part(name: str) -> bytes:
        return parts.get(posixpath.normpath(posixpath.join("/xl", name)).lstrip("/").lower(), b"<missing/>")

    book, widths = fromstring(part("workbook.xml")), _padded_styles(fromstring(part("styles.xml")))
    targets = {link.get("Id"): link.get("Target", "") for link in fromstring(part("_rels/workbook.xml.rels"))}
    from_1904 = any(tag.get("date1904") in ("1", "true") for tag in book.iterfind("{*}workbookPr"))
    is_small = sum(len(xml) for name, xml in parts.items() if name.endswith(".xml")) < _SMALL
    tabs: dict[str, TabDetails] = {}
    zeros: list[tuple[TabDetails, Spot]] = []
    # Excel and LibreOffice calculate before they save. A script leaves this tag out, or asks them to.
    calculation = book.find("{*}calcPr")
    is_calculated = calculation is not None and calculation.get("fullCalcOnLoad") not in ("1", "true")
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        tab = tabs[sheet.get("name", "")] = TabDetails(counts_from_1904=from_1904)
        xml = part(next(targets[link] for key, link in sheet.items() if key.endswith("}id")))
        tab.is_sparse = is_small and _area(xml) > MAX_CELLS
        signs = _XLSX_FORMULAS_WITH_NO_RESULT if is_calculated else _XLSX_FORMULAS
        for spot, cell in _xlsx_cells(xml) if widths or _has_any(signs, xml) else ():
            inside = {child.tag.rpartition("}")[2]: child.text or "" for child in cell}
            value, is_number = inside.get("v", ""), cell.get("t", "n") == "n"
            if is_number and value.isdigit() and (width := widths.get(cell.get("s", "0"))):
                tab.shown[spot] = value.zfill(width)
            if "f" in inside and is_number:
                if not value:
                    tab.uncalculated.append(spot)
                elif value == "0":
                    zeros.append((tab, spot))
                else:
                    is_calculated = True
    # Some scripts save 0 as the result of every formula.
    for tab, spot in () if is_calculated else zeros:
        tab.uncalculated.append(spot)
    return tabs


def _has_any(signs: Iterable[bytes], xml: bytes) -> bool:
    return any(re.search(sign, xml) for sign in signs)


def _area(xml: bytes) -> int:
    cells = _XLSX_REFERENCE.findall(xml)
    width = max(
        (_column_number(letters.decode()) for letters in {letters for letters, _row in cells}), default=0
    )
    return width * max((int(row) for _letters, row in cells), default=0)


def _padded_styles(styles: Element) -> dict[str, int]:
    """By cell style, the width of a number format such as 0000."""
    codes = {tag.get("numFmtId"): tag.get("formatCode", "") for tag in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {str(style): len(code) for style, code in enumerate(used) if re.fullmatch("0{2,40}", code)}


def _xlsx_cells(xml: bytes) -> Iterator[tuple[Spot, Element]]:
    number = 0
    for _event, row in iterparse(io.BytesIO(xml)):
        if row.tag.endswith("}row"):
            number, column = int(row.get("r", number + 1)), 0
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                yield (number, column - 1), cell
            row.clear()


def _column_number(letters: str) -> int:
    return 26 * _column_number(letters[:-1]) + ord(letters[-1]) - ord("A") + 1 if letters else 0


def without_blank_cells(ods: bytes, parts: Mapping[str, bytes]) -> bytes:
    """A space typed far from the table can't be seen, and would make the tab too large to lay out."""
    content, blanks = _ODS_BLANK_TEXT.subn(b">", parts["content.xml"])
    if not blanks:
        return ods
    with ZipFile(output := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("mimetype", parts["mimetype"])
        package.writestr("META-INF/manifest.xml", parts["meta-inf/manifest.xml"])
        package.writestr("content.xml", content)
    return output.getvalue()


def ods_details(xml: bytes) -> dict[str, TabDetails]:
    """By the tab's name."""
    tabs: dict[str, TabDetails] = {}
    tab, number = TabDetails(), 1
    for _event, element in iterparse(io.BytesIO(xml)) if _has_any(_ODS_SIGNS, xml) else ():
        if element.tag == f"{_TABLE}table-row":
            rows = range(number, number + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            _note_ods_row(tab, element, rows)
            number = rows.stop
            element.clear()
        elif element.tag == f"{_TABLE}table":
            tabs[element.get(f"{_TABLE}name", "")] = tab
            tab, number = TabDetails(), 1
    return tabs


def _note_ods_row(tab: TabDetails, row: Element, rows: range) -> None:
    columns = range(0)
    for cell in row:
        columns = range(columns.stop, columns.stop + int(cell.get(f"{_TABLE}number-columns-repeated", 1)))
        kind, text = cell.get(_VALUE_TYPE), cell[-1].text or "" if len(cell) else None
        if kind and cell.tag == f"{_TABLE}covered-table-cell":
            tab.shown |= dict.fromkeys(product(rows, columns), "")
        elif kind == "float" and text and re.fullmatch(r"0\d{1,39}", text):
            tab.shown |= dict.fromkeys(product(rows, columns), text)
        elif not kind and text is None and f"{_TABLE}formula" in cell.attrib:
            tab.uncalculated += product(rows, columns)
