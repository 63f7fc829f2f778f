import pytest

from games.errors import InvalidInput, Refusal
from games.models import Meeting
from games.services.clubs.leagues import close_league
from games.services.clubs.meetings.roll_call import call_roll, tick_by_name
from tests.support.clubs import make_league
from tests.support.meetings import make_meeting

pytestmark = pytest.mark.django_db


def test_two_organisers_ticking_at_once_keep_each_others_ticks():
    league, (lea, noe, zoe, *_) = make_league()
    meeting = make_meeting(league, [lea])
    call_roll(meeting=meeting, arrived=[noe.pk])
    call_roll(meeting=meeting, arrived=[zoe.pk], left=[lea.pk])
    assert set(meeting.present.all()) == {noe, zoe}


def test_another_clubs_member_cannot_be_ticked():
    league, _ = make_league()
    _, strangers = make_league("Ailleurs")
    assert not make_meeting(league, strangers).present.exists()


def test_a_newcomer_joins_the_club_once_however_often_the_form_is_sent():
    league, _ = make_league()
    meeting = make_meeting(league, [])
    guest, is_new = tick_by_name(meeting=meeting, name="Basile Passage", is_visitor=True)
    assert is_new
    assert guest.is_visitor
    assert tick_by_name(meeting=meeting, name="PASSAGE  basile", is_visitor=False) == (guest, False)
    assert list(meeting.present.all()) == [guest]


def test_a_name_that_fits_two_members_ticks_neither():
    league, _ = make_league(names=["Léa Exemple", "Léa Exemple"])
    meeting = make_meeting(league, [])
    with pytest.raises(InvalidInput, match="Several members are called Lea Exemple"):
        tick_by_name(meeting=meeting, name="Lea Exemple", is_visitor=False)


def test_a_closed_league_takes_no_roll_call():
    league, members = make_league()
    meeting = make_meeting(league, [])
    close_league(league=league, closed=True, actor=None)
    with pytest.raises(Refusal, match="is closed"):
        call_roll(meeting=meeting, arrived=[members[0].pk])


def test_a_meeting_deleted_meanwhile_is_said_to_be():
    league, members = make_league()
    meeting = make_meeting(league, [])
    Meeting.objects.all().delete()
    with pytest.raises(Refusal, match="has been deleted"):
        call_roll(meeting=meeting, arrived=[members[0].pk])
