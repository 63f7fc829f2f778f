import pytest
from playwright.sync_api import expect

from games.models import Pad
from games.services.clubs.leagues import close_league, set_league_options
from tests.support.meetings import fill
from tests.web.table.test_screens import axe_installed  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


def typed(field="hearts"):
    return [line[field] for line in Pad.objects.get().lines]


def test_four_totals_take_four_numbers_and_one_tap(scan, sheet):
    set_league_options(league=sheet.league, actor=None, pads="trust")
    phone = scan(sheet)
    phone.tap(12, 0, 7, 20)
    expect(phone.page.get_by_role("button", name="Send the result")).to_be_in_viewport(ratio=1)
    assert phone.flaws() == []
    phone.tap("Send the result")
    phone.says("This result counts")
    assert [line.hearts for line in sheet.lines.order_by("seat")] == [12, 0, 7, 20]
    assert phone.flaws() == []


def test_bets_are_laid_on_the_board_and_goats_give_the_hearts(scan, sheet):
    phone = scan(sheet, "fr")
    phone.tap("Mises et chèvres")
    phone.touch(phone.page.get_by_role("button", name="Mise", exact=True).first)
    phone.tap("1-5", "26-30")
    phone.says("Une mise")
    phone.tap("11-15", "16-20", "21-25", "11-15", "16-20", "31-35")
    expect(phone.page.locator(".tile")).to_have_count(2)
    expect(phone.page.get_by_role("alert")).not_to_be_empty()
    assert phone.flaws() == []
    phone.tap("0", "61+")
    for box, goats in zip(phone.page.get_by_label("Chèvres").all(), (20, 26, 0, 75), strict=True):
        box.fill(str(goats))
    phone.shows_totals(4, 0, 5, 5)
    assert phone.flaws() == []
    phone.tap("Envoyer le résultat", "Oui, elle est finie")
    phone.says("Envoyé.")
    assert typed("bets")[1] == [{"low": 11, "high": 25}]
    assert typed() == [4, 0, 5, 5]


def test_a_family_keeps_score_with_no_code_and_no_server(scan):
    phone, asked = scan("/pad/"), []
    phone.page.on("request", lambda request: asked.append(request.url))
    for box, name in zip(phone.page.get_by_role("textbox").all(), ("Ana", "", "<b>Bo", "Cy"), strict=False):
        box.fill(name)
    assert phone.flaws() == []
    phone.tap("Start", "Hearts by round", "Cy")
    phone.says("Round 1: Cy starts")
    phone.hearts(5, 5, 5)
    phone.says("At most two players can score 5")
    assert phone.flaws() == []
    phone.tap("Finish the game")
    phone.says("Cy · Round 1: The hearts are missing.")
    phone.hearts(None, None, 2)
    phone.page.reload()
    phone.says("Round 2: Ana starts")
    phone.hearts(0, 3, 4)
    phone.tap("Next round")
    phone.says("Round 3: <b>Bo starts")
    phone.hearts(2, 2, 0)
    phone.tap("Bets and goats", "Cancel", "Finish the game")
    phone.shows_totals(7, 10, 6)
    phone.tap("New game", "New game")
    phone.page.get_by_label("Player 2").fill("Ana")
    phone.tap("Start")
    phone.says("Ana (2)0 ♥ in all")
    assert [url for url in asked if "/api/" in url] == []


def test_two_phones_merge_their_cells_and_ask_about_one_that_both_changed(scan, sheet):
    one, other = scan(sheet), scan(sheet)
    other.says("Enter the scores")
    other.network(False)
    one.tap(7, 8)
    one.says("Saved.")
    other.tap(9)
    other.retype(2, 4)
    other.says("No connection")
    other.network(True)
    other.says("Which is right?")
    assert other.flaws() == []
    assert typed() == [7, 8, None, None]
    other.tap("This phone: 9")
    other.says("Saved.")
    assert typed() == [9, 8, 4, None]
    one.look_again()
    one.says("7 → 9")

    one.network(False)
    one.retype(3, 2)
    one.tap("Send the result")
    one.says("not sent yet")
    other.retype(1, 10)
    other.says("Saved.")
    one.network(True)
    one.says("Saved.")
    one.says("was not sent, because another phone changed")
    assert (typed(), Pad.objects.get().is_reported) == ([9, 10, 4, 2], False)


def test_a_phone_that_kept_score_another_way_is_asked_before_it_undoes_a_report(scan, sheet):
    one, other = scan(sheet), scan(sheet)
    other.tap("Hearts by round")
    other.network(False)
    other.hearts(2, 3)
    one.tap(7, 8, 9, 0, "Send the result")
    one.says("Sent.")
    other.network(True)
    other.page.get_by_role("button", name="The other phone: Totals").tap()
    other.says("Sent.")
    other.shows_totals(7, 8, 9, 0)


def test_a_write_whose_answer_was_lost_is_not_taken_for_another_phones(scan, sheet):
    phone, lost = scan(sheet), []

    def lose_the_first_answer(route):
        if route.request.method == "PUT" and not lost:
            lost.append(route.fetch().status)
            route.abort()
        else:
            route.continue_()

    phone.page.route("**/api/**", lose_the_first_answer)
    phone.tap(7)
    phone.says("No connection")
    phone.retype(0, 9)
    phone.says("Saved.")
    assert (lost, typed()[0]) == ([200], 9)


@pytest.mark.parametrize(("status", "code"), [(503, "unavailable"), (429, "rate_limited")])
def test_a_passing_refusal_is_told_as_it_is_and_tried_again(scan, sheet, status, code):
    def refuse_writes(route):
        if route.request.method == "PUT":
            route.fulfill(status=status, json={"code": code, "detail": "The server's reason."})
        else:
            route.continue_()

    phone = scan(sheet)
    phone.page.route("**/api/**", refuse_writes)
    phone.tap(7, 8, 9, 0, "Send the result")
    phone.says("The server's reason. The result is not sent yet.")
    phone.page.unroute("**/api/**")
    phone.says("Sent. It will count")


def test_it_says_why_nothing_more_can_be_sent_and_keeps_what_was_typed(scan, sheet):
    league, phone = sheet.league, scan(sheet)
    close_league(league=league, closed=True, actor=None)
    phone.tap(7, 8, 9, 0, "Send the result")
    phone.says("The league is closed")

    phone.network(False)
    close_league(league=league, closed=False, actor=None)
    set_league_options(league=league, actor=None, pads="off")
    phone.network(True)
    phone.says("no longer works")
    phone.shows_totals(7, 8, 9, 0)

    fill(sheet)
    set_league_options(league=league, actor=None, pads="approve")
    phone.page.reload()
    phone.says("This result counts")
    phone.says("This phone had other scores")
    phone.shows_totals(0, 2, 4, 6)
