"""A stage has only the sheets drawn for it, and no podium moves in silence."""

import pytest
from django.urls import reverse

from games.models import Stage
from games.services.clubs.imports.results import plan_results
from tests.support.clubs import DAY
from tests.support.forms import Page


@pytest.fixture
def final(desk):
    """Members 0 and 1 tie in it, and 0 wins by their earlier rank."""
    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.qualify_in_order()
    desk.fill(desk.at_meeting("stages", name="Final", top=4)[-1], 12, 12, 6, 3)
    return Stage.objects.get().sheets.get()


def consolation(desk):
    names = {f"player_{seat}": str(desk.members[9 + seat]) for seat in range(3)}
    return names | {"total_0": 2, "total_1": 3, "total_2": 9}


@pytest.mark.parametrize("query", ["", "&game=2", "&game=2&table=2"])
def test_a_sheet_typed_after_the_final_is_offered_the_next_game(desk, final, client, query):
    page = Page(client, reverse("admin:sheet_entry", args=[desk.league.pk]) + f"?date={DAY}{query}")
    assert (page.value("game"), page.value("table")) == ("3", "1")
    page.press("Save", **consolation(desk))
    assert desk.ranks()[:4] == [(0, 1), (1, 2), (2, 3), (3, 4)]


def test_no_door_adds_a_table_to_a_stage(desk, final, visit):
    refusal = "Game 2 is “Final”, which has only the tables drawn for it."
    typed = visit("sheet_entry", desk.league.pk).press("Save", date=DAY, game=2, table=2, **consolation(desk))
    lines = [{"member": member, "hearts": 5} for member in desk.ids[9:]]
    sent = desk.send("PUT", f"sheets/{DAY}/2/2/", {"lines": lines})
    rows = [f"{DAY},2,2,{member},5" for member in desk.members[9:]]
    data = "\n".join(["date,game,table,player,hearts", *rows]).encode()
    planned = plan_results(league=desk.league, data=data, create=False)
    for told in (typed.text, sent.json()["detail"], str(planned.notes.errors[0])):
        assert refusal in told
    assert Stage.objects.get().sheets.count() == 1


def test_a_stages_sheet_stays_in_it_and_can_be_typed_again_once_void(desk, final, visit):
    assert "so it keeps its date and game" in visit("sheet", final.pk).press("Save", game=7).text
    desk.ok("POST", f"sheets/{DAY}/2/1/void/", {"version": final.version})
    assert desk.put(2, 1, {3: 12, 2: 9, 1: 6, 0: 3})["stage"] == "Final"


def test_a_stage_goes_by_its_name_on_the_form_the_grid_and_the_print(desk, visit):
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Semis", top=8)
    stage = Stage.objects.get()
    pages = [visit(name, stage.meeting_id) for name in ("meeting", "meeting_swap", "meeting_print")]
    for page in (*pages, visit("sheet", stage.sheets.first().pk)):
        assert ("Semis" in page.text, "Game 2" in page.text) == (True, False), page.address


def test_a_correction_says_what_it_does_to_the_podium(desk, final, visit):
    first, second, third = desk.members[:3]
    sheet = desk.league.sheets.get(game=1, table=2)
    assert "podium" not in visit("sheet", sheet.pk).press("Save", total_3=2).text
    told = visit("sheet", sheet.pk).press("Save", total_0=16).text
    assert f"It is now: 1. {second}, 2. {first}, 3. {third}. It was: 1. {first}, 2. {second}" in told
    assert "This changes a podium" in visit("sheet", sheet.pk).press("Void this sheet").text


def test_a_correction_says_what_it_does_to_the_cut(desk, final, visit):
    told = visit("sheet", desk.league.sheets.get(game=1, table=3).pk).press("Save", total_1=16).text
    cut = f"Would now qualify: {desk.members[5]}. Would no longer qualify: {desk.members[3]}."
    assert f"This changes who qualifies for “Final”. Nobody has been replaced. {cut}" in told


def test_a_tournament_has_no_podium_until_its_final_is_played(desk, client):
    desk.ok("PATCH", "", {"kind": "tournament", "published": True})
    desk.qualify_in_order()
    pages = [reverse(name, args=[desk.league.pk]) for name in ("admin:prizes", "public:prizes")]

    def shown():
        return {"medal-1" in client.get(page + view).text for page in pages for view in ("", "?view=screen")}

    assert shown() == {False}
    for table in desk.at_meeting("stages", name="Semis", top=8)[-2:]:
        desk.fill(table, 12, 9, 6, 3)
    assert shown() == {False}
    final = desk.at_meeting("stages", name="Final", per_table=2)[-1]
    assert shown() == {False}
    desk.fill(final, 12, 9, 6, 3)
    assert shown() == {True}


def test_a_tournament_with_no_final_has_its_podium_once_closed(desk, visit):
    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.qualify_in_order()
    visit("prizes", desk.league.pk).press("No final: close the league")
    assert "medal-1" in visit("prizes", desk.league.pk).text


def test_a_semi_final_is_no_final_when_the_other_is_void(desk, visit):
    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.qualify_in_order()
    for table in desk.at_meeting("stages", name="Semis", top=8)[-2:]:
        desk.fill(table, 12, 9, 6, 3)
    meeting = visit("sheet", desk.league.sheets.get(game=2, table=2).pk).press("Void this sheet")
    assert "medal-1" not in visit("prizes", desk.league.pk).text
    assert reverse("admin:prizes", args=[desk.league.pk]) not in meeting.text


def test_a_departure_that_evens_out_a_stages_tables_says_who_moves_and_who_is_not_replaced(desk, visit):
    desk.ok("PATCH", "", {"kind": "tournament"})
    desk.qualify_in_order()
    desk.at_meeting("stages", name="Semis", top=8)
    page = visit("meeting", Stage.objects.get().meeting_id)
    for leaver in (desk.members[0], desk.members[3]):
        page = page.press("Leaves", who=str(leaver), action="leaves")
    assert f"These players change tables: {desk.members[5]} → Semis, table 1." in page.text
    assert "This changes who qualifies for “Semis”. Nobody has been replaced." in page.text
