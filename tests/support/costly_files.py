"""Small files that would cost a reader gigabytes or minutes, for tests and benchmarks."""

import io
import zipfile

import openpyxl

HEADER = ["date", "game", "table", "player", "hearts"]
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)
LONG_NAME = "Léa " * 7500


def ods_of(*rows: str, manifest: str = "", tabs: int = 1) -> bytes:
    tables = "".join(f'<table:table table:name="T{n}">{"".join(rows)}</table:table>' for n in range(tabs))
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr(
            "content.xml", f"<office:document-content {_NAMESPACES}>{tables}</office:document-content>"
        )
    return output.getvalue()


def row(*cells: str, times: int = 1) -> str:
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def cell(text: str = "", times: int = 1) -> str:
    inside = f' office:value-type="string"><text:p>{text}</text:p>' if text else ">"
    return f'<table:table-cell table:number-columns-repeated="{times}"{inside}</table:table-cell>'


def tabs_of(rows: bytes, tabs: int = 1) -> bytes:
    """An XLSX file whose every tab has a header, then these rows of XML."""
    book = openpyxl.Workbook(write_only=True)
    for number in range(tabs):
        book.create_sheet(f"T{number}").append(HEADER)
    book.save(plain := io.BytesIO())
    source = zipfile.ZipFile(plain)
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return output.getvalue()


def repeated_long_name() -> bytes:
    seat = map(cell, ["2026-04-02", "1", "1", LONG_NAME, "4"])
    return ods_of(row(*map(cell, HEADER)), row(*seat, times=190_000))


def shared_long_name(rows: int = 50_000, name: str = LONG_NAME) -> bytes:
    line = '<row><c t="d"><v>2026-04-02</v></c><c><v>1</v></c><c><v>%d</v></c>'
    line += '<c t="s"><v>0</v></c><c><v>4</v></c></row>'
    output = io.BytesIO(tabs_of("".join(line % (n // 4 + 1) for n in range(rows)).encode()))
    with zipfile.ZipFile(output, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{name}</t></si></sst>")
    return output.getvalue()


def empty_rows(tabs: int = 39) -> bytes:
    return tabs_of(b"<row/>" * 800_000, tabs)


def empty_rows_above_a_cell() -> bytes:
    return tabs_of(b'<row r="800000"><c r="A800000"><v>1</v></c></row>', 39)


def full_tabs() -> bytes:
    return ods_of(row(cell("4", 300), times=1000), tabs=42)


def far_cell(rows: int = 1500) -> bytes:
    """In the last column of each row."""
    return tabs_of(b"".join(b'<row><c r="XFD%d"><v>1</v></c></row>' % (n + 2) for n in range(rows)))


def players_across(rows: int = 9000) -> bytes:
    header = [
        "date",
        *(f"Player{n:x}x".translate(str.maketrans("0123456789", "ghijklmnop")) for n in range(999)),
    ]
    return ",".join(header).encode() + b"".join(b"\n2026-04-02" + b",4" * 999 for _row in range(rows))
