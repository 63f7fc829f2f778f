"""The one check of a name, for every door."""

import unicodedata

from django.utils.translation import gettext as _

from games.errors import invalid
from games.names import MAX_NAME_LENGTH, has_control_characters, is_invisible


def clean_name(name: str, *, field: str = "name", max_length: int = MAX_NAME_LENGTH) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if has_control_characters(name):
        raise invalid(field, _("A name can't hold control characters or direction overrides."))
    if is_invisible(name):
        raise invalid(field, _("A name needs at least one visible character."))
    if len(name) > max_length:
        raise invalid(field, _("A name has %(limit)d characters at most.") % {"limit": max_length})
    return name
