"""Signing one of the caller's devices out, from another."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.queries.accounts.callers import Caller
from games.services.accounts.credentials import end_tokens
from games.services.accounts.locks import lock_caller


@transaction.atomic
def end_own_token(*, caller: Caller, token_id: int) -> None:
    token = lock_caller(caller).tokens.filter(id=token_id)
    if not token.exists():
        raise Refusal("not_found", _("You have no such device. It may already be signed out."))
    end_tokens(token)
