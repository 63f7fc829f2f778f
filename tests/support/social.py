"""People who have already met."""

from tests.support.api import OnlineGame


def played(*people, **options):
    """A game of theirs that was dealt and has ended."""
    game = OnlineGame(list(people), bots=["easy"] * (3 - len(people)), **options).start()
    for person in people:
        person.post(game.path + "leave/")
    return game


def listed(person, query):
    return {game["id"] for game in person.get(f"games/?{query}")["results"]}


def invitations_of(person):
    return listed(person, "invited=true")


def awaited_by(host, game):
    """By player's id, whether the host is told that their answer is still to come."""
    return {each["player"]["id"]: each["awaited"] for each in game.view(host)["you"]["invitations"]}


def block(person, other):
    assert person.send("PUT", f"me/blocks/{other.id}/").status_code == 204
