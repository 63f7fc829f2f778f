"""The compound file that holds an Excel 97-2003 workbook: streams stored as chains of sectors."""

import struct
from collections.abc import Sequence

from games.spreadsheets.formats.xlsx_package import Damaged

_LAST_SECTOR = 0xFFFFFFFA  # higher numbers mark the end of a chain, or a free sector
_SMALL_STREAM = 4096  # a shorter one is cut into small sectors, inside the root's stream
_SMALL_SECTOR = 64
_ENTRY = 128


def stream_named(data: bytes, name: str) -> bytes | None:
    (shift,) = struct.unpack_from("<H", data, 30)
    if shift not in (9, 12):
        raise Damaged
    size = 1 << shift
    sectors = data[size:]
    links = _links(data, sectors, size)
    (first_entry,), (first_small_link,) = (
        struct.unpack_from("<I", data, 48),
        struct.unpack_from("<I", data, 60),
    )
    directory = _chain(sectors, size, links, first_entry)
    wanted = f"{name}\0".encode("utf-16-le").lower()
    for at in range(_ENTRY, len(directory), _ENTRY):
        if directory[at : at + len(wanted)].lower() == wanted:
            start, length = struct.unpack_from("<II", directory, at + 116)
            if length < _SMALL_STREAM:
                small_links = _numbers(_chain(sectors, size, links, first_small_link))
                sectors = _chain(sectors, size, links, struct.unpack_from("<I", directory, 116)[0])
                size, links = _SMALL_SECTOR, small_links
            if len(stream := _chain(sectors, size, links, start)) < length:
                raise Damaged
            return stream[:length]
    return None


def _links(data: bytes, sectors: bytes, size: int) -> Sequence[int]:
    """By sector, the next one of its chain. The header lists the sectors that hold this table."""
    most = len(sectors) // size // (size // 4) + 1
    holders = list(_numbers(data[76:512]))
    (more,) = struct.unpack_from("<I", data, 68)
    while more <= _LAST_SECTOR and len(holders) < most:
        *listed, more = _numbers(sectors[more * size : (more + 1) * size])
        if not listed:
            raise Damaged
        holders += listed
    return _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in holders[:most]))


def _chain(sectors: bytes, size: int, links: Sequence[int], at: int) -> bytes:
    parts: list[bytes] = []
    while at <= _LAST_SECTOR:
        if len(parts) * size > len(sectors):  # it loops
            raise Damaged
        parts.append(sectors[at * size : (at + 1) * size])
        at = links[at]
    return b"".join(parts)


def _numbers(data: bytes) -> Sequence[int]:
    return struct.unpack_from(f"<{len(data) // 4}I", data)
