"""How play and clubs learn that a player has changed. `games.apps` lists who listens.

Each is sent inside the transaction, with `player` locked.
"""

from django.dispatch import Signal

player_renamed = Signal()
player_erased = Signal()
