"""Dates and points as people write them. These filters are built into every template."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django import template
from django.template import defaultfilters
from django.utils.translation import get_language

register = template.Library()

_FIRST_OF_A_MONTH = re.compile(r"(?<!\S)1(?=\s[^\W\d])")


@register.filter("date", expects_localtime=True)
def spell_date(day: date, style: str | None = None) -> str:
    """Django's `date` filter, but with the French "1er février"."""
    # Datetimes aren't cached, since equal ones in two zones read differently.
    return (_spelled_before if type(day) is date else _spelled)(day, style, get_language())


def _spelled(day: date, style: str | None, language: str) -> str:
    text = defaultfilters.date(day, style)
    return _FIRST_OF_A_MONTH.sub("1er", text, count=1) if language == "fr" else text


_spelled_before = lru_cache(2000)(_spelled)  # a season's page spells the same days hundreds of times


def decimals_for(column: Iterable[Decimal]) -> int:
    """The decimals to show: two for the whole column if any value has some, so that figures line up."""
    return 2 if any(points % 1 for points in column) else 0


@register.filter
def decimals_of_points(rows: Iterable[Any]) -> int:
    """`decimals_for` the points of standings, teams, or any rows with `points`."""
    return decimals_for(row.points for row in rows)
