"""A league's settings, in an organiser's words."""

import re
from decimal import Decimal
from itertools import permutations
from typing import Any

from django import forms
from django.utils.formats import localize
from django.utils.translation import gettext_lazy as _

from games.admin.clubs.age_categories import AgeCategoriesForm
from games.admin.forms import offer
from games.admin.scope import AdminRequest
from games.competition.scoring import Counting, Scoring, TieBreak
from games.models import Club, League
from games.rules.seating import TABLE_SIZES
from games.services.clubs.leagues import AgeCategory

SCORINGS = {
    Scoring.PLACES: _("Places: 0 to 100 points a game, by the share of opponents beaten"),
    Scoring.HEARTS: _("Hearts: the game's hearts, divided by its rounds"),
    Scoring.CUSTOM: _("My own points for each place"),
}
COUNTINGS = {
    Counting.SUM: _("The sum of all games"),
    Counting.BEST: _("The sum of each player's best games"),
    Counting.MEAN: _("The mean, with a minimum number of games"),
}
TIE_BREAKS = {TieBreak.WINS: _("Wins"), TieBreak.HEARTS_PER_ROUND: _("Hearts per round")}
KINDS = {League.Kind.SEASON: _("A season"), League.Kind.TOURNAMENT: _("A tournament")}
REPORTS = {
    League.Reports.APPROVE: _("Tables report their results, and an organiser approves them"),
    League.Reports.TRUST: _("What a table reports counts at once"),
    League.Reports.OFF: _("Only organisers enter results"),
}
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}([.,][0-9]{1,9})?")


def read_points(text: str) -> Decimal:
    text = text.replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(text):
        raise forms.ValidationError(_("“%(text)s” is not a number.") % {"text": text})
    return Decimal(text.replace(",", "."))


def _tie_break_orders() -> list[tuple[str, str]]:
    orders = (order for size in range(len(TieBreak), 0, -1) for order in permutations(TieBreak, size))
    named = [(" ".join(order), " → ".join(str(TIE_BREAKS[step]) for step in order)) for order in orders]
    return [*named, ("", str(_("None: tied players share a rank")))]


class NamedForm(forms.Form):
    name = forms.CharField(label=_("Name of the league"), help_text=_("For example: Season 2026-2027"))


class NewLeagueForm(NamedForm):
    kind = forms.ChoiceField(
        label=_("It is"),
        choices=list(KINDS.items()),
        initial=League.Kind.SEASON,
        widget=forms.RadioSelect,
        required=False,
        help_text=_("A tournament has a sign-up list, and ends with finals and prizes."),
    )
    like = forms.ModelChoiceField(
        League.objects.none(),
        label=_("Copy the settings of"),
        required=False,
        empty_label=_("No other league"),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        offer(self, "like", club.leagues.all())
        if not club.leagues.exists():
            del self.fields["like"]

    def clean_kind(self) -> str:
        return str(self.cleaned_data["kind"] or League.Kind.SEASON)


class LeagueForm(NamedForm, AgeCategoriesForm):
    scoring = forms.TypedChoiceField(
        label=_("Points for one game"),
        choices=list(SCORINGS.items()),
        coerce=Scoring,
        widget=forms.RadioSelect,
    )
    counting = forms.TypedChoiceField(
        label=_("Points for the season"),
        choices=list(COUNTINGS.items()),
        coerce=Counting,
        widget=forms.RadioSelect,
    )
    best_games = forms.IntegerField(label=_("Number of best games that count"))
    min_games = forms.IntegerField(label=_("Games needed to be ranked"))
    tie_breaks = forms.ChoiceField(label=_("Tie-breaks, in order"), choices=_tie_break_orders, required=False)
    kind = forms.ChoiceField(
        label=_("It is"), choices=list(KINDS.items()), widget=forms.RadioSelect, required=False
    )
    pads = forms.ChoiceField(
        label=_("Score pads"), choices=list(REPORTS.items()), widget=forms.RadioSelect, required=False
    )
    online_games = forms.ChoiceField(
        label=_("Online games"),
        choices=list(REPORTS.items()),
        widget=forms.RadioSelect,
        required=False,
        help_text=_("Those that members open for this league, among themselves."),
    )
    team_size = forms.IntegerField(label=_("Players who count for a team"), required=False)
    public_entries = forms.BooleanField(
        label=_("Show categories and teams in public"),
        help_text=_("They can give away an age or a family name."),
        required=False,
    )

    def __init__(self, request: AdminRequest, league: League) -> None:
        initial = {name: getattr(league, name) for name in self.base_fields}
        super().__init__(request, initial=initial | {"tie_breaks": " ".join(league.tie_breaks)})
        for size in TABLE_SIZES:
            scale = league.points_by_place.get(str(size), range(size, 0, -1))
            self.fields[f"points_{size}"] = forms.CharField(
                label=_("Table of %(size)d") % {"size": size},
                initial="  ".join(localize(Decimal(points)) for points in scale),
                required=False,
            )
        self.add_ages(league)

    def scales(self) -> list[forms.BoundField]:
        return [self[f"points_{size}"] for size in TABLE_SIZES]

    def clean(self) -> dict[str, Any]:
        """Return the arguments of `amend_league`."""
        values, points_by_place = self.cleaned_data, {}
        values["tie_breaks"] = [TieBreak(step) for step in values.get("tie_breaks", "").split()]
        for size in TABLE_SIZES:
            words = re.split(r",?\s+|[;/]", values.pop(f"points_{size}", ""))
            if values.get("scoring") is Scoring.CUSTOM:
                try:
                    points_by_place[size] = [read_points(word) for word in words if word]
                except forms.ValidationError as error:
                    self.add_error(f"points_{size}", error)
        ages = [AgeCategory._make(values.pop(field.name, None) for field in row) for row in self.ages()]
        given = {name: value for name, value in values.items() if value not in (None, "")}
        scales = {"points_by_place": points_by_place} if points_by_place else {}
        return given | scales | {"age_categories": [category for category in ages if any(category)]}
