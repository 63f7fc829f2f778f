"""The admin's lists, a page at a time."""

from typing import Generic, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest

from games.queries.common.paging import older_than

PAGE_SIZE = 50
Row = TypeVar("Row", bound=Model)


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    after: object  # for the link to the next page; None on the last


def newest_first(request: HttpRequest, rows: QuerySet[Row], by: str = "pk") -> Page[Row]:
    if after := request.GET.get("after"):
        try:
            (last,) = rows.filter(pk=after).values_list(by, flat=True)
        except (ValueError, ValidationError):
            raise Http404 from None
        rows = rows.filter(older_than(**{by: last, "pk": after}))
    found = list(rows.order_by(f"-{by}", "-pk")[: PAGE_SIZE + 1])
    return Page(found[:PAGE_SIZE], found[PAGE_SIZE - 1].pk if len(found) > PAGE_SIZE else None)
