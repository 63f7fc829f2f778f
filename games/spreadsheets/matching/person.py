"""Whom a name in a file stands for."""

from dataclasses import dataclass
from uuid import UUID

from django.utils.translation import gettext as _

from games.competition.name_parts import NameOrder


@dataclass(eq=False, slots=True)
class Person:
    """A member, or with no `id` yet, one to create."""

    name: str
    number: str = ""
    is_visitor: bool = False
    id: UUID | None = None
    surname: str = ""
    order: NameOrder | None = None
    public_name: str = ""

    def __str__(self) -> str:
        if not self.number:
            return self.name
        return _("%(name)s (no. %(number)s)") % {"name": self.name, "number": self.number}
