"""What a rename or an erasure does to a player's unfinished games."""

from games.models import Game, Player
from games.models.play.snapshot import GameSnapshot
from games.queries.play.snapshots import load_snapshots
from games.services.play.changes import Change
from games.services.play.endings import stand_up
from games.services.play.saving import change_game
from games.services.play.seats import close_invitation


def show_new_name(*, player: Player, **_signal: object) -> None:
    for game in unfinished_games(player, or_invited=True):
        change_game(game, lambda change: None if change.game.has_ended else change.emit("game_updated"))


def leave_every_game(*, player: Player, **_signal: object) -> None:
    def leave(change: Change) -> None:
        if (seat := change.game.seat_of(player.id)) is not None:
            stand_up(change, seat)
        close_invitation(change, player.id)
        change.update(guests=change.game.guests_but(player.id))

    for game in unfinished_games(player, or_invited=True):
        change_game(game, leave)


def unfinished_games(player: Player, *, or_invited: bool = False) -> list[GameSnapshot]:
    ids = list(player.seats.filter(game__status__in=Game.UNFINISHED).values_list("game", flat=True))
    if or_invited:
        ids += player.invitations.filter(game__status=Game.Status.WAITING).values_list("game", flat=True)
    # Oldest first, the order in which every service locks several games.
    games = Game.objects.filter(id__in=ids).order_by("created_at")
    return load_snapshots(list(games.values_list("id", flat=True)))
