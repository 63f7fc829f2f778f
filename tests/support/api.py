"""Players for tests, who call the API in this process or on a real server alike."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from django import db
from django.test import Client
from django.test.client import ClientHandler

PASSWORD = "three goats on a bridge"
_HANDLER = ClientHandler()  # shared, since each new one would load the middleware again


class InProcess(httpx.BaseTransport):
    def __init__(self, address="127.0.0.1"):
        self.address = address

    def handle_request(self, request):
        client = Client(REMOTE_ADDR=self.address)
        client.handler = _HANDLER
        answer = client.generic(
            request.method,
            request.url.raw_path.decode(),
            request.read(),
            content_type=request.headers.get("content-type", ""),
            headers={
                name: value for name, value in request.headers.items() if not name.startswith("content-")
            },
        )
        return httpx.Response(answer.status_code, headers=list(answer.items()), content=answer.getvalue())


class Caller:
    """With no `server`, calls go through Django in this process."""

    def __init__(self, server=None, *, token=None, address="127.0.0.1"):
        self.server, self.token, self.id = server, token, None
        transport = httpx.HTTPTransport(verify=False) if server else InProcess(address)
        base = f"{server.url if server else 'http://testserver'}/api/v1/"
        self.http = httpx.Client(base_url=base, transport=transport, timeout=60, trust_env=False)
        if server and getattr(server, "env", {}).get("KILLBIQUE_PUBLIC_URL", "").startswith("https:"):
            self.http.headers["X-Forwarded-Proto"] = "https"  # as its proxy would

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def send(self, method, route, body=None, *, key=None, headers=None, **options):
        headers = self.headers | ({"Idempotency-Key": key} if key else {}) | (headers or {})
        return self.http.request(method, route, json=body, headers=headers, **options)

    def get(self, route, **options):
        return ok(self.send("GET", route, **options))

    def post(self, route, body=None, **options):
        return ok(self.send("POST", route, body, **options))

    def sign_in(self, route, **body):
        session = self.post(f"auth/{route}/", body)
        self.token, self.id = session["token"], session["player"]["id"]
        return self

    def on(self, server):
        """The same player on another device."""
        twin = Caller(server, token=self.token)
        twin.id = self.id
        return twin


def ok(answer):
    assert answer.is_success, f"{answer.status_code} {answer.text}"
    return answer.json() if answer.content else None


def refusal(answer):
    assert answer.headers["Content-Type"] == "application/problem+json", answer.text
    assert answer.json()["status"] == answer.status_code
    return answer.status_code, answer.json()["code"]


def guest(name="Léa", server=None):
    return Caller(server).sign_in("guest", name=name)


def account(username="lea", server=None):
    return Caller(server).sign_in("register", username=username, password=PASSWORD)


def next_move(view, choose=min):
    """The route and body of a legal move for this view's seat."""
    you, turn = view["you"], {"turn": view["turn"]["number"]}
    if you["legal_bets"]:
        return "bets/", turn | you["legal_bets"][choose(range(len(you["legal_bets"])))]
    return "plays/", turn | {"card": choose(you["legal_cards"])}


class OnlineGame:
    """A game whose people sit in the order given, after the host's bots."""

    def __init__(self, people=3, server=None, **options):
        if isinstance(people, int):
            people = [guest(f"Player {number}", server) for number in range(people)]
        self.people, self.host = people, people[0]
        size = max(3, len(people) + len(options.get("bots", ())))
        opened = self.host.post("games/", {"size": size} | options)
        self.id, self.code, self.path = opened["id"], opened["code"], f"games/{opened['id']}/"
        self.by_seat = {0: self.host}
        for person in people[1:]:
            self.by_seat[person.post("games/join/", {"code": self.code})["you"]["seat"]] = person

    def start(self, first_seat=0):
        self.host.post(self.path + "start/", {"first_seat": first_seat})
        return self

    def view(self, person=None):
        return (person or self.host).get(self.path)

    def events(self, *types):
        found, route = [], self.path + "events/?limit=100"
        while route:
            page = self.host.get(route)
            found, route = found + page["results"], page["next"]
        return [event for event in found if not types or event["type"] in types]

    def pending_move(self, choose=min):
        """Whose turn it is, with the route and body of a move for them."""
        person = self.by_seat[self.view()["turn"]["seat"]]
        route, body = next_move(self.view(person), choose)
        return person, self.path + route, body

    def play(self, moves=None, seed=0):
        """Makes that many random moves, or plays to the end. Gives the last answer."""
        choose, view = random.Random(seed).choice, self.view()
        while view["turn"] and moves != 0:
            person = self.by_seat[view["turn"]["seat"]]
            route, body = next_move(self.view(person), choose)
            view = person.post(self.path + route, body)
            moves = moves and moves - 1
        return view


def at_once(calls):
    """Runs each call in a thread with its own connection, all released together."""
    everyone = threading.Barrier(len(calls))

    def run(call):
        try:
            everyone.wait()
            return call()
        finally:
            db.connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
