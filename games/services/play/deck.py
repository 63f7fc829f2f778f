"""Correcting the deck from a real box. Games that exist keep their own copy."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import Deck
from games.rules.cards import is_deck


def correct_deck(*, heads: Sequence[int]) -> None:
    if not is_deck(heads):
        raise invalid("heads", _("Each of the 50 cards shows 1, 2, 3 or 5 heads."))
    Deck.objects.update_or_create(id=1, defaults={"heads": list(heads)})
