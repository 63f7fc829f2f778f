"""The keys of Web Push. `cryptography` is imported late, so that only a server that pushes loads it."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode

from games.models import PushKey


def server_key() -> PushKey:
    """The server's key pair, made at first use and stored so that all servers and backups have it."""
    if stored := PushKey.objects.first():
        return stored
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    private = key.private_numbers().private_value.to_bytes(32)
    return PushKey.objects.get_or_create(id=1, defaults={"public": _text(public), "private": _text(private)})[
        0
    ]


def key_bytes(text: str) -> bytes:
    """Decode either alphabet of base64, padded or not. Anything else gives no bytes."""
    if not re.fullmatch(r"[\w+/-]*={0,2}", text, re.ASCII) or len(text.rstrip("=")) % 4 == 1:
        return b""
    return urlsafe_b64decode(text + "==")


def is_a_public_key(text: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), key_bytes(text))
    except ValueError:
        return False
    return len(key_bytes(text)) == 65  # the length of an uncompressed point


def _text(key: bytes) -> str:
    return urlsafe_b64encode(key).decode().rstrip("=")
