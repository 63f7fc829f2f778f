"""Declines an offer to change protocol, such as `Upgrade: h2c`, and serves the request as it is.

httptools stops at the end of such a request's head, and uvicorn drops what follows, body included.
So the head is parsed again without the offer.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol


class _Parser(httptools.HttpRequestParser):
    unread = b""

    def feed_data(self, data: bytes) -> None:  # type: ignore[override]
        try:
            super().feed_data(data)
        except httptools.HttpParserUpgrade as stop:
            self.unread = data[stop.args[0] :]


class DeclinedUpgrades(HttpToolsProtocol):
    parser: _Parser
    _plain_head = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._renew_parser()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        while self._plain_head and not self.transport.is_closing():
            again, self._plain_head = self._plain_head + self.parser.unread, b""
            self._renew_parser()
            super().data_received(again)

    def on_headers_complete(self) -> None:
        if self.parser.should_upgrade() and any(name == b"upgrade" for name, _value in self.headers):
            version = self.parser.get_http_version().encode()
            lines = [b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, version)]
            lines += [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
            self._plain_head = b"\r\n".join([*lines, b"", b""])
        else:
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._plain_head:
            super().on_message_complete()

    def _renew_parser(self) -> None:
        self.parser = _Parser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn sets its own
