"""People who have already met."""

from tests.support.api import Table


def played(*people, **options):
    """A game of theirs that was dealt and has ended."""
    table = Table(list(people), bots=["easy"] * (3 - len(people)), **options).start()
    for person in people:
        person.post(table.path + "leave/")
    return table


def listed(person, query):
    return {game["id"] for game in person.get(f"games/?{query}")["results"]}


def invitations_of(person):
    return listed(person, "invited=true")


def block(person, other):
    assert person.send("PUT", f"me/blocks/{other.id}/").status_code == 204
