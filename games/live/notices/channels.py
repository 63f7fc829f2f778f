"""Posts one delivery. Imported only when there is one to send, since its libraries take memory."""

import asyncio
import ssl
from functools import cache, lru_cache
from hashlib import sha256

import http_ece
import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from py_vapid import Vapid
from standardwebhooks.webhooks import Webhook

from games.models import Device, PushKey
from games.models.clock import database_now
from games.queries.notices.devices import push_host_of
from games.services.notices.deliveries import Parcel
from games.services.notices.push_keys import key_bytes

_HOUR = 3600
_TOKEN_HOURS = 12  # Apple refuses a day or more


async def post(parcel: Parcel, key: PushKey | None) -> int:
    """Post the notice and return the HTTP status. No redirect is followed, and no body is read."""
    request = _web_push(parcel, parcel.browser, key) if parcel.browser and key else _webhook(parcel)
    async with (
        asyncio.timeout(settings.KILLBIQUE_NOTICE_SECONDS),
        httpx.AsyncHTTPTransport(verify=_trusted()) as transport,
    ):
        answer = await transport.handle_async_request(request)
        await answer.aclose()
        return answer.status_code


def _webhook(parcel: Parcel) -> httpx.Request:
    body, message_id, now = orjson.dumps(parcel.message), str(parcel.delivery.notice_id), database_now()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "killbique",
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(settings.KILLBIQUE_WEBHOOK_SECRET).sign(message_id, now, body.decode()),
    }
    return httpx.Request("POST", settings.KILLBIQUE_WEBHOOK_URL, headers=headers, content=body)


def _web_push(parcel: Parcel, browser: Device, key: PushKey) -> httpx.Request:
    body = http_ece.encrypt(
        orjson.dumps(parcel.message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=key_bytes(browser.public_key),
        auth_secret=key_bytes(browser.auth_secret),
        version="aes128gcm",
    )
    hour = int(database_now().timestamp()) // _HOUR
    headers = {
        "Authorization": _authorization(key.private, f"https://{push_host_of(browser.address)}", hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "User-Agent": "killbique",
        "TTL": str(int(parcel.useful_for.total_seconds())),
        "Urgency": "high",
        # A phone that was off gets only each game's latest notice. Hashed, so the push host learns no id.
        "Topic": sha256(f"{browser.auth_secret}{parcel.delivery.notice.game_id}".encode()).hexdigest()[:32],
    }
    return httpx.Request("POST", browser.address, headers=headers, content=body)


@lru_cache(maxsize=64)
def _authorization(private_key: str, audience: str, hour: int) -> str:
    """The VAPID header, signed once an hour for each host, as Apple asks."""
    signer = Vapid.from_raw(private_key.encode())
    signer.conf["no-strict"] = True  # the settings have checked the contact; strict mode would refuse a port
    claims = {"aud": audience, "sub": settings.KILLBIQUE_PUSH_CONTACT, "exp": (hour + _TOKEN_HOURS) * _HOUR}
    return str(signer.sign(claims)["Authorization"])


@cache
def _trusted() -> ssl.SSLContext:
    return httpx.create_ssl_context()  # certifi's authorities, or those of SSL_CERT_FILE
