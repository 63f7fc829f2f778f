"""A superuser's pages: online players, and accounts."""

from django import forms
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.addresses import link_address, password_link_address
from games.admin.paging import newest_first
from games.admin.scope import AdminRequest, superuser_only
from games.models import Player, User
from games.names import fold
from games.services.clubs.links import make_reset_link


class SearchForm(forms.Form):
    q = forms.CharField()


@superuser_only
def players(request: AdminRequest) -> HttpResponse:
    """The list of online players, including guests, who have no account."""
    found = Player.objects.filter(kind__in=[Player.Kind.GUEST, Player.Kind.ACCOUNT]).select_related("account")
    found = found.filter(_named(request, "account__search_key", "name_key"))
    page = newest_first(request, found, "created_at")
    return render(request, "accounts/players.html", {"tab": "members", "page": page})


@superuser_only
def accounts(request: AdminRequest) -> HttpResponse:
    found = User.objects.select_related("player").filter(_named(request, "search_key", "player__name_key"))
    return render(
        request, "accounts/accounts.html", {"tab": "accounts", "page": newest_first(request, found)}
    )


@superuser_only
@require_POST
def reset_link(request: AdminRequest, account_id: int) -> HttpResponse:
    account = get_object_or_404(User, pk=account_id)
    address_of = password_link_address if account.is_staff else link_address
    advice = _("With this link, %(name)s chooses a new password. It works once, for seven days.")
    context = {
        "tab": "accounts",
        "title": _("Reset link"),
        "secret": address_of(make_reset_link(account=account, actor=request.user), request),
        "advice": advice % {"name": account},
        "back": reverse("admin:accounts"),
    }
    return render(request, "common/secret.html", context)


def _named(request: AdminRequest, username: str, name: str) -> Q:
    """Matches rows where either field holds the search text, whatever its case and accents."""
    search = SearchForm(request.GET)
    if not search.is_valid():
        return Q()
    text = fold(search.cleaned_data["q"]) or search.cleaned_data["q"]
    return Q(**{f"{username}__contains": text}) | Q(**{f"{name}__contains": text})
