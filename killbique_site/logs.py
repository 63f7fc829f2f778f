"""Log lines, as text or JSON. They carry a request's id and route, never its path, query or body."""

import logging
import random
import re
from contextvars import ContextVar
from datetime import UTC, datetime

import orjson
from django.conf import settings

_request_id: ContextVar[str] = ContextVar("request_id", default="")
_PLAIN_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
# Postgres quotes the rows that it refuses, and a row can hold a seed, a hand or a password's hash.
_QUOTED_ROWS = re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE)

_requests = logging.getLogger("killbique.requests")


def begin_request(offered_id: str) -> str:
    request_id = offered_id if _PLAIN_ID.fullmatch(offered_id) else random.randbytes(8).hex()
    _request_id.set(request_id)
    return request_id


def end_request(method: str, route: str, status: int, seconds: float) -> None:
    if settings.KILLBIQUE_ACCESS_LOG or status == 500:
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        _requests.info("%(method)s %(route)s %(status)d in %(ms)s ms", facts, extra={"facts": facts})


def is_news(record: logging.LogRecord) -> bool:
    """Django notes each 5xx answer again, without its cause. uvicorn takes a dropped stream for a fault."""
    if record.name == "django.request":
        return bool(record.exc_info)
    return record.msg != "ASGI callable returned without completing response."


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message, request_id = _message_of(record), _request_id.get()
        trace = (
            _QUOTED_ROWS.sub(r"\1: (withheld)", self.formatException(record.exc_info))
            if record.exc_info
            else ""
        )
        if not self.as_json:
            return f"{time} {record.levelname} [{request_id or record.name}] {message}\n{trace}".rstrip()
        line = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
        extras = {"request_id": request_id, "exception": trace, **getattr(record, "facts", {})}
        line |= {name: value for name, value in extras.items() if value != ""}
        return orjson.dumps({name: _encodable(value) for name, value in line.items()}).decode()


def _message_of(record: logging.LogRecord) -> str:
    # Django's own lines name the path, and the path of an invitation or a reset link is a secret.
    request = getattr(record, "request", None)
    if (
        hasattr(request, "resolver_match")
        and isinstance(record.args, tuple)
        and record.name != "django.server"
    ):
        match = getattr(request, "resolver_match")  # noqa: B009
        route = f"/{match.route}" if match else "(no route)"
        record.args = tuple(route if str(part).startswith("/") else part for part in record.args)
    return record.getMessage()


def _encodable(value: object) -> object:
    return value.encode(errors="backslashreplace").decode() if isinstance(value, str) else value
