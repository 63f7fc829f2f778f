"""A superuser's pages: online players, accounts, and the deck."""

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin.addresses import link_address
from games.admin.forms import posted, refusals_shown_on
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest, superuser_only
from games.models import Player, User
from games.models.people import username_key
from games.names import fold
from games.queries.deck import current_heads
from games.rules.cards import CARDS, HEAD_COUNTS
from games.services.clubs.links import make_reset_link
from games.services.deck import correct_deck


class SearchForm(forms.Form):
    q = forms.CharField()


@superuser_only
def players(request: AdminRequest) -> HttpResponse:
    """Guests too, who have no account."""
    found = Player.objects.filter(kind__in=[Player.Kind.GUEST, Player.Kind.ACCOUNT]).select_related("account")
    search = SearchForm(request.GET)
    if search.is_valid():
        text = search.cleaned_data["q"]
        found = found.filter(
            Q(account__username_key__contains=username_key(text)) | Q(name_key__contains=fold(text) or text)
        )
    page = newest_first(request, found, "created_at")
    return render(request, "clubs/players.html", {"tab": "members", "page": page})


@superuser_only
def accounts(request: AdminRequest) -> HttpResponse:
    found, search = User.objects.select_related("player"), SearchForm(request.GET)
    if search.is_valid():
        text = search.cleaned_data["q"]
        found = found.filter(
            Q(username_key__contains=username_key(text)) | Q(player__name_key__contains=fold(text) or text)
        )
    return render(request, "clubs/accounts.html", {"tab": "accounts", "page": newest_first(request, found)})


@superuser_only
@require_POST
def reset_link(request: AdminRequest, account_id: int) -> HttpResponse:
    account = get_object_or_404(User, pk=account_id)
    advice = _("With this link, %(name)s chooses a new password. It works once, for seven days.")
    context = {
        "tab": "accounts",
        "title": _("Reset link"),
        "secret": link_address(make_reset_link(account=account, actor=request.user), request),
        "advice": advice % {"name": account},
        "back": reverse("admin:accounts"),
    }
    return render(request, "clubs/secret.html", context)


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
    return render(request, "clubs/deck.html", {"tab": "deck", "form": form})
