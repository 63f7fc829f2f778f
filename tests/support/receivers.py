"""Stand-ins for an app's relay, a push service and a browser, on loopback."""

import base64
import json
import os
import ssl
import threading
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.waiting import wait_for

SECRET = "whsec_" + base64.b64encode(b"thirty-two bytes, only for tests").decode()
HANG, CUT = "hang", "cut"
CURVE = ec.SECP256R1()


def to_text(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_text(text):
    return base64.urlsafe_b64decode(text + "==")


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.answers.get(self.path, 201)
        if isinstance(answer, list):
            answer = answer.pop(0)
        self.server.posts.append(Post(self.path, dict(self.headers), body))
        if answer == HANG:
            self.server.released.wait()
        elif answer != CUT:
            status, headers, content = answer if isinstance(answer, tuple) else (answer, {}, b"")
            self.send_response(status)
            for name, value in {"Location": "/elsewhere", **headers}.items():
                self.send_header(name, value)
            with suppress(BrokenPipeError):  # the sender was killed before it read the answer
                self.end_headers()
                self.wfile.write(content)

    do_GET = do_POST

    def log_message(self, *_arguments):
        pass


class Receiver(ThreadingHTTPServer):
    """Answers 201, or what `answers` holds for the path, which may be a list to go through.
    An answer is a status, or a status, headers and a body.

    Given the path of a `certificate` to write, it speaks TLS.
    """

    request_queue_size = 256

    def __init__(self, certificate: Path | None = None) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.posts, self.answers, self.released = [], {}, threading.Event()
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(_self_signed(certificate))
            self.socket = context.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def received(self, text, count=1):
        """Waits for that many posts with this text in their path or body."""

        def enough():
            found = [post for post in self.posts if text in post.path or text.encode() in post.body]
            return found if len(found) >= count else None

        return wait_for(enough, f"{count} posts with {text}")

    def __exit__(self, *_error):
        self.released.set()
        self.shutdown()
        self.server_close()


def _self_signed(path):
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=loopback")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


class Browser:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self._public = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": to_text(self._public), "auth": to_text(self._auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.device = {"platform": "web", "subscription": self.subscription}

    def read(self, body):
        """Decrypts by RFC 8291, without the library that the server encrypts with."""

        def derive(salt, secret, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, senders, record = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, senders))
        secret = derive(self._auth, shared, b"WebPush: info\0" + self._public + senders, 32)
        key = derive(salt, secret, b"Content-Encoding: aes128gcm\0", 16)
        nonce = derive(salt, secret, b"Content-Encoding: nonce\0", 12)
        return json.loads(AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0").removesuffix(b"\2"))
