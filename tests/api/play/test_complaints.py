import pytest

from games.models import Bar, Complaint, User
from tests.support.api import OnlineGame, guest, refusal
from tests.support.forms import Page
from tests.support.social import block, played


@pytest.fixture
def game():
    return OnlineGame([guest("Ann"), guest("Rude")], visibility="public")


def complain(author, game, /, **changes):
    body = {"player": game.people[1].id, "game": game.id, "reason": "name"}
    return author.send("POST", "complaints/", body | changes)


@pytest.fixture
def page(client, game):
    complain(game.host, game)
    client.force_login(User.objects.create_superuser("root"))
    return Page(client, "/admin/complaints/")


def test_a_complaint_counts_once_and_holds_after_the_other_has_left(game):
    game.people[1].post(game.path + "leave/")
    first, again = (complain(game.host, game) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    assert game.host.get("me/export/")["complaints"] == [first.json()]
    assert game.people[1].get("me/export/")["complaints"] == []


def test_a_complaint_is_about_someone_met_in_that_game(game):
    for author, changes, field in [
        (game.host, {"player": guest().id}, "player"),
        (game.host, {"player": game.host.id}, "player"),
        (game.host, {"reason": "luck"}, "reason"),
        (guest(), {}, "game"),
    ]:
        assert complain(author, game, **changes).json()["errors"][0]["field"] == field
    for other_id in (OnlineGame(2).id, "nothing"):
        assert refusal(complain(game.host, game, game=other_id)) == (404, "not_found")
    assert not Complaint.objects.exists()


def test_an_invitation_lets_its_guest_complain_even_after_a_block_unless_it_never_came():
    ann, rude = guest(), guest()
    played(ann, rude)
    received = OnlineGame([rude], invite=[ann.id])
    block(ann, rude)
    dropped = OnlineGame([rude], invite=[ann.id])
    answers = [
        ann.send("POST", "complaints/", {"player": rude.id, "game": game.id, "reason": "name"})
        for game in (received, dropped)
    ]
    assert [answer.status_code for answer in answers] == [201, 404]


def test_a_superuser_resets_a_name_and_still_sees_the_one_complained_of(game, page):
    version = game.view()["version"]
    page = page.press("Reset the name")
    name, view = game.people[1].get("me/")["name"], game.view()
    assert (name[:6], view["seats"][1]["player"]["name"], view["version"]) == ("Cabri ", name, version + 1)
    assert all(text in page.text for text in (name, "Rude", "Ann", "Offensive name"))


def test_a_barred_player_is_kept_from_public_tables_until_that_is_lifted(game, page):
    rude, page = game.people[1], page.press("Bar")
    assert len(game.view()["seats"]) == 1
    for call in [
        ("games/seek/", {"size": 3}),
        ("games/", {"size": 3, "visibility": "public"}),
        ("games/join/", {"code": game.code}),
        (game.path + "join/", None),
    ]:
        assert refusal(rude.send("POST", *call)) == (403, "barred")
    assert (rude.get("games/?open=true")["results"], rude.get("me/export/")["barred"]) == ([], True)
    OnlineGame([rude]), OnlineGame([guest(), rude])
    page.press("Lift the bar")
    assert rude.post(game.path + "join/")["you"]["seat"] == 1


def test_a_handled_complaint_leaves_the_list_and_can_be_brought_back(game, page, client):
    assert "Handled complaints" not in page.text
    for _twice in range(2):
        waiting = page.press("Mark as handled")
        assert ("Rude" in waiting.text, "Handled complaints" in waiting.text) == (False, True)
    assert complain(game.host, game).status_code == 201  # a retry doesn't reopen it
    assert "No complaint is waiting." in Page(client, "/admin/complaints/").text
    Page(client, "/admin/complaints/?handled").press("Handle again")
    assert "Rude" in Page(client, "/admin/complaints/").text


def test_an_erasure_takes_the_complaints_that_name_the_player(game, page):
    page.press("Bar")
    game.people[1].send("DELETE", "me/")
    assert refusal(complain(game.host, game)) == (404, "not_found")
    assert (Complaint.objects.count(), Bar.objects.count()) == (0, 0)
    assert "There is no such player." in page.press("Reset the name").text
    assert "This complaint no longer exists." in page.press("Mark as handled").text
