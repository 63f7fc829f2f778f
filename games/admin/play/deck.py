"""A superuser's page for correcting the deck."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.admin import concerns
from games.admin.forms import EditForm, refusals_shown_on
from games.admin.scope import AdminRequest, superuser_only
from games.admin.versions import checks_version
from games.models import AuditEntry
from games.queries.play.deck import current_heads
from games.rules.cards import CARDS, HEAD_COUNTS
from games.services.play.deck import correct_deck


@superuser_only
@checks_version(concerns.deck, is_form=True)
def deck(request: AdminRequest) -> HttpResponse:
    request.seen = AuditEntry.objects.filter(club=None).values_list("pk", flat=True).first() or 0
    form = EditForm(request, initial={})
    for card, heads in zip(CARDS, current_heads(), strict=True):
        choices = [(count, count) for count in HEAD_COUNTS]
        form.fields[f"card_{card}"] = forms.TypedChoiceField(
            label=str(card), choices=choices, coerce=int, initial=heads
        )
    if form.is_valid():
        with refusals_shown_on(form):
            correct_deck(heads=[form.cleaned_data[f"card_{card}"] for card in CARDS], actor=request.user)
            messages.success(request, _("Saved."))
            return redirect("admin:deck")
    return render(request, "play/deck.html", {"tab": "deck", "form": form})
