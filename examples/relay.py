"""Receive Kill Bique's webhook, and hand each notice on to a player's phones.

pip install standardwebhooks
KILLBIQUE_WEBHOOK_SECRET=whsec_... python examples/relay.py [PORT]

Give the server the same secret, and KILLBIQUE_WEBHOOK_URL=http://127.0.0.1:8001/.
"""

import os
import sys
from collections import deque
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

MAX_BODY_BYTES = 1_000_000
TITLES = {
    "your_turn": {"en": "Your turn", "fr": "À vous de jouer"},
    "deadline_near": {"en": "Time is running out", "fr": "Le temps presse"},
    "invited": {"en": "An invitation", "fr": "Une invitation"},
    "game_finished": {"en": "The game is over", "fr": "La partie est finie"},
}
relayed: deque[str] = deque(maxlen=10_000)  # a notice may come twice, with the same id


def push(device: dict[str, Any], title: str, game: str) -> None:
    """Call Apple's or Google's service here, with your app's credentials. Raise to get the notice again."""
    print(f"{device['platform']} {device['push_token']}: {title} ({game})", flush=True)


class Relay(BaseHTTPRequestHandler):
    timeout = 5

    def do_POST(self) -> None:
        body = self.rfile.read(min(int(self.headers.get("Content-Length", 0)), MAX_BODY_BYTES))
        try:
            notice = Webhook(os.environ["KILLBIQUE_WEBHOOK_SECRET"]).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        titles = TITLES.get(notice["type"])  # new types may appear
        if titles and self.headers["webhook-id"] not in relayed:
            for device in notice["data"]["devices"]:
                push(device, titles.get(device["language"][:2], titles["en"]), notice["data"]["game"])
            relayed.append(self.headers["webhook-id"])
        self.send_response(204)
        self.end_headers()


if __name__ == "__main__":
    HTTPServer.request_queue_size = 128
    server = HTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8001), Relay)
    print(f"Listening on http://127.0.0.1:{server.server_port}/", flush=True)
    server.serve_forever()
