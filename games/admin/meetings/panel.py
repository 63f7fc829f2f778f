"""The roll call and the draw, as they stand on the meeting's page."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.competition.draw.meeting import GAME_COUNTS
from games.models import Meeting, Member
from games.models.clubs.clubs import MAX_MEMBER_NAME_LENGTH
from games.queries.clubs.entries import players_of, withdrawn_from
from games.queries.clubs.meetings import MeetingSheets, seated_at
from games.rules.seating import TABLE_SIZES

SIZE_CHOICES = [(size, size) for size in TABLE_SIZES]
DRAW_FIELDS = ("first_game", "last_game", "size")


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> set[UUID]:
        try:
            return {UUID(word) for text in value or () for word in text.split()}
        except ValueError:
            raise forms.ValidationError(_("Reload the page, then try again.")) from None


class RollCallForm(forms.Form):
    here = IdsField(required=False)
    was_here = IdsField(required=False)
    name = forms.CharField(required=False)


class DrawForm(forms.Form):
    first_game = forms.IntegerField(label=_("Draw from"), widget=forms.Select({"data-follows": True}))
    last_game = forms.IntegerField(
        label=_("Games in all"), widget=forms.NumberInput({"min": 1, "data-follows": True})
    )
    size = forms.IntegerField(label=_("Players per table"), widget=forms.Select(choices=SIZE_CHOICES))
    stamp = forms.CharField(widget=forms.HiddenInput)


def panel_context(request: HttpRequest, meeting: Meeting, drawn: MeetingSheets) -> dict[str, Any]:
    league, present = meeting.league, set(meeting.present.all())
    players, withdrawn = set(players_of(league).values_list("pk", flat=True)), withdrawn_from(league)
    members = league.club.members.filter(Q(is_anonymous=False) | Q(pk__in=meeting.present.all()))
    roll = sorted(members, key=lambda member: (member.pk not in players, member.is_visitor))
    has_entrants = league.is_tournament and league.entries.exists()

    def is_expected(member: Member) -> bool:
        is_in_tournament = league.is_tournament and member.pk in players
        is_regular = is_in_tournament or (member.is_active and not has_entrants)
        return member in present or (is_regular and member.pk not in withdrawn)

    last_game, first_to_draw = drawn.last_game, drawn.next_game_to_draw
    to_come = [sheet for sheet in drawn.waiting if sheet.game == last_game >= first_to_draw]
    seated = {member for sheet in to_come for member in seated_at(sheet)}
    without_a_seat = (
        {member for member in present - seated if member.pk not in withdrawn} if to_come else set()
    )
    unseated = [member for member in roll if member in without_a_seat]
    gone = [
        member for member in roll if member in seated and (member not in present or member.pk in withdrawn)
    ]
    # After adding a newcomer, or a refusal, the redirect carries the draw's settings in the address.
    chosen = {name: request.GET[name] for name in DRAW_FIELDS if name in request.GET}
    panel = {
        "drawn": drawn,
        "roll": [(member, member in present, is_expected(member)) for member in roll],
        "present": present,
        "withdrawn": withdrawn,
        "name_length": MAX_MEMBER_NAME_LENGTH,
        "unseated": unseated,
        "gone": gone,
        "is_redraw": bool(to_come),
        "is_open": bool(not drawn.sheets or unseated or gone or chosen),
        "names": [str(member) for member in roll if not member.is_anonymous],
    }
    return {"panel": panel | next_game_context(meeting, drawn, chosen)}


def next_game_context(meeting: Meeting, drawn: MeetingSheets, chosen: dict[str, Any]) -> dict[str, Any]:
    """The fields that follow the room's progress: each defaults to the first game not yet begun."""
    first, next_game = drawn.next_game_to_draw, drawn.next_game
    usual = {"first_game": first, "last_game": max(meeting.planned_games, first), "size": meeting.table_size}
    form = DrawForm(initial=usual | chosen | {"stamp": drawn.stamp})
    next_one = max(first, min(drawn.last_game + 1, GAME_COUNTS[-1]))
    form.fields["first_game"].widget.choices = game_choices(drawn, range(drawn.first_open_game, next_one + 1))
    to_play = {sheet.game for sheet in drawn.waiting}
    games = dict(game_choices(drawn, sorted(to_play | {next_game})))
    if next_game > drawn.last_game:
        games[next_game] = gettext("After the last game drawn")
    return {"form": form, "next_game": next_game, "games_to_play": list(games.items()) if to_play else []}


def game_choices(drawn: MeetingSheets, games: Iterable[int]) -> list[tuple[int, str]]:
    return [(game, drawn.title_of(game)) for game in games]
