import json
from uuid import UUID, uuid4

import pytest

from games.models import Notice
from games.queries.notices.messages import browser_message
from games.queries.play.shown_names import neutral_name, shown_name
from games.queries.play.snapshots import load_snapshot
from tests.support.api import OnlineGame, guest
from tests.support.social import block, played

PHONE = "Tom 06 12 34 56 78"
UNFIT = [
    *(PHONE, "+33612345678", "06.12.34.56.78", "(555) 123-4567", "０６１２３４５６７８"),
    *("lea@example.org", "lea @ mail.museum", "www.chevre", "https://x", "chevre.FR", "t.me/lea"),
    *("06  -  12  -  34  -  56  -  78", "monsite.pl", "lea.ai"),
    *("visit goats.io now", "goats dot com", "chevre point fr", "goats . com"),
    *("Enculé", "gros CON", "fuck_you", "FuckYou", "merde42", "sh1t", "sa\u200blope", "ＳＥＸ"),
]
FIT = [
    *(
        "Léa",
        "Léa 2012",
        "Player 12",
        "Jean.Luc",
        "A.Martin",
        "J.R.R.",
        "M. de Villiers",
        "St.Frank",
        "L@ura",
    ),
    *("Constance", "Cassandre", "Hancock", "Scunthorpe", "Dick", "Fanny", "Monique", "Violette", "Essex"),
    *("Conan", "Nazim", "Analia", "李小龙", "Zoé 🐐", "Anonymous"),
]


def test_contacts_and_listed_words_are_hidden_and_real_names_pass():
    someone = uuid4()
    assert [name for name in UNFIT if shown_name(someone, name) != neutral_name(someone)] == []
    assert [name for name in FIT if shown_name(someone, name) != name] == []


def test_the_operators_list_replaces_the_default(settings):
    settings.KILLBIQUE_UNFIT_WORDS = ("Navet", "vieux-bouc")
    names = ["le navet", "Vieux Bouc", PHONE, "Navette", "Bouc", "merde"]
    assert [shown_name(uuid4(), name) == name for name in names] == [False] * 3 + [True] * 3


def test_no_answer_on_a_public_game_or_its_sequels_holds_the_name(db):
    ann, tom = guest("Ann"), guest(PHONE)
    game = OnlineGame([ann], bots=["easy"], visibility="public")
    answers = [tom.post(game.path + "join/"), game.start().view()]
    ann.post(game.path + "leave/"), tom.post(game.path + "leave/")
    rematch = tom.post(game.path + "rematch/")
    paths = [game.path + route for route in ("", "events/", "scoresheet/", "replay/")]
    paths += [f"games/{rematch['id']}/{route}" for route in ("", "events/")]
    answers += [rematch, *map(ann.get, [*paths, "games/", "games/?invited=true", "me/opponents/"])]
    block(ann, tom)
    for text in map(json.dumps, [*answers, ann.get("me/blocks/"), ann.get("me/export/")]):
        assert (PHONE in text, neutral_name(UUID(tom.id)) in text) == (False, True)
    known = {"If-None-Match": ann.send("GET", game.path).headers["ETag"]}
    assert ann.send("GET", game.path, headers=known).status_code == 304
    assert tom.get("me/")["name"] == PHONE


@pytest.mark.django_db
def test_a_table_joined_by_code_shows_names_as_they_are_until_someone_is_invited():
    ann, ben = guest(), guest()
    played(ann, ben)
    game = OnlineGame([ann, guest(PHONE)])
    assert all(PHONE in json.dumps(answer) for answer in (game.view(), game.events()))
    invited = ann.post(game.path + "invitations/", {"player": ben.id})
    assert PHONE not in json.dumps([invited, game.view(ben), game.events()])


def test_a_notice_names_an_erased_player_in_its_own_language(db):
    game = OnlineGame(2, bots=["easy"]).start()
    game.people[1].send("DELETE", "me/")
    notice = Notice(kind="your_turn", player_id=UUID(game.host.id))
    assert "avec Anonyme " in browser_message(notice, load_snapshot(UUID(game.id)), "fr")["body"]
