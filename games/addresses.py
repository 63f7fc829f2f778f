"""Addresses to hand to someone else."""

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
    """For a laptop that phones can reach, its address on the Wi-Fi, whatever its own browser calls it."""
    seen_as = request.build_absolute_uri("/") if request else DEFAULT_SERVER
    is_own_browser = request and urlsplit(seen_as).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")
    if request and is_own_browser and settings.KILLBIQUE_OPENED_TO_WIFI and (found := network_addresses()):
        seen_as = f"http://{found[0]}:{request.get_port()}"
    return (settings.KILLBIQUE_PUBLIC_URL or seen_as).rstrip("/")


def network_addresses() -> list[str]:
    """This machine's, with those of containers and tunnels last."""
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


def link_address(secret: str, request: HttpRequest | None = None, server: str = "") -> str:
    """Spelt out, since `reverse` would load every view into the parent of the workers, which serves none."""
    return f"{server.rstrip('/') or server_address(request)}/admin/link/{secret}/"


def laptop_address(request: HttpRequest) -> str:
    """At which a laptop's own browser reaches it without the Wi-Fi."""
    return f"http://127.0.0.1:{request.get_port()}"


def password_link_address(secret: str, request: HttpRequest) -> str:
    """For a link at which an organiser types a password, which a laptop takes only from its own browser."""
    return link_address(secret, request, laptop_address(request) if settings.KILLBIQUE_WIFI_SWITCH else "")


def command_path() -> str:
    """The `killbique` command as a terminal takes it from any folder."""
    beside_python = Path(sys.executable).with_name("killbique")
    return shlex.quote(str(beside_python)) if beside_python.exists() else "killbique"
