"""A player's name, which shows in the view of each of their games."""

from games.models import Player
from games.names import fold
from games.services.accounts.signals import player_renamed


def rename(player: Player, name: str) -> None:
    """Rename a player, who must be locked. `name` must already be cleaned."""
    if name == player.name:
        return
    player.name, player.name_key = name, fold(name)
    player.save(update_fields=["name", "name_key"])
    player_renamed.send(Player, player=player)
