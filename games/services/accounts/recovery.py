"""Recovery codes, which stand in for the email address that no account has."""

from textwrap import wrap

from django.db import transaction
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import User
from games.models.accounts.people import username_key
from games.queries.accounts.callers import Caller, digest_of
from games.queries.common.wifi import is_over_wifi
from games.services.accounts import credentials
from games.services.accounts.locks import lock_account
from games.services.common.codes import plain_code, random_code
from games.services.common.limits import code_attempt

_LENGTH = 20  # 99 random bits, so a fast hash is enough, even in a stolen backup
_GROUP_LENGTH = 5


def make_own_code(*, caller: Caller, password: str, address: str) -> str:
    account = credentials.account_of(caller)
    credentials.check_current_password(account=account, password=password, address=address)
    return make_code(account=account)


@transaction.atomic
def make_code(*, account: User) -> str:
    """A code in place of the last, for someone who has just given the account's password."""
    if not lock_account(account, password=account.password):
        raise credentials.wrong_current_password()
    code = random_code(_LENGTH)
    account.recovery_digest = digest_of(code)
    account.save(update_fields=["recovery_digest"])
    return "-".join(wrap(code, _GROUP_LENGTH))


def recover_account(*, username: str, code: str, password: str, address: str) -> tuple[User, str]:
    """Set the password by a code, and give the next code. Call it outside a transaction: it counts tries."""
    account = _account_with(username, code, address)
    credentials.choose_password(account=account, password=password)
    return account, _spend_code(account)


def recover_and_sign_in(
    *, username: str, code: str, password: str, address: str
) -> tuple[credentials.SignedIn, str]:
    """`recover_account`, with a token for the account's player."""
    account = _account_with(username, code, address)
    credentials.choose_password(account=account, password=password)
    with transaction.atomic():
        next_code = _spend_code(account)
        # Not counted as a sign-in: it leaves one token, and whoever stole the others may have used the limit.
        return credentials.sign_in(credentials.player_of(account)), next_code


def _account_with(username: str, code: str, address: str) -> User:
    # The limit on codes, since someone who has lost a password has often used up their tries at it.
    attempt = code_attempt(address=address)
    account = User.objects.filter(
        username_key=username_key(username), recovery_digest=digest_of(plain_code(code)), is_active=True
    ).first()
    if account is None or (account.is_staff and is_over_wifi()):
        raise _wrong_code()
    attempt.forgive()
    return account


@transaction.atomic
def _spend_code(account: User) -> str:
    account.links.all().delete()  # other ways in; first, since a reset link is locked before its account
    if not lock_account(account, recovery_digest=account.recovery_digest):
        raise _wrong_code()
    credentials.save_password(account=account)
    return make_code(account=account)


def _wrong_code() -> Refusal:
    return credentials.bad_credentials(
        _(
            "The username or the recovery code is wrong, or the code has ended. "
            "If you have just used it, sign in with your new password and get a new code."
        )
    )
