"""The zip of XML parts that an XLSX or ODS file is, opened so that no file can exhaust memory."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from xml.parsers import expat

from django.utils.translation import gettext as _

from games.spreadsheets.formats.tabs import MAX_CELL_LENGTH, MAX_UNPACKED_BYTES, MEGABYTE, check_row_count
from games.spreadsheets.notes import Unreadable

Attributes = dict[str, str]

_MAX_PARTS = 5_000
_MAX_DEPTH = 100
_MAX_SMALL_PART_ELEMENTS = 300_000
# Real workbooks shrink less than 50 times, and deflate can reach 1,000.
_MAX_RATIO = 200


class Damaged(Exception):
    pass


class Package:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > _MAX_PARTS:
            raise too_large_unpacked()
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        # zipfile stops at a part's declared size, so a file gains nothing by lying about it.
        if sum(part.file_size for part in self._zip.infolist()) > MAX_UNPACKED_BYTES:
            raise too_large_unpacked()

    def chunks(self, name: str) -> Iterator[bytes]:
        part = self.parts[name.lower()]
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Damaged
        if part.file_size > max(5 * MEGABYTE, _MAX_RATIO * part.compress_size):
            raise too_large_unpacked()
        with self._zip.open(part) as stream:
            while chunk := stream.read(MEGABYTE):
                if len(chunk) == MEGABYTE and b"<" not in chunk:
                    raise too_large_unpacked()  # the parser would hold all of such a tag at once
                yield chunk

    def count_rows(self, names: list[str], row_end: re.Pattern[bytes], marks: tuple[bytes, bytes]) -> None:
        """On the raw bytes, to refuse at once what would take many seconds. A filled row has a mark."""
        filled = in_all = 0
        for name in names:
            for chunk in self.chunks(name):
                rows = row_end.split(chunk)[:-1]
                filled += sum(marks[0] in row or marks[1] in row for row in rows)
                in_all += len(rows)
                check_row_count(filled=filled, in_all=in_all)

    def walk(
        self,
        name: str,
        on_start: Callable[[str, Attributes], None],
        on_end: Callable[[str, str], None] = lambda _tag, _text: None,
        on_text: Callable[[str], None] | None = None,
    ) -> None:
        """Streams a part. Tags lose their prefix. `on_end` gets the text, unless `on_text` does."""
        text = ""
        depth = 0

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal text, depth
            text = ""
            depth += 1
            if depth > _MAX_DEPTH:
                raise Damaged
            on_start(tag.partition(":")[2] or tag, attributes)

        def characters(more: str) -> None:
            nonlocal text
            text = (text + more)[:MAX_CELL_LENGTH]

        def end(tag: str) -> None:
            nonlocal depth
            depth -= 1
            on_end(tag.partition(":")[2] or tag, text)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = on_text or characters
        parser.StartDoctypeDeclHandler = _refuse_doctype
        for chunk in self.chunks(name):
            parser.Parse(chunk, False)
        parser.Parse(b"", True)

    def elements(self, name: str) -> list[tuple[str, Attributes]]:
        """Every element of a small part, in order."""
        found: list[tuple[str, Attributes]] = []

        def keep(tag: str, attributes: Attributes) -> None:
            found.append((tag, attributes))
            if len(found) > _MAX_SMALL_PART_ELEMENTS:
                raise too_large_unpacked()

        self.walk(name, keep)
        return found


def _refuse_doctype(*_details: object) -> None:
    raise Damaged  # no workbook has one, and it is where entities that expand without end are declared


def too_large_unpacked() -> Unreadable:
    return Unreadable(
        _("The file is too large once unpacked (%(limit)d MB at most). Copy the table into a new workbook.")
        % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
    )


def has_a_password() -> Unreadable:
    return Unreadable(_("This workbook has a password. Save a copy without one, and send that."))
