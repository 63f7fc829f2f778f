"""Serializer fields that take exactly their JSON type: DRF's own would read "12" or true as a number."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cache
from typing import Any

from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.errors import FieldError, InvalidInput

LARGEST_INTEGER = 2**31 - 1
MOST_ERRORS = 50


class Integer(serializers.IntegerField):
    def __init__(self, min_value: int = 0, max_value: int = LARGEST_INTEGER, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **options)

    def to_internal_value(self, data: object) -> int:
        if type(data) is not int:
            raise ValidationError(_("A whole number is needed."))
        return data


class Text(serializers.CharField):
    def __init__(self, max_length: int = 1000, **options: Any) -> None:
        super().__init__(max_length=max_length, trim_whitespace=False, **options)

    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str):
            raise ValidationError(_("Text is needed."))
        return data


class Flag(serializers.BooleanField):
    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            raise ValidationError(_("true or false is needed."))
        return data


class OneOf(serializers.ChoiceField):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__([str(choice) for choice in choices], **options)

    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str) or data not in self.choices:
            raise ValidationError(
                _("One of these is needed: %(choices)s.") % {"choices": ", ".join(self.choices)}
            )
        return data


class SeveralOf(serializers.ListField):
    """A query parameter that may be repeated, or hold several values between commas."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(child=OneOf(choices), **options)

    def to_internal_value(self, data: list[str]) -> list[str]:
        return super().to_internal_value([value for text in data for value in text.split(",")])


class Several(serializers.ListField):
    def __init__(self, child: serializers.Field[Any, Any, Any, Any], max_length: int, **options: Any) -> None:
        super().__init__(child=child, max_length=max_length, **options)

    def to_internal_value(self, data: Any) -> list[Any]:
        """Check the length first: DRF would check it last, after naming the faults of thousands of items."""
        if isinstance(data, list):
            self.run_validators(data)
        return super().to_internal_value(data)


class Day(serializers.DateField):
    def to_internal_value(self, value: object) -> date:
        try:
            if isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value):
                return date.fromisoformat(value)
        except ValueError:
            pass
        raise ValidationError(_("A date is needed, as in 2015-03-24."))


class Input(serializers.Serializer[Any]):
    """A request's body or query. An unknown field is an error, so that a typo never passes unseen."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        """Read this input as a field of another input."""
        if not isinstance(data, dict):
            raise ValidationError(_("An object is needed."))
        try:
            return self.read(data)
        except InvalidInput as refusal:
            raise ValidationError([f"{field}: {detail}" for field, detail in refusal.errors]) from None

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        values, errors = {}, []
        fields = _fields_of(cls, get_language())
        for name, field in fields.items():
            try:
                values[name] = field.run_validation(data.get(name, serializers.empty))
            except serializers.SkipField:
                continue
            except ValidationError as error:
                errors += field_errors(name, error.detail)
        errors += [FieldError(_printable(name), _("No such field.")) for name in data if name not in fields]
        if errors:
            raise InvalidInput(errors[:MOST_ERRORS])
        return values

    @classmethod
    def read_query(cls, query: QueryDict) -> dict[str, Any]:
        fields = _fields_of(cls, get_language())
        several = {name: query.getlist(name) for name in query if isinstance(fields.get(name), SeveralOf)}
        return cls.read(query.dict() | several)


@cache
def _fields_of(serializer: type[Input], _language: str) -> dict[str, Any]:
    # Cache the fields, which DRF would copy for each request. The cache is by language, for their messages.
    return dict(serializer().fields)


def field_errors(name: str, detail: Any) -> list[FieldError]:
    """Flatten DRF's `detail`: a message, or lists and dictionaries of messages."""
    if isinstance(detail, str):
        return [FieldError(name, _printable(detail))]
    parts = detail.values() if isinstance(detail, dict) else detail
    return [error for part in parts for error in field_errors(name, part)]


def _printable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
