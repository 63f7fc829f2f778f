"""What every JSON answer is made of."""

from datetime import datetime
from typing import Any

Json = dict[str, Any]


def stamp(moment: datetime) -> str:
    """A UTC time in RFC 3339, always with milliseconds, so that one format string parses them all."""
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
