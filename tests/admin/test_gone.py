"""A page is left open, and a colleague merges or deletes what it is about."""

from datetime import date

import pytest
from django.urls import reverse

from games.models import Member
from games.services.clubs.leagues import delete_league
from games.services.clubs.members import delete_member
from games.services.clubs.merging import merge_members
from tests.support.clubs import make_league
from tests.support.forms import Page


@pytest.fixture
def members(run_club):
    return run_club[1]


def opened(client, name, *rows):
    return Page(client, reverse(f"admin:{name}", args=[row.pk for row in rows]))


def test_what_is_typed_for_a_merged_member_goes_to_the_one_kept_once_that_is_told(client, members):
    kept, duplicate = members[:2]
    page = opened(client, "member", duplicate)
    merge_members(keep=kept, duplicate=duplicate, actor=None)
    stopped = page.press("Save", birth_date="2014-07-01")
    assert ("Members merged" in stopped.text, Member.objects.get(pk=kept.pk).birth_date) == (True, None)
    stopped.press("Save")
    kept.refresh_from_db()
    assert (kept.name, kept.birth_date) == ("Léa Exemple", date(2014, 7, 1))
    assert "merged into this one: Léa Exemple" in opened(client, "member", duplicate).text


def test_an_entry_follows_a_merge_too(client, run_club, members):
    page = opened(client, "entry", run_club[0], members[1])
    merge_members(keep=members[0], duplicate=members[1], actor=None)
    stopped = page.press("Save", team="Boucs")
    assert ("Members merged" in stopped.text, members[0].entries.count()) == (True, 0)
    stopped.press("Save")
    assert members[0].entries.get().team == "Boucs"


def test_deleting_a_duplicate_that_was_merged_meanwhile_spares_the_one_kept(client, members):
    page = opened(client, "member", members[1])
    merge_members(keep=members[0], duplicate=members[1], actor=None)
    address = reverse("admin:member_delete", args=[members[1].pk])
    form = next(form for form in page.forms if form["action"] == address)
    assert [client.post(address, values).status_code for values in (form["values"], {})] == [302, 404]
    assert Member.objects.filter(pk=members[0].pk).exists()


def test_another_club_s_merge_leads_nowhere(client, run_club):
    _league, (kept, duplicate) = make_league("Les Boucs", names=["Ana Secrète", "Anna Secrète"])
    merge_members(keep=kept, duplicate=duplicate, actor=None)
    page = opened(client, "member", duplicate)
    assert (page.response.status_code, "Secrète" in page.text) == (404, False)


def test_a_deleted_record_is_named_for_what_it_was(client, run_club, members):
    pages = opened(client, "member", members[0]), opened(client, "league_settings", run_club[0])
    delete_member(member=members[0])
    delete_league(league=run_club[0])
    for page, told in zip(pages, ("This member has been", "This league has been"), strict=True):
        answer = page.press("Save").text
        assert ("Not saved" in answer, told in answer) == (True, True)
