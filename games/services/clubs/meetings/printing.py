"""Remembering which of a meeting's papers went to the printer."""

from collections.abc import Mapping

from django.db import transaction

from games.models import Meeting
from games.queries.clubs.meetings import sheets_of
from games.queries.clubs.papers import paper_marks
from games.services.clubs.locks import lock_club


@transaction.atomic
def note_printed(*, meeting: Meeting, marks: Mapping[str, str]) -> None:
    """`marks` are those of the page that was printed, which may itself be out of date.

    Tables that are gone from a printed game are forgotten, since the organiser has been told of them.
    """
    lock_club(meeting.league.club_id, is_seen=False)
    row = Meeting.objects.filter(pk=meeting.pk)
    now, games = paper_marks(sheets_of(meeting), meeting.league), {key.split("/")[0] for key in marks}
    before = row.values_list("printed", flat=True).first() or {}
    kept = {key: mark for key, mark in before.items() if key in now or key.split("/")[0] not in games}
    row.update(printed=kept | dict(marks))
