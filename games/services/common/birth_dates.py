"""The one check of a birth date, for players and members."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import invalid

_EARLIEST = date(1900, 1, 1)


def clean_birth_date(born: date | None) -> date | None:
    today_anywhere = timezone.now().date() + timedelta(days=1)
    if born is not None and not _EARLIEST <= born <= today_anywhere:
        raise invalid("birth_date", _("A birth date lies between 1900 and today."))
    return born
