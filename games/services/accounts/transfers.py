"""Transfer codes, which sign a player in on another device with no password."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Player, TransferCode
from games.models.clock import database_now
from games.queries.accounts.callers import Caller, digest_of
from games.services.accounts.credentials import SignedIn, sign_in_again
from games.services.accounts.locks import lock_caller
from games.services.common.codes import plain_code, random_code
from games.services.common.limits import code_attempt

CODE_LIFE = timedelta(minutes=10)
CODES_KEPT = 10  # for each player: asking for more ends the oldest
_LENGTH = 10  # longer than a table's code, since it opens a whole account


class Transfer(NamedTuple):
    code: str
    expires_at: datetime


@transaction.atomic
def offer_transfer(*, caller: Caller) -> Transfer:
    lock_caller(caller)
    transfer = Transfer(random_code(_LENGTH), database_now() + CODE_LIFE)
    TransferCode.objects.create(
        digest=digest_of(transfer.code), token_id=caller.token_id, expires_at=transfer.expires_at
    )
    own = TransferCode.objects.filter(token__player=caller.player_id).order_by("-id")
    TransferCode.objects.filter(id__in=own.values("id")[CODES_KEPT:]).delete()
    return transfer


def redeem_transfer(*, code: str, address: str) -> SignedIn:
    """Sign in with a transfer code. Call it outside a transaction, since it counts wrong codes."""
    attempt = code_attempt(address=address)
    offered = TransferCode.objects.filter(digest=digest_of(plain_code(code)), expires_at__gt=database_now())
    with transaction.atomic():
        owners = Player.objects.filter(id__in=offered.values("token__player")).exclude(
            account__is_active=False
        )
        player = owners.select_for_update(no_key=True, of=["self"]).first()
        # Look the code up again under the lock: it may have been used, or its token revoked, meanwhile.
        if player is None or not offered.delete()[0]:
            raise Refusal("bad_credentials", _("This code is wrong, used or too old. Ask for a new one."))
        signed_in = sign_in_again(player)
    attempt.forgive()
    return signed_in
