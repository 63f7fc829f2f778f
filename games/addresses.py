"""Addresses to hand to someone else."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

DEFAULT_SERVER = "http://127.0.0.1:8000"
SERVER_HELP = f"the address of the server (default: KILLBIQUE_PUBLIC_URL, else {DEFAULT_SERVER})"


def server_address(request: HttpRequest | None = None) -> str:
    seen_as = request.build_absolute_uri("/") if request else DEFAULT_SERVER
    return (settings.KILLBIQUE_PUBLIC_URL or seen_as).rstrip("/")


def link_address(secret: str, request: HttpRequest | None = None, server: str = "") -> str:
    return (server.rstrip("/") or server_address(request)) + reverse("admin:link", args=[secret])
