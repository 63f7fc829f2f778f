"""The values of an XLSX workbook.

openpyxl writes ours, but doesn't read for us: it loads whole rows and styles before any limit can apply,
and shows a formula that has no saved result as an empty cell, which here would repeat the cell above.
"""

import posixpath
import re
from functools import cache, reduce

from games.spreadsheets.formats.numbers import BUILT_IN_FORMATS, shown_number
from games.spreadsheets.formats.tabs import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    MAX_ROWS,
    NOT_CALCULATED,
    DateCell,
    Row,
    Tab,
    check_row_count,
)
from games.spreadsheets.formats.text import clean
from games.spreadsheets.formats.xlsx_package import Attributes, Damaged, Package

_MAX_STRINGS = 10 * MAX_ROWS
_ROW_END = re.compile(rb"</(?:\w+:)?row>")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


def workbook_part(package: Package) -> str | None:
    name = dict(_relations(package, "").values()).get("officeDocument", "xl/workbook.xml")
    return name if name.endswith("workbook.xml") and name in package.parts else None


def read_workbook(package: Package, name: str) -> list[Tab]:
    relations = _relations(package, name)
    tabs: dict[str, Tab] = {}
    from_1904 = False
    for tag, attributes in package.elements(name):
        if tag == "workbookPr":
            from_1904 = from_1904 or attributes.get("date1904") in ("1", "true")
        elif tag == "sheet":
            kind, part = relations[next(value for key, value in attributes.items() if key.endswith(":id"))]
            if kind == "worksheet":
                hidden = attributes.get("state", "visible") != "visible"
                tabs[part] = Tab(_text(attributes["name"]), is_hidden=hidden, counts_from_1904=from_1904)
    package.count_rows(list(tabs), _ROW_END, (b"v>", b"is>"))
    shared = dict(relations.values())
    strings = _Strings()
    if shared.get("sharedStrings") in package.parts:
        package.walk(shared["sharedStrings"], strings.start, strings.end)
    formats = _number_formats(package, shared["styles"]) if shared.get("styles") in package.parts else []
    for part, tab in tabs.items():
        cells = _Cells(tab, strings.found, formats)
        package.walk(part, cells.start, cells.end)
    check_row_count(filled=sum(len(tab.rows) for tab in tabs.values()))
    return list(tabs.values())


def _relations(package: Package, name: str) -> dict[str, tuple[str, str]]:
    """By id, the kind and the name of each part that this one points to."""
    folder, file = posixpath.split(name)
    listing = posixpath.join(folder, "_rels", f"{file}.rels")
    found = {}
    for tag, link in package.elements(listing) if listing in package.parts else []:
        if tag == "Relationship":
            target = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
            found[link["Id"]] = (posixpath.basename(link["Type"]), target.lower())
    return found


def _number_formats(package: Package, part: str) -> list[str]:
    """By cell style."""
    codes = {str(key): code for key, code in BUILT_IN_FORMATS.items()}
    styles = []
    section = ""
    for tag, attributes in package.elements(part):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            codes[attributes["numFmtId"]] = attributes["formatCode"][:255]
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(attributes.get("numFmtId", "0"))
    return [codes.get(style, "General") for style in styles]


def _text(raw: str) -> str:
    unescaped = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), raw)
    return clean(unescaped.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _column_of(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise Damaged
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters, 0) - 1


class _Strings:
    """Gathers the runs of each text, less the phonetic ones that Japanese Excel adds."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.text = ""
        self.is_phonetic = False

    def start(self, tag: str, _attributes: Attributes) -> None:
        self.is_phonetic = self.is_phonetic or tag == "rPh"

    def end(self, tag: str, text: str) -> None:
        if tag == "t" and not self.is_phonetic:
            self.text = (self.text + text)[:MAX_CELL_LENGTH]
        elif tag == "rPh":
            self.is_phonetic = False
        elif tag == "si":
            self.found.append(_text(self.take()))
            if len(self.found) > _MAX_STRINGS:
                raise Damaged

    def take(self) -> str:
        text, self.text = self.text, ""
        return text


class _Cells:
    def __init__(self, tab: Tab, strings: list[str], formats: list[str]) -> None:
        self.tab, self.strings, self.formats = tab, strings, formats
        self.row = Row(0, {})
        self.column = -1
        self.cell: Attributes = {}
        self.value = ""
        self.is_formula = False
        self.inline = _Strings()
        self.show, self.column_of = cache(self._show), cache(_column_of)

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self.column = self.column_of(letters) if letters else self.column + 1
            self.cell, self.value, self.is_formula = attributes, "", False
        elif tag == "row":
            self.row, self.column = Row(int(attributes.get("r", self.row.number + 1)), {}), -1
        elif tag == "f":
            self.is_formula = True
        else:
            self.inline.start(tag, attributes)

    def end(self, tag: str, text: str) -> None:
        if tag == "v":
            self.value = text.strip()
        elif tag == "c":
            kind, value = self.cell.get("t", "n"), self.inline.take() or self.value
            if self.column >= MAX_COLUMNS:
                raise Damaged
            if value and (shown := self.show(kind, value, self.cell.get("s", "0"))):
                self.row.cells[self.column] = shown
            elif self.is_formula and kind == "n":
                self.row.cells[self.column] = NOT_CALCULATED
        elif tag == "row":
            if self.row.cells:
                self.tab.rows.append(self.row)
        else:
            self.inline.end(tag, text)

    def _show(self, kind: str, value: str, style: str) -> str:
        match kind:
            case "s":
                return self.strings[int(value)]
            case "b":
                return "TRUE" if value in ("1", "true") else "FALSE"
            case "d":
                return DateCell(value[:10])
            case "n":
                code = self.formats[int(style)] if int(style) < len(self.formats) else "General"
                return shown_number(float(value), code, from_1904=self.tab.counts_from_1904)
        return _text(value)
