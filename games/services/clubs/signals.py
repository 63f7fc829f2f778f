"""For whatever else in a club holds a member's name."""

from django.dispatch import Signal

# Sent inside the transaction that anonymises `member`, who still has their name.
member_forgotten = Signal()
