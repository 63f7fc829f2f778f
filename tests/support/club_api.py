"""A club that is run through the API, with its key."""

from django.test import Client

from games.services.clubs.keys import make_club_key
from tests.support.clubs import DAY, make_league
from tests.support.meetings import made_up_names


def send(token, method, path, body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    options = {} if body is None else {"data": body, "content_type": "application/json"}
    return getattr(Client(), method.lower())(f"/api/v1/{path}", headers=headers, **options)


class Desk:
    def __init__(self, club_name="Les Biquettes", players=12):
        self.league, self.members = make_league(club_name, names=made_up_names(players))
        self.ids = [str(member.pk) for member in self.members]
        self.key = make_club_key(club=self.league.club, name="Laptop", actor=None)
        self.path = f"leagues/{self.league.pk}/"

    def send(self, method, path, body=None, **headers):
        return send(self.key, method, self.path + path, body, **headers)

    def ok(self, method, path, body=None):
        answer = self.send(method, path, body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def code(self, method, path, body=None):
        return self.send(method, path, body).json().get("code")

    def at_meeting(self, action, **body):
        return self.ok("POST", f"meetings/{DAY}/{action}/", body)["tables"]

    def refusal(self, action, **body):
        return self.code("POST", f"meetings/{DAY}/{action}/", body)

    def tables(self):
        return self.ok("GET", f"meetings/{DAY}/")["tables"]

    def seats(self, table):
        return [self.ids.index(line["member"]["id"]) for line in table["lines"]]

    def put(self, game, table, hearts, **more):
        """`hearts` is by each player's place in `members`."""
        lines = [{"member": self.ids[index], "hearts": own} for index, own in hearts.items()]
        return self.ok("PUT", f"sheets/{DAY}/{game}/{table}/", {"lines": lines, **more})

    def fill(self, table, *hearts):
        return self.put(table["game"], table["table"], dict(zip(self.seats(table), hearts, strict=True)))

    def standings(self, query=""):
        """Each player's place in `members`, with their line."""
        return {
            self.ids.index(line["member"]["id"]): line
            for line in self.ok("GET", f"standings/{query}")["results"]
        }

    def ranks(self, query=""):
        return [(index, line["rank"]) for index, line in self.standings(query).items()]

    def qualify_in_order(self):
        """One game after which members 0 to 11 are ranked 1 to 12."""
        self.ok("PATCH", "", {"scoring": "hearts"})
        for table in range(3):
            self.put(1, table + 1, {index: 14 - index for index in range(table, 12, 3)})
