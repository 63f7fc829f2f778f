"""What python-calamine doesn't tell of an XLS file: its first day, and a licence shown as 0042."""

import io
import re
from collections import defaultdict

from games.spreadsheets.formats.workbook_xml import PADDED_FORMAT

ShownTexts = dict[tuple[str, int], dict[int, str]]  # by tab and row number, then by column

_FROM_1904 = bytes.fromhex("2200 0200 0100 0e00 0200")  # the DATEMODE record, before PRECISION
_PADDED_FORMAT_RECORD = re.compile(rb"\x1e\x04.\0..[\x02-\x28]\0(?:\x0000|\x010\x000\0)", re.DOTALL)


def xls_counts_from_1904(data: bytes) -> bool:
    return _FROM_1904 in data


def padded_numbers(data: bytes) -> ShownTexts:
    """xlrd gives formats, but is slow, so it reads only a file that has one such as 0000."""
    shown: ShownTexts = defaultdict(dict)
    if not _PADDED_FORMAT_RECORD.search(data):
        return shown
    import xlrd

    # Its warnings would go to the standard output, which holds our answer.
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    codes = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]
    widths = {style: len(code) for style, code in enumerate(codes) if PADDED_FORMAT.fullmatch(code)}
    for sheet in book:
        for number, cells in enumerate(sheet, 1):
            for column, cell in enumerate(cells):
                is_padded = cell.xf_index in widths and cell.ctype == xlrd.XL_CELL_NUMBER
                if is_padded and cell.value >= 0 and cell.value.is_integer():
                    shown[sheet.name, number][column] = f"{cell.value:0{widths[cell.xf_index]}.0f}"
    return shown
