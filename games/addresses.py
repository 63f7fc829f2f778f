"""Absolute addresses of this server, for links and QR codes that other devices open."""

import shlex
import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

DEFAULT_SERVER = "http://127.0.0.1:8000"
_VIRTUAL = ("docker", "br", "veth", "vir", "vm", "tun", "utun", "wg", "tailscale")
SERVER_HELP = f"the address of the server (default: KILLBIQUE_PUBLIC_URL, else {DEFAULT_SERVER})"


def server_address(request: HttpRequest | None = None) -> str:
    """The server's address. A laptop that phones can reach gives its Wi-Fi address, not localhost."""
    seen_as = request.build_absolute_uri("/") if request else DEFAULT_SERVER
    is_own_browser = request and urlsplit(seen_as).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    if request and is_own_browser and settings.KILLBIQUE_OPENED_TO_WIFI and (found := network_addresses()):
        seen_as = f"http://{found[0]}:{request.get_port()}"
    return (settings.KILLBIQUE_PUBLIC_URL or seen_as).rstrip("/")


def network_addresses() -> list[str]:
    """This machine's IP addresses, with those of containers and tunnels last."""
    states = psutil.net_if_stats()
    return [
        found.address
        for name, addresses in sorted(
            psutil.net_if_addrs().items(), key=lambda item: item[0].startswith(_VIRTUAL)
        )
        for found in addresses
        if found.family == socket.AF_INET and name in states and states[name].isup
        if not found.address.startswith(("127.", "169.254."))
    ]


def join_address(code: str, request: HttpRequest) -> str:
    """The code follows the `#`, which browsers don't send, so that no log holds it."""
    return f"{server_address(request)}/#/enrol/{code}"


def link_address(secret: str, request: HttpRequest | None = None, server: str = "") -> str:
    """The path is spelt out: `reverse` would load every view into the `serve` parent process."""
    return f"{server.rstrip('/') or server_address(request)}/admin/link/{secret}/"


def laptop_address(request: HttpRequest) -> str:
    """The address at which a laptop's own browser reaches the server, without the Wi-Fi."""
    return f"http://127.0.0.1:{request.get_port()}"


def password_link_address(secret: str, request: HttpRequest) -> str:
    """The address of a link that asks an organiser's password, which a laptop refuses over Wi-Fi."""
    return link_address(secret, request, laptop_address(request) if settings.KILLBIQUE_WIFI_SWITCH else "")


def command_path() -> str:
    """The `killbique` command, written so that it runs from any folder."""
    beside_python = Path(sys.executable).with_name("killbique")
    return shlex.quote(str(beside_python)) if beside_python.exists() else "killbique"
