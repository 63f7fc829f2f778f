"""The sockets that workers accept on. The parent holds them, so callers wait while a worker is replaced."""

import errno
import ipaddress
import socket
import sys

from killbique_site import environment
from killbique_site.errors import SetupError

BACKLOG = 2048
STALLED_MS = 30_000


def trusted_proxies() -> list[str]:
    """The addresses whose X-Forwarded-For and X-Forwarded-Proto are believed."""
    try:
        networks = [ipaddress.ip_network(word) for word in environment.words("KILLBIQUE_TRUSTED_PROXIES")]
    except ValueError as error:
        raise SetupError(f"KILLBIQUE_TRUSTED_PROXIES must list addresses or networks: {error}.") from error
    # On `--host ::`, an IPv4 caller has an IPv4-mapped IPv6 address.
    mapped = [f"::ffff:{net.network_address}/{96 + net.prefixlen}" for net in networks if net.version == 4]
    return [*map(str, networks), *mapped]


def listen(host: str, port: int, *, shared: bool = False) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(
            address,
            family=family,
            backlog=BACKLOG,
            reuse_port=shared,
            dualstack_ipv6=host == "::",
        )
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is already in use. Stop what uses it, or pick another.") from error
        raise SetupError(f"Can't listen on {host}, port {port}: {error}") from error
    # Accepted sockets inherit TCP_NODELAY. Without it, a small answer can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # else a reader that takes nothing keeps its socket and buffers for good
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_MS)
    return listener


def one_for_each_worker(listener: socket.socket, workers: int) -> list[socket.socket]:
    """A socket for each worker, so Linux shares connections out. On one, the quickest worker takes most."""
    if workers == 1 or sys.platform != "linux":
        return [listener] * workers
    host, port = listener.getsockname()[:2]
    listener.close()
    return [listen(host, port, shared=True) for _ in range(workers)]
