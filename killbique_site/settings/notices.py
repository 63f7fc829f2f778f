"""Where notices go, and the files that make links open an app."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from killbique_site.environment import number, text, words
from killbique_site.settings.serving import KILLBIQUE_PUBLIC_URL

KILLBIQUE_WEBHOOK_URL = text("KILLBIQUE_WEBHOOK_URL")
KILLBIQUE_WEBHOOK_SECRET = text("KILLBIQUE_WEBHOOK_SECRET")
if KILLBIQUE_WEBHOOK_URL:
    if not re.fullmatch(r"https?://[^\s/@?#]+([/?]\S*)?", KILLBIQUE_WEBHOOK_URL):
        raise ImproperlyConfigured(
            "KILLBIQUE_WEBHOOK_URL must look like https://HOST/PATH, with no password."
        )
    _secret = re.fullmatch(r"whsec_([A-Za-z0-9+/]{2,})={0,2}", KILLBIQUE_WEBHOOK_SECRET)
    if not _secret or len(_secret[1]) % 4 == 1:
        raise ImproperlyConfigured(
            "A webhook needs KILLBIQUE_WEBHOOK_SECRET. Make one with: echo whsec_$(openssl rand -base64 32)"
        )

KILLBIQUE_NOTICE_SECONDS = number("KILLBIQUE_NOTICE_SECONDS", 10)

# A game's stream is ended at this age at most, and its player then counts as looking for as long as a client
# may take to resume. That is over 20 seconds, since a client may only notice the end as a silence.
KILLBIQUE_STREAM_SECONDS = number("KILLBIQUE_STREAM_SECONDS", 80)
KILLBIQUE_RESUME_SECONDS = number("KILLBIQUE_RESUME_SECONDS", 25)

# The push hosts of Chrome, of Chromium and Chrome's other channels, and of Firefox, Safari and Edge.
_BROWSER_MAKERS = (
    "fcm.googleapis.com jmt17.google.com *.push.services.mozilla.com *.push.apple.com *.notify.windows.com"
)
_push_hosts = [host.lower() for host in words("KILLBIQUE_PUSH_HOSTS", _BROWSER_MAKERS)]
KILLBIQUE_PUSH_HOSTS = [] if _push_hosts == ["none"] else _push_hosts


def _is_a_contact(address: str) -> bool:
    """Whether Web Push may name this address as its contact. Apple refuses any other form."""
    is_local = (urlsplit(address).hostname or address).endswith("localhost")
    return not is_local and bool(re.fullmatch(r"(mailto:\S+@|https://)[\w-]+\.\S+", address))


KILLBIQUE_PUSH_CONTACT = text("KILLBIQUE_PUSH_CONTACT") or (
    KILLBIQUE_PUBLIC_URL if _is_a_contact(KILLBIQUE_PUBLIC_URL) else "mailto:operator@example.org"
)
if not _is_a_contact(KILLBIQUE_PUSH_CONTACT):
    raise ImproperlyConfigured(
        "KILLBIQUE_PUSH_CONTACT must look like mailto:NAME@HOST or https://HOST, and not be on localhost."
    )

KILLBIQUE_WELL_KNOWN_DIR = text("KILLBIQUE_WELL_KNOWN_DIR")
if KILLBIQUE_WELL_KNOWN_DIR and not Path(KILLBIQUE_WELL_KNOWN_DIR).is_dir():
    raise ImproperlyConfigured(
        f"KILLBIQUE_WELL_KNOWN_DIR must be a folder, not {KILLBIQUE_WELL_KNOWN_DIR!r}."
    )
