"""One worker process. Its arguments are two inherited sockets: the listener, and a line to its parent."""

import os
import signal
import socket
import sys
import threading
from contextlib import suppress

import uvicorn

from killbique_site.serving.listeners import BACKLOG, trusted_proxies
from killbique_site.serving.protocol import LimitedHeads

GRACE_SECONDS = 2
KEEP_ALIVE_SECONDS = 75  # longer than a proxy's usual 60, so that the proxy is the one to close


class Worker(uvicorn.Server):
    def __init__(self, parent: socket.socket) -> None:
        self.parent = parent
        super().__init__(
            uvicorn.Config(
                "killbique_site.asgi:application",
                lifespan="on",
                http=LimitedHeads,
                ws="none",
                log_config=None,
                access_log=False,  # query strings hold stream tickets
                server_header=False,
                proxy_headers=bool(trusted_proxies()),
                forwarded_allow_ips=trusted_proxies(),
                backlog=BACKLOG,
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                timeout_graceful_shutdown=GRACE_SECONDS,
                workers=1,
            )
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.parent.sendall(b"ready")


def die_with(parent: socket.socket) -> None:
    with suppress(OSError):
        parent.recv(1)  # the parent never writes: this returns when it is gone
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    listener, parent = (socket.socket(fileno=int(number)) for number in sys.argv[1:])
    listener.set_inheritable(False)
    parent.set_inheritable(False)
    threading.Thread(target=die_with, args=[parent], daemon=True).start()
    Worker(parent).run([listener])


if __name__ == "__main__":
    main()
