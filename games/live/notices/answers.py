"""What a receiver's answer says: why it refused a notice, and when it may be tried again."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

import orjson
from django.utils.http import parse_http_date_safe

from games.models.clock import database_now
from games.services.notices.deliveries import NOTICE_LIFE


class Answer(NamedTuple):
    status: int  # 0 if none came
    error: str = ""
    retry_after: timedelta = timedelta()

    @property
    def is_a_success(self) -> bool:
        return 200 <= self.status < 300

    @property
    def ends_a_subscription(self) -> bool:
        return self.status in (404, 410)

    @property
    def blames_the_request(self) -> bool:
        # Microsoft's push host throttles with 406.
        return 400 <= self.status < 500 and self.status not in (406, 408, 429)


def reason_in(body: bytes) -> str:
    """One printable line. Apple's JSON names a `reason`, Mozilla's has a `message`, and Google sends text."""
    text = body.decode(errors="replace")
    with suppress(orjson.JSONDecodeError):
        if isinstance(fields := orjson.loads(body), dict):
            text = str(fields.get("reason") or fields.get("message") or text)
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def wait_asked_by(retry_after: str) -> timedelta:
    """Read a Retry-After header, which holds seconds or a date. Anything else asks for no wait."""
    if retry_after.isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - database_now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), NOTICE_LIFE.total_seconds()))
