"""The deck that new games copy."""

from games.models import Deck
from games.rules.cards import DEFAULT_HEADS, Heads


def current_heads() -> Heads:
    corrected = Deck.objects.values_list("heads", flat=True).first()
    return tuple(corrected) if corrected else DEFAULT_HEADS
