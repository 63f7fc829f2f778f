"""Posts one delivery. Imported only when there is one to send, since its libraries take memory."""

import asyncio
import ssl
from contextlib import suppress
from functools import cache, lru_cache

import http_ece
import httpx
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from py_vapid import Vapid
from standardwebhooks.webhooks import Webhook

from games.live.notices.answers import Answer, reason_in, wait_asked_by
from games.models import Device, PushKey
from games.models.clock import database_now
from games.queries.notices.devices import push_host_of
from games.services.notices.deliveries import Parcel
from games.services.notices.push_keys import key_bytes

_HOUR = 3600
_TOKEN_HOURS = 12  # Apple refuses a day or more
_REASON_BYTES = 2048
_REASON_SECONDS = 2


async def post(parcel: Parcel, key: PushKey | None) -> Answer:
    """Post the notice. No redirect is followed, and only the start of a failure's body is read."""
    request = _web_push(parcel, parcel.browser, key) if parcel.browser and key else _webhook(parcel)
    async with httpx.AsyncHTTPTransport(verify=_trusted()) as transport:
        async with asyncio.timeout(settings.KILLBIQUE_NOTICE_SECONDS):
            response = await transport.handle_async_request(request)
        if response.is_success:
            return Answer(response.status_code)
        reason = reason_in(await _start_of(response)) or response.headers.get("X-WNS-Error-Description", "")
    # The reason is logged and shown, and may quote the address, whose last part is a secret.
    if parcel.browser and (secret := parcel.browser.address.rpartition("/")[2]):
        reason = reason.replace(secret, "…")
    error = f"HTTP {response.status_code}: {reason}".removesuffix(": ")
    return Answer(response.status_code, error, wait_asked_by(response.headers.get("Retry-After", "")))


async def _start_of(response: httpx.Response) -> bytes:
    body = b""
    with suppress(TimeoutError, httpx.TransportError):  # the status counts, even with no reason
        async with asyncio.timeout(_REASON_SECONDS):
            async for part in response.aiter_raw():
                if len(body := body + part) >= _REASON_BYTES:
                    break
    return body[:_REASON_BYTES]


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
        # No Topic: Firebase takes it for a collapse key, and then rations the messages.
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
