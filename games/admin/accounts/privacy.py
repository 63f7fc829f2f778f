"""The form in which a superuser names the operator, for the privacy page."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.admin.forms import EditForm
from games.admin.scope import AdminRequest, superuser_only
from games.queries.accounts.operator import shown_operator
from games.services.accounts.operator import describe_operator


class OperatorForm(EditForm):
    name = forms.CharField(
        label=_("Who runs this server"), help_text=_("A club, or a person."), max_length=200, required=False
    )
    contact = forms.CharField(
        label=_("How to reach them"),
        help_text=_("An email address, a phone number or a postal address. Anyone can read it."),
        max_length=200,
        required=False,
    )
    notes = forms.CharField(
        label=_("Anything to add"),
        help_text=_("Such as your host, or how long you keep your own copies."),
        max_length=5000,
        required=False,
        widget=forms.Textarea({"rows": 4}),
    )


@superuser_only
def operator(request: AdminRequest) -> HttpResponse:
    shown = shown_operator()
    form = OperatorForm(request, initial={name: getattr(shown, name) for name in OperatorForm.base_fields})
    fixed = {"name": settings.KILLBIQUE_OPERATOR_NAME, "contact": settings.KILLBIQUE_OPERATOR_CONTACT}
    for name in filter(fixed.get, fixed):
        form.fields[name].disabled = True
        form.fields[name].help_text = _("A setting of the server gives this.")
    if form.is_valid():
        describe_operator(**{name: text for name, text in form.cleaned_data.items() if not fixed.get(name)})
        messages.success(request, _("Saved."))
        return redirect("admin:operator")
    return render(request, "accounts/operator.html", {"form": form, "title": _("Privacy")})
