"""A superuser's page for correcting the deck."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin.forms import posted, refusals_shown_on
from games.admin.scope import AdminRequest, superuser_only
from games.queries.play.deck import current_heads
from games.rules.cards import CARDS, HEAD_COUNTS
from games.services.play.deck import correct_deck


@superuser_only
def deck(request: AdminRequest) -> HttpResponse:
    form = forms.Form(posted(request))
    for card, heads in zip(CARDS, current_heads(), strict=True):
        choices = [(count, count) for count in HEAD_COUNTS]
        form.fields[f"card_{card}"] = forms.TypedChoiceField(
            label=str(card), choices=choices, coerce=int, initial=heads
        )
    if form.is_valid():
        with refusals_shown_on(form):
            correct_deck(heads=[form.cleaned_data[f"card_{card}"] for card in CARDS])
            messages.success(request, _("Saved."))
            return redirect("admin:deck")
    return render(request, "play/deck.html", {"tab": "deck", "form": form})
