"""A proxy on loopback that passes requests on whole, and cuts some of their answers short."""

import re
import socket
import socketserver
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from select import select

CUT_EVERY = 40  # pieces of one route's answers


class _Link(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, route = self.server, ""
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy.upstream)) as upstream:
            while True:
                source = select([self.request, upstream], [], [])[0][0]
                if not (piece := source.recv(65536)):
                    return
                if source is self.request:
                    if asked := re.match(rb"[A-Z]+ \S*/(\w+)/\S* HTTP/", piece):
                        route = asked[1].decode()
                    upstream.sendall(piece)
                elif proxy.cuts_next(route):
                    self.request.sendall(piece[: len(piece) // 2])
                    return
                else:
                    self.request.sendall(piece)


class _Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Link)
        self.upstream, self.url = upstream, f"http://127.0.0.1:{self.server_address[1]}"
        self.pieces, self.cuts, self.counting = Counter(), Counter(), threading.Lock()

    def cuts_next(self, route):
        """Each route loses its first answer, and then one piece in CUT_EVERY."""
        with self.counting:
            is_cut = self.pieces[route] % CUT_EVERY == 0
            self.pieces[route] += 1
            self.cuts[route] += is_cut
        return is_cut


@contextmanager
def cutting_proxy(server):
    """Gives the proxy: its `url`, and its `cuts` by the last word of the route."""
    with _Proxy(server.port) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
