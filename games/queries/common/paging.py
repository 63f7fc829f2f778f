"""Lists are paged by key and never counted, so that a page costs the same however long the list."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q


class Place(NamedTuple):
    """A row's place in a list that runs newest first."""

    created_at: datetime
    id: UUID


def older_than(**place: object) -> Q:
    """The rows after `place` in a list sorted downwards by these fields, in this order."""
    (first, start), *rest = place.items()
    earlier = Q(**{f"{first}__lt": start})
    if not rest:
        return earlier
    # The plain bound on the first field is what lets Postgres start from an index.
    return Q(**{f"{first}__lte": start}) & (earlier | older_than(**dict(rest)))
