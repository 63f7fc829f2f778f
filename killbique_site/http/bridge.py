"""Calls Django's WSGI handler with a whole request, and takes a whole answer.

So a thread never waits for a slow client, and a request crosses between threads only twice.
"""

import io
import sys
from collections.abc import Callable
from contextlib import closing
from tempfile import TemporaryFile
from typing import IO, Any

from games.api.handover import handover_of
from killbique_site.http.types import Answer, Environ, Headers, Scope

_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE", "HTTP_CONTENT_LENGTH": "CONTENT_LENGTH"}
_MOST_HELD_BYTES = 1_000_000  # a longer download waits for its client on disk


def environ_of(scope: Scope) -> Environ:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for raw_name, raw_value in scope["headers"]:
        # an underscore could pass for the hyphenated header, which a proxy may have vetted
        if b"_" in raw_name:
            continue
        name = "HTTP_" + raw_name.decode("latin-1").upper().replace("-", "_")
        name, value = _UNPREFIXED.get(name, name), raw_value.decode("latin-1")
        separator = "; " if name == "HTTP_COOKIE" else ","
        environ[name] = f"{environ[name]}{separator}{value}" if name in environ else value
    if ";" in environ.get("CONTENT_TYPE", ""):
        environ["CONTENT_TYPE"] = _without_charsets(environ["CONTENT_TYPE"])
    return environ


def _without_charsets(content_type: str) -> str:
    """Drop any charset. We read UTF-8 alone, and Django crashes on some others before any middleware."""
    media_type, *parameters = content_type.split(";")
    return ";".join(
        [media_type, *(part for part in parameters if part.strip().lower().startswith("boundary="))]
    )


def call(handler: Callable[..., Any], environ: Environ, body: bytes) -> Answer:
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
    head: list[Any] = []

    def start_response(status: str, headers: Headers) -> None:
        head.extend((int(status[:3]), headers))

    with closing(handler(environ, start_response)) as response:
        return Answer(head[0], head[1], _body_of(response), handover_of(response))


def _body_of(response: Any) -> bytes | IO[bytes]:
    if not response.streaming or int(response.get("Content-Length", 0)) <= _MOST_HELD_BYTES:
        return b"".join(response)
    spool = TemporaryFile()  # noqa: SIM115  # the gate closes it
    spool.writelines(response)
    spool.seek(0)
    return spool
