"""What `serve` says once it is ready."""

import shlex
import sys
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth import get_user_model

from games.addresses import link_address, network_addresses
from games.services.clubs.links import make_first_start_link
from killbique_site.data_folder import data_folder
from killbique_site.database.address import is_private
from killbique_site.serving.listeners import trusted_proxies

EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def ready_message(host: str, port: int, workers: int) -> Iterator[str]:
    name = EVERY_ADDRESS.get(host, host)
    url = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    yield f"Kill Bique is serving with {workers} worker{'s' * (workers > 1)}. Ctrl-C stops it."
    yield f"  Play      {url}/"
    yield f"  API       {url}/api/v1/"
    yield f"  API docs  {url}/api/v1/docs/"
    yield f"  Admin     {url}/admin/"
    if public := settings.KILLBIQUE_PUBLIC_URL:
        yield f"Its public address is {public}/"
        if public.startswith("https:") and not trusted_proxies():
            yield "Set KILLBIQUE_TRUSTED_PROXIES to your proxy's address, or pages will redirect for ever."
    elif host in EVERY_ADDRESS:
        yield from (f"Others on this network open http://{own}:{port}/" for own in network_addresses())
    yield f"Data is kept in {data_folder() if is_private() else 'the database of DATABASE_URL'}."
    if secret := make_first_start_link():
        yield "To make the first account and its club, open this link. It works once:"
        yield f"  {link_address(secret, server=settings.KILLBIQUE_PUBLIC_URL or url)}"
    if not get_user_model().objects.filter(is_superuser=True).exists():
        yield f"A terminal makes an admin account too: {shlex.quote(sys.argv[0])} createsuperuser"
