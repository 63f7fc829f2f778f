"""What the admin's forms share. A form only parses: the services decide."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict

from games.errors import FieldError, InvalidInput, Refusal


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def offer(form: forms.BaseForm, name: str, rows: QuerySet[Any]) -> None:
    """Fill a choice that is declared empty, so that it never holds another club's rows."""
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """A refusal ends the block and lands beside its field, so the page comes back with all that was typed."""
    try:
        yield
    except Refusal as refusal:
        errors = refusal.errors if isinstance(refusal, InvalidInput) else [FieldError("", refusal.detail)]
        for error in errors:
            form.add_error(error.field if error.field in form.fields else None, error.detail)
