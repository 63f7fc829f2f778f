"""What the admin's forms share. A form only parses: the services decide."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _

from games.admin.merging import Cells, Loss, Versions, merge
from games.admin.scope import AdminRequest
from games.errors import FieldError, InvalidInput, Refusal, invalid
from games.models import League
from games.queries.clubs.sheets import is_unlikely_date
from games.services.clubs.meetings.dates import YEARS
from games.wording import spell_date


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")


class Question(NamedTuple):
    answer: str
    label: str
    is_answered: bool


class AskingForm(forms.Form):
    """A form that asks for confirmation of what is probably a slip, but may be meant."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.questions: list[Question] = []

    def ask(self, answer: str, *, doubt: str, label: str) -> None:
        """The form is invalid until a box is ticked.

        `answer` names what is confirmed, so a change asks again.
        """
        self.questions.append(question := Question(answer, label, f"sure {answer}" in self.data))
        if not question.is_answered:
            self.add_error(None, doubt)

    def ask_about_date(self, league: League) -> None:
        day = self.cleaned_data.get("date")
        if day and day.year in YEARS and is_unlikely_date(league, day):
            told = {"date": spell_date(day)}
            doubt = _("Check the year: %(date)s is far from today, and from this league's other dates.")
            self.ask(day.isoformat(), doubt=doubt % told, label=_("Yes, it is %(date)s") % told)


class EditForm(AskingForm):
    """Saves only what its user changed. Other fields keep their stored value, which may be a colleague's.

    Where both changed one field, the form is invalid once, and `losses` says what saving again will undo.
    """

    def __init__(self, request: AdminRequest, *, initial: dict[str, Any]) -> None:
        super().__init__(posted(request), initial=initial)
        self._request = request
        self.losses: list[Loss] = []

    def lined_up(self, versions: Versions) -> Versions:
        """Override to align the versions, where a field may have moved or be spelt in two ways."""
        return versions

    def group_of(self, name: str) -> str | None:
        """The field's group: fields of one group are merged as one. None keeps what was sent."""
        return name

    def label_of(self, name: str, versions: Versions) -> object:
        return self[name].label

    def losses_in(self, names: Sequence[str], versions: Versions) -> list[Loss]:
        return [
            Loss(
                self.label_of(name, versions),
                self._in_words(name, versions.stored),
                self._in_words(name, versions.typed),
            )
            for name in names
        ]

    def shown(self) -> str:
        """The stored values, sent back with the form to tell what its user changed."""
        return json.dumps(self._stored())

    def full_clean(self) -> None:
        if self.is_bound and (shown := self._sent_back()) is not None:
            sent = self._request.POST.dict()
            typed = {name: str(text).strip() for name, text in sent.items()}
            versions = self.lined_up(Versions(shown, typed, self._stored()))
            merged, undone = merge(versions, self.fields, self.group_of)
            self.data, self.losses = sent | merged, self.losses_in(undone, versions)
        super().full_clean()

    def is_valid(self) -> bool:
        return super().is_valid() and not (self._request.conflict or self.losses)

    def _sent_back(self) -> Cells | None:
        with suppress(ValueError, RecursionError):
            if isinstance(shown := json.loads(self.data.get("shown", "")), dict):
                return {name: text for name, text in shown.items() if isinstance(text, str)}
        return None

    def _stored(self) -> Cells:
        return {name: text for name in self.fields if (text := self._stored_text(name))}

    def _in_words(self, name: str, cells: Cells) -> object:
        field, text = self.fields[name], cells.get(name, "")
        if isinstance(field, forms.BooleanField):
            return _("yes") if text else _("no")
        with suppress(ValueError):
            if isinstance(field, DayField):
                return spell_date(date.fromisoformat(text))
        labels = {str(value): label for value, label in getattr(field, "choices", ())}
        return labels.get(text) or text or "—"

    def _stored_text(self, name: str) -> str:
        value = self[name].initial
        if isinstance(self.fields[name], forms.BooleanField):
            return "on" if value else ""
        return "" if value is None else str(value)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def offer(form: forms.BaseForm, name: str, rows: QuerySet[Any]) -> None:
    """Set a field's choices to `rows`. Fields are declared empty, so none offers another club's rows."""
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
    field.error_messages["invalid_choice"] = _("Your choice has since been merged or deleted. Choose again.")


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    """A refusal ends the block and lands beside its field, so the page comes back with all that was typed."""
    try:
        yield
    except Refusal as refusal:
        errors = refusal.errors if isinstance(refusal, InvalidInput) else [FieldError("", refusal.detail)]
        for error in errors:
            field = error.field if error.field in form.fields else None
            form.add_error(field, forms.ValidationError(error.detail, refusal.code))


def valid_or_refused(form: forms.Form) -> dict[str, Any]:
    """The cleaned data, or a refusal: for a form that has no page of its own to come back to."""
    for name, errors in form.errors.items():
        raise invalid("", f"{form[name].label}: {errors[0]}" if form.fields[name].label else str(errors[0]))
    return form.cleaned_data
