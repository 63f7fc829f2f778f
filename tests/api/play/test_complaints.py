import pytest

from games.models import Bar, Complaint, User
from tests.support.api import Table, guest, refusal
from tests.support.company import block, played
from tests.support.forms import Page


@pytest.fixture
def table():
    return Table([guest("Ann"), guest("Rude")], visibility="public")


def complain(author, table, **changes):
    body = {"player": table.people[1].id, "game": table.id, "reason": "name"}
    return author.send("POST", "complaints/", body | changes)


@pytest.fixture
def page(client, table):
    complain(table.host, table)
    client.force_login(User.objects.create_superuser("root"))
    return Page(client, "/admin/complaints/")


def test_a_complaint_counts_once_and_holds_after_the_other_has_left(table):
    table.people[1].post(table.path + "leave/")
    first, again = (complain(table.host, table) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    assert table.host.get("me/export/")["complaints"] == [first.json()]
    assert table.people[1].get("me/export/")["complaints"] == []


def test_a_complaint_is_about_someone_met_in_that_game(table):
    for author, changes, field in [
        (table.host, {"player": guest().id}, "player"),
        (table.host, {"player": table.host.id}, "player"),
        (table.host, {"reason": "luck"}, "reason"),
        (guest(), {}, "game"),
    ]:
        assert complain(author, table, **changes).json()["errors"][0]["field"] == field
    for game in (Table(2).id, "nothing"):
        assert refusal(complain(table.host, table, game=game)) == (404, "not_found")
    assert not Complaint.objects.exists()


def test_an_invitation_lets_its_guest_complain_even_after_a_block_unless_it_never_came():
    ann, rude = guest(), guest()
    played(ann, rude)
    received = Table([rude], invite=[ann.id])
    block(ann, rude)
    dropped = Table([rude], invite=[ann.id])
    answers = [
        ann.send("POST", "complaints/", {"player": rude.id, "game": table.id, "reason": "name"})
        for table in (received, dropped)
    ]
    assert [answer.status_code for answer in answers] == [201, 404]


def test_a_superuser_resets_a_name_and_still_sees_the_one_complained_of(table, page):
    version = table.view()["version"]
    page = page.press("Reset the name")
    name, view = table.people[1].get("me/")["name"], table.view()
    assert (name[:6], view["seats"][1]["player"]["name"], view["version"]) == ("Cabri ", name, version + 1)
    assert all(text in page.text for text in (name, "Rude", "Ann", "Offensive name"))


def test_a_barred_player_is_kept_from_public_tables_until_that_is_lifted(table, page):
    rude, page = table.people[1], page.press("Bar")
    assert len(table.view()["seats"]) == 1
    for call in [
        ("games/seek/", {"size": 3}),
        ("games/", {"size": 3, "visibility": "public"}),
        ("games/join/", {"code": table.code}),
        (table.path + "join/", None),
    ]:
        assert refusal(rude.send("POST", *call)) == (403, "barred")
    assert (rude.get("games/?open=true")["results"], rude.get("me/export/")["barred"]) == ([], True)
    Table([rude]), Table([guest(), rude])
    page.press("Lift the bar")
    assert rude.post(table.path + "join/")["you"]["seat"] == 1


def test_a_handled_complaint_leaves_the_list_and_can_be_brought_back(table, page, client):
    assert "Handled complaints" not in page.text
    for _twice in range(2):
        waiting = page.press("Mark as handled")
        assert ("Rude" in waiting.text, "Handled complaints" in waiting.text) == (False, True)
    assert complain(table.host, table).status_code == 201  # a retry doesn't reopen it
    assert "No complaint is waiting." in Page(client, "/admin/complaints/").text
    Page(client, "/admin/complaints/?handled").press("Handle again")
    assert "Rude" in Page(client, "/admin/complaints/").text


def test_an_erasure_takes_the_complaints_that_name_the_player(table, page):
    page.press("Bar")
    table.people[1].send("DELETE", "me/")
    assert refusal(complain(table.host, table)) == (404, "not_found")
    assert (Complaint.objects.count(), Bar.objects.count()) == (0, 0)
    assert "There is no such player." in page.press("Reset the name").text
    assert "This complaint no longer exists." in page.press("Mark as handled").text
