"""People's names as the public reads them, with one tap to swap the order, for one or for all.

Whichever page adds people, the next one shows this list: see `showing_newcomers`.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial, wraps
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.admin.scope import AdminRequest, View, page_before
from games.admin.versions import checks_version
from games.competition.name_parts import NameOrder, NameParts, in_order, is_surname_first
from games.competition.short_names import short_name
from games.models import Club, Member
from games.names import has_control_characters
from games.queries.clubs.names import public_names
from games.services.clubs.member_names import confirm_name_orders

_RECALLING_DOUBTS = ("club", "members")  # the pages that list unconfirmed names until they are confirmed


class Tap(NamedTuple):
    label: str
    value: str  # JSON: by each person's key, whether their surname comes first


class ShownName(NamedTuple):
    member: Member
    public: str
    taps: list[Tap]


class NameList(NamedTuple):
    rows: list[ShownName]
    for_all: list[Tap]
    has_doubts: bool


def name_list(club: Club, members: Mapping[str, Member], public: Mapping[UUID, str]) -> NameList:
    """The list to show. `members` are keyed by what a tap sends back."""
    rows, swapped, doubtful = [], {}, []
    for key, member in members.items():
        orders: list[bool] = []
        if not (club.full_names or member.public_name):
            swapped[key] = not is_surname_first(member.name, member.name_parts)
            orders = [swapped[key]]
            if member.name_order == NameOrder.DOUBTFUL:
                orders = [False, True]
                doubtful.append(key)
        taps = [
            _tap(short_name(in_order(member.name, surname_first=first)), {key: first}) for first in orders
        ]
        rows.append(ShownName(member, public[member.pk], taps))
    if doubtful:
        labels = {False: _("All start with the first name"), True: _("All start with the surname")}
        for_all = [_tap(label, dict.fromkeys(doubtful, first)) for first, label in labels.items()]
    else:
        for_all = [_tap(_("Swap them all"), swapped)]
    return NameList(rows, for_all if len(doubtful or swapped) > 1 else [], bool(doubtful))


def list_of_members(club: Club, members: Sequence[Member]) -> NameList | None:
    if club.full_names or not (named := [m for m in members if not (m.is_visitor or m.is_anonymous)]):
        return None
    return name_list(club, {str(member.pk): member for member in named}, public_names(club))


def orders_in(form: QueryDict) -> dict[str, bool]:
    """The name orders that the form sends. Values that our own page can't have sent are dropped."""
    with suppress(ValueError, RecursionError):
        if isinstance(sent := json.loads(form.get("surname_first", "")), dict):
            return {key: first is True for key, first in sent.items() if not has_control_characters(key)}
    return {}


def _orders_by_id(request: AdminRequest, club: Club) -> dict[UUID, bool]:
    sent = orders_in(request.POST)
    return {pk: sent[str(pk)] for pk in club.members.values_list("pk", flat=True) if str(pk) in sent}


def _changed_by_a_colleague(request: AdminRequest, club: Club) -> Q:
    names = Q(member__in=_orders_by_id(request, club), after__has_any_keys=["name", *NameParts._fields])
    return names & ~Q(actor=request.user.pk)


@require_POST
@checks_version(_changed_by_a_colleague)
def confirm_orders(request: AdminRequest, club: Club) -> HttpResponse:
    confirm_name_orders(club=club, surname_first=_orders_by_id(request, club), actor=request.user)
    ids = set(map(str, club.members.values_list("pk", flat=True)))
    if shown := [key for key in request.POST.get("newcomers", "").split() if key in ids]:
        request.session["newcomers"] = shown  # so that the list comes back, with what the tap did
    return redirect(page_before(request))


def showing_newcomers(view: View) -> View:
    """Wraps every page, so that no way of adding people can forget to show their public names."""

    @wraps(view)
    def show(request: AdminRequest, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            # lazy: only a whole page shows the list
            vars(request)["newcomers"] = partial(_newcomers, request)
            return view(request, **arguments)
        start = timezone.now()
        response = view(request, **arguments)
        club = request.scope.club
        if club and (added := Member.objects.filter(club=club.pk, created_at__gte=start).values_list("pk")):
            request.session["newcomers"] = [str(pk) for (pk,) in added]
        return response

    return show


def _newcomers(request: AdminRequest) -> NameList | None:
    club, page = request.scope.club, request.resolver_match
    added, recalls = request.session.pop("newcomers", []), page and page.url_name in _RECALLING_DOUBTS
    if not club or not (added or recalls):
        return None
    wanted = Q(pk__in=added) | (Q(name_order=NameOrder.DOUBTFUL, public_name="") if recalls else Q())
    return list_of_members(club, list(club.members.filter(wanted)))


def _tap(label: str, orders: Mapping[str, bool]) -> Tap:
    return Tap(label, json.dumps(orders, ensure_ascii=False))
