"""What is held on one player."""

from uuid import UUID

from games.models import Player, User
from games.queries.common.json_values import Json


def profile_of(player_id: UUID) -> Json:
    player = Player.objects.select_related("account").get(id=player_id)
    return {
        "id": str(player.id),
        "name": player.name,
        "username": player.account and player.account.username,
        "guest": player.kind == Player.Kind.GUEST,
        "birth_date": player.birth_date and player.birth_date.isoformat(),
    }


def has_recovery_code(player_id: UUID) -> bool:
    return User.objects.filter(player=player_id).exclude(recovery_digest="").exists()
