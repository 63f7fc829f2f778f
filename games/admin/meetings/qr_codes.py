"""The address that goes into links and QR codes, and whether a phone can open it."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.utils.safestring import SafeString, mark_safe

_LOCAL_ENDINGS = (".local", ".lan", ".home", ".home.arpa", ".internal")


@dataclass(frozen=True, slots=True)
class Site:
    url: str

    @property
    def is_this_machine(self) -> bool:
        try:
            address = ip_address(self._host)
        except ValueError:
            return f".{self._host}".endswith(".localhost")
        return address.is_loopback or address.is_unspecified

    @property
    def is_local_network(self) -> bool:
        try:
            return not ip_address(self._host).is_global
        except ValueError:
            return "." not in self._host or self._host.endswith(_LOCAL_ENDINGS)

    @property
    def _host(self) -> str:
        return (urlsplit(self.url).hostname or "").rstrip(".")


def qr_code(url: str) -> SafeString:
    # Safe: the picture holds squares, and none of the text.
    return mark_safe(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff"))
