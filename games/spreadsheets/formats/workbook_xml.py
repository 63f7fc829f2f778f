"""python-calamine gives a cell's value, and nothing of its formula or its format. Where those matter, the
cell is turned into text before the library reads it: a formula never calculated, or a licence shown as 0042.

Cells are found by patterns, since parsing a long tab's XML in Python would take longer than the import.
Each pattern gives up where its next match could start, or a damaged file would take quadratic time.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial
from xml.etree.ElementTree import Element, fromstring

from games.spreadsheets.formats.limits import MAX_CELLS, MEGABYTE

Parts = Mapping[str, bytes]  # of a zip file, by their path in lower case

# What a formula holds when the program that wrote it left out its result.
NOT_CALCULATED = "#FORMULA!"
DATE_MARK = "\0"  # before the ISO text of a real date cell
PADDED_FORMAT = re.compile("0{2,40}")

_SMALL = 5 * MEGABYTE
_MOST_STYLES = 50  # that a pattern lists, since it tries each on every cell
_WHOLE = re.compile(rb"\d{1,15}(?:\.\d+(?:E\d\d?)?)?")  # Google Sheets writes 42.0 and 1.2345678E7
_XLSX_REFERENCE = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"')
_XLSX_STYLE = re.compile(rb' s="(\d+)"')
_XLSX_TAB = re.compile(rb"<((?:\w+:)?)sheetData>")  # with the prefix that some programs give every tag
# A cell that has a formula or a padded style, and isn't text.
_XLSX_NUMBER = rb"""(?x)
    <(?P<prefix>%(prefix)b)c\b (?=[^<>]*+>\s*+<%(prefix)bf %(or_a_padded_style)b)
    (?![^<>]*?\ t="[^n]) (?P<attributes>[^<>]*+)>
    \s*+(?P<formula><%(prefix)bf\b[^<>]*+(?:(?<=/)>|>[^<]*+</%(prefix)bf>))?
    \s*+(?:<%(prefix)bv\ ?/>|<%(prefix)bv>(?P<value>[^<]*+)</%(prefix)bv>)?
    \s*+</%(prefix)bc>
"""

# A sign that is quick to look for, then the pattern and its replacement.
# Python 3.11.2 misreads `(?:…)*+`, hence `(?>(?:…)*)`.
_ODS_MENDS: list[tuple[bytes, bytes, bytes | Callable[[re.Match[bytes]], bytes]]] = [
    (  # a formula with no result
        rb"formula=",
        rb"<table:table-cell (?=[^<>]*+(?:(?<=/)>|></))(?=[^<>]*formula=)(?![^<>]*value-type)",
        rb'\g<0>office:string-value="%b" ' % NOT_CALCULATED.encode(),
    ),
    (  # a number shown with its zeros, under any comment
        rb"p>0\d{1,39}<",
        rb' office:value="\d++"((?>(?:\s++(?!office:value=)[^\s<>]*+)*)>'
        rb"(?:<office:annotation(?>(?:[^<]++|<(?!/?office:annotation))*)</office:annotation>)?"
        rb"<text:p>(0\d{1,39})</)",
        rb' office:string-value="\2"\1',
    ),
    (  # a space typed far from the table can't be seen, and would make the tab too large to lay out
        rb"p>(?:<text:s| |\xc2\xa0)",
        rb' office:value-type="string"(?: calcext:value-type="string")?(><text:p>'
        rb"(?>(?:<text:s\b[^<>]*/>| |\xc2\xa0)+)</text:p></)",
        rb"\1",
    ),
    (  # a value hidden under a merged cell
        rb"vered-table-cell ",
        rb"<table:covered-table-cell [^<>]*office:[^<>]*",
        lambda tag: re.sub(rb' office:[\w-]+="[^"]*"', b"", tag[0]),
    ),
]


def mended_ods(parts: Parts) -> Parts:
    """The parts to replace."""
    xml = parts["content.xml"]
    for sign, pattern, replacement in _ODS_MENDS:
        if re.search(sign, xml):
            xml = re.sub(pattern, replacement, xml)
    return {"content.xml": xml}


def mended_xlsx(parts: Parts) -> Parts:
    """The parts to replace."""
    widths = _padded_styles(fromstring(parts.get("xl/styles.xml", b"<none/>")))
    styles = b"".join(
        rb'|[^<>]*?\ s="%b"' % s for s in (widths if len(widths) <= _MOST_STYLES else [rb"\d+"])
    )
    tabs = [
        (path, xml, re.compile(_XLSX_NUMBER % {b"prefix": found[1], b"or_a_padded_style": styles}))
        for path, xml in parts.items()
        if (found := _XLSX_TAB.search(xml)) and (widths or re.search(rb"<%bf\b" % found[1], xml))
    ]
    # Excel and LibreOffice calculate before they save. A script leaves this tag out, or asks them to.
    calculation = fromstring(parts["xl/workbook.xml"]).find("{*}calcPr")
    is_calculated = calculation is not None and calculation.get("fullCalcOnLoad") not in ("1", "true")
    # Some scripts save 0 as the result of every formula.
    results = (
        cell["value"] for _path, xml, numbers in tabs for cell in numbers.finditer(xml) if cell["formula"]
    )
    has_real_zeros = is_calculated or any(result not in (None, b"", b"0") for result in results)
    as_shown = partial(_as_shown, widths, has_real_zeros)
    return {path: numbers.sub(as_shown, xml) for path, xml, numbers in tabs}


def _as_shown(widths: Mapping[bytes, int], has_real_zeros: bool, cell: re.Match[bytes]) -> bytes:
    value, style = cell["value"] or b"", _XLSX_STYLE.search(cell["attributes"])
    if cell["formula"] and (not value or (value == b"0" and not has_real_zeros)):
        text = NOT_CALCULATED.encode()
    elif style and style[1] in widths and _WHOLE.fullmatch(value) and float(value).is_integer():
        text = b"%0*d" % (widths[style[1]], float(value))
    else:
        return cell[0]
    prefix, attributes = cell["prefix"], cell["attributes"].replace(b' t="n"', b"")
    return b'<%bc%b t="str"><%bv>%b</%bv></%bc>' % (prefix, attributes, prefix, text, prefix, prefix)


def _padded_styles(styles: Element) -> dict[bytes, int]:
    """By cell style, the width of a number format such as 0000."""
    codes = {tag.get("numFmtId"): tag.get("formatCode", "") for tag in styles.iterfind("{*}numFmts/*")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {b"%d" % style: len(code) for style, code in enumerate(used) if PADDED_FORMAT.fullmatch(code)}


def counts_from_1904(parts: Parts) -> bool:
    return bool(re.search(rb'date1904="(?:1|true)"', parts["xl/workbook.xml"]))


def is_sparse(parts: Parts) -> bool:
    """Whether a stray cell makes the rectangle of a small workbook's tab too large to lay out."""
    is_small = sum(len(xml) for path, xml in parts.items() if path.endswith(".xml")) < _SMALL
    return is_small and any(_area(xml) > MAX_CELLS for xml in parts.values() if _XLSX_TAB.search(xml))


def _area(xml: bytes) -> int:
    cells = _XLSX_REFERENCE.findall(xml)
    width = max(map(_column_number, {letters for letters, _row in cells}), default=0)
    return width * max((int(row) for _letters, row in cells), default=0)


def _column_number(letters: bytes) -> int:
    return 26 * _column_number(letters[:-1]) + letters[-1] - ord("A") + 1 if letters else 0
