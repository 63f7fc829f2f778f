"""What the server clears by itself. Every step is safe for several processes to run at once."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction

from games.models import IdempotencyKey, JoinRequest, OpenStream, Player, RateCounter, TransferCode
from games.models.clock import database_now
from games.models.clubs.joining import REQUEST_LIFE
from games.services.clubs.imports.uploads import discard_old_uploads
from games.services.common.failures import contained
from games.services.common.idempotency import KEY_LIFE
from games.services.notices.deliveries import clear_old_notices
from games.services.play.endings import abandon_if_still_idle, idle_games

IDLE_GUEST_LIFE = timedelta(days=30)
_GUESTS_AT_ONCE = 1000


def keep_house() -> None:
    now = database_now()
    IdempotencyKey.objects.filter(created_at__lt=now - KEY_LIFE).delete()
    RateCounter.objects.filter(expires_at__lt=now).delete()
    JoinRequest.objects.filter(created_at__lt=now - REQUEST_LIFE).delete()
    TransferCode.objects.filter(expires_at__lt=now).delete()
    # Wait ten more minutes: after an outage, an open stream's lease has expired but will be renewed.
    OpenStream.objects.filter(expires_at__lt=now - timedelta(minutes=10)).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    discard_old_uploads()
    clear_old_notices()
    for game_id, version in idle_games():
        with contained(f"Expiring game {game_id}"):
            abandon_if_still_idle(game_id=game_id, version=version)
    while _remove_idle_guests():
        pass


@transaction.atomic
def _remove_idle_guests() -> int:
    idle = Player.objects.filter(
        kind=Player.Kind.GUEST, has_sat=False, created_at__lt=database_now() - IDLE_GUEST_LIFE
    )
    idle = idle.exclude(pk__in=JoinRequest.objects.filter(status=JoinRequest.Status.WAITING).values("player"))
    locked = idle.select_for_update(skip_locked=True).values_list("id", flat=True)[:_GUESTS_AT_ONCE]
    return Player.objects.filter(id__in=list(locked)).delete()[0]
