"""Why an organiser did something, in their own words."""

from django.utils.translation import gettext as _

from games.errors import invalid
from games.models.clubs.leagues import MAX_REASON_LENGTH
from games.names import has_control_characters


def clean_reason(reason: str, *, is_required: bool = False) -> str:
    reason = " ".join(reason.split())
    if (is_required and not reason) or len(reason) > MAX_REASON_LENGTH or has_control_characters(reason):
        detail = _("Give a reason, in %(most)d characters at most.")
        raise invalid("reason", detail % {"most": MAX_REASON_LENGTH})
    return reason
