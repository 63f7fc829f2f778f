"""Correcting the deck from a real box. Games that exist keep their own copy."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import invalid
from games.models import AuditEntry, Deck, User
from games.queries.play.deck import current_heads
from games.rules.cards import CARDS, is_deck


@transaction.atomic
def correct_deck(*, heads: Sequence[int], actor: User | None = None) -> None:
    if not is_deck(heads):
        raise invalid("heads", _("Each of the 50 cards shows 1, 2, 3 or 5 heads."))
    changed = [pair for pair in zip(CARDS, current_heads(), heads, strict=True) if pair[1] != pair[2]]
    if changed:
        before, after = ({"cards": [f"{row[0]}: {row[side]}" for row in changed]} for side in (1, 2))
        AuditEntry.objects.create(
            action=AuditEntry.Action.DECK_CORRECTED, actor=actor, before=before, after=after
        )
    Deck.objects.update_or_create(id=1, defaults={"heads": list(heads)})
