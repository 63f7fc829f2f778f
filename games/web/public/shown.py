"""What several public pages show. Templates get people only as `Shown`, so a full name can't slip in."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import League, ScoreSheet
from games.queries.clubs.audience import Audience
from games.queries.clubs.laps import laps_of
from games.queries.clubs.standings import Standing
from games.web.public.pages import Page
from games.web.public.race import Race

_NOBODY = str(UUID(int=0))


class Shown(NamedTuple):
    name: str
    url: str  # empty for a visitor, and in a private league's room
    is_visitor: bool

    @property
    def html(self) -> SafeString:
        if self.url:
            return format_html('<a href="{}">{}</a>', self.url, self.name)
        return format_html("<i>{}</i>" if self.is_visitor else "{}", self.name)


class Row(NamedTuple):
    """A line of the standings, with a `Shown` person in place of the member."""

    who: Shown
    rank: int | None
    points: Decimal
    games: int
    wins: int
    hearts: int
    hearts_per_round: Decimal
    rating: Decimal
    stage: str
    tie_break: str


class People:
    def __init__(self, page: Page) -> None:
        self.page, self.audience = page, page.revision.once("audience", lambda: Audience(page.league))
        # Reversed once, since a page may link to hundreds of people.
        self._url = reverse("public:player", args=[page.league.pk, _NOBODY]) + page.query

    def __getitem__(self, member_id: UUID) -> Shown:
        person = self.audience.person(member_id)
        url = self._url.replace(_NOBODY, str(member_id))
        return Shown(person.name, "" if person.is_visitor or self.page.room else url, person.is_visitor)

    def rows(self, standings: Sequence[Standing]) -> list[Row]:
        return [
            Row(self[line.member.pk], line.rank, *line[2:8], line.stage, line.tie_break) for line in standings
        ]


def race_of(people: People) -> Race:
    laps = people.page.revision.once("laps", lambda: laps_of(people.page.league))
    return Race(laps, lambda member: people.audience.person(UUID(member)).name)


def filled_sheets(league: League) -> QuerySet[ScoreSheet]:
    return league.sheets.filter(status=ScoreSheet.Status.FILLED)


def latest_result(league: League) -> date | None:
    return filled_sheets(league).order_by("-date").values_list("date", flat=True).first()


def day_from(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
