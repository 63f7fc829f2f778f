"""A player's name, which shows in the view of each of their games."""

from games.models import Game, Player
from games.names import fold
from games.queries.tables import Table, load_tables
from games.services.saving import change_table


def rename(player: Player, name: str) -> None:
    """Takes a locked player and a clean name."""
    if name == player.name:
        return
    player.name, player.name_key = name, fold(name)
    player.save(update_fields=["name", "name_key"])
    for table in unfinished_tables(player):
        change_table(table, lambda change: None if change.table.has_ended else change.emit("game_updated"))


def unfinished_tables(player: Player) -> list[Table]:
    # Oldest first, the order in which every service locks several games.
    games = Game.objects.filter(seats__player=player, status__in=Game.UNFINISHED).order_by("created_at")
    return load_tables(list(games.values_list("id", flat=True)))
