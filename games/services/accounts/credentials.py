"""Guests, accounts, passwords and tokens."""

import secrets
from typing import NamedTuple

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.errors import FieldError, InvalidInput, Refusal
from games.models import Player, Token, User
from games.models.accounts.people import username_key
from games.names import MAX_NAME_LENGTH, fold, is_invisible
from games.queries.accounts.callers import Caller, digest_of
from games.queries.common.wifi import is_over_wifi
from games.services.accounts.locks import lock_account, lock_player
from games.services.accounts.renaming import rename
from games.services.common.limits import count_sign_in, counting_new_player, password_attempt
from games.services.common.names import clean_name
from games.services.common.notify import TOKENS_ENDED, announce


class SignedIn(NamedTuple):
    token: str
    player: Player


def create_guest(*, name: str, address: str) -> SignedIn:
    name = clean_name(name)
    with counting_new_player(address=address), transaction.atomic():
        return sign_in(Player.objects.create(kind=Player.Kind.GUEST, name=name, name_key=fold(name)))


def register(
    *, username: str, password: str, name: str | None = None, address: str, caller: Caller | None, token: str
) -> SignedIn:
    """Create an account. A guest caller becomes it and keeps `token`; anyone else gets a new player.

    A guest's retry gets the same answer.
    """
    name = None if name is None else clean_name(name)
    account = _new_account(username, password)
    try:
        with counting_new_player(address=address):
            account.set_password(password)  # hashing is slow, so do it before taking any lock
            return _open_account(account, name, caller, token)
    except Refusal:
        owners = Player.objects.filter(account__username_key=account.username_key)
        player = caller and owners.filter(id=caller.player_id).first()
        if player and _account_with(account.username, password, address):
            return SignedIn(token, player)
        raise


@transaction.atomic
def _open_account(account: User, name: str | None, caller: Caller | None, token: str) -> SignedIn:
    player = caller and lock_player(caller.player_id)
    _save_new(account)
    if player is None or player.kind != Player.Kind.GUEST:
        return sign_in(player_of(account, name))
    player.kind, player.account = Player.Kind.ACCOUNT, account
    player.save(update_fields=["kind", "account"])
    rename(player, name or player.name)
    return SignedIn(token, player)


def create_account(*, username: str, password: str) -> User:
    """An account with no player yet, for an invited organiser."""
    account = _new_account(username, password)
    account.set_password(password)
    _save_new(account)
    return account


def log_in(*, username: str, password: str, address: str) -> SignedIn:
    account = authenticate(username=username, password=password, address=address)
    with transaction.atomic():
        # Locked and compared, so that a password changed meanwhile leaves no token behind.
        if not lock_account(account, password=account.password):
            raise bad_credentials()
        return sign_in_again(player_of(account))


@transaction.atomic
def log_out(*, caller: Caller) -> None:
    lock_player(caller.player_id)
    end_tokens(Token.objects.filter(id=caller.token_id))


def account_of(caller: Caller) -> User:
    account = User.objects.filter(player=caller.player_id).first()
    if account is None:
        raise Refusal("bad_credentials", _("A guest has no password. Register to get one."))
    return account


def change_password(*, caller: Caller, current: str, new: str, address: str) -> None:
    account = account_of(caller)
    check_current_password(account=account, password=current, address=address)
    set_password(account=account, password=new, field="new", kept_token_id=caller.token_id)


def set_password(
    *, account: User, password: str, field: str = "password", kept_token_id: int | None = None
) -> None:
    choose_password(account=account, password=password, field=field)
    save_password(account=account, kept_token_id=kept_token_id)


def choose_password(*, account: User, password: str, field: str = "password") -> None:
    """Check and hash the password, without saving it. Hashing is slow, so do it before taking any lock."""
    if errors := _password_errors(account, password, field):
        raise InvalidInput(errors)
    account.set_password(password)


@transaction.atomic
def save_password(*, account: User, kept_token_id: int | None = None) -> None:
    """Save the chosen password, and revoke all the account's tokens but the kept one."""
    player = Player.objects.select_for_update(no_key=True).filter(account=account).first()
    account.save(update_fields=["password"])
    if player:
        end_tokens(player.tokens.exclude(id=kept_token_id or 0))


def end_tokens(tokens: QuerySet[Token]) -> None:
    """Revoke the tokens. Lock their player first, so that no stream opens meanwhile."""
    tokens.delete()
    announce(TOKENS_ENDED)


def authenticate(*, username: str, password: str, address: str) -> User:
    account = _account_with(username, password, address)
    if account is None:
        raise bad_credentials()
    return account


def check_current_password(*, account: User, password: str, address: str) -> None:
    if account.is_staff and is_over_wifi():
        raise Refusal("bad_credentials", _not_over_wifi())
    checked = _account_with(account.username, password, address)
    if checked is None:
        raise wrong_current_password()
    account.password = checked.password  # the check renews a hash that an earlier release made


def wrong_current_password() -> Refusal:
    return Refusal("bad_credentials", _("The current password is wrong."))


def _account_with(username: str, password: str, address: str) -> User | None:
    username = _as_meant(username)
    attempt = password_attempt(username=username, address=address)
    account = ModelBackend().authenticate(None, username=username, password=password)
    # Answer as for a wrong password, so that nobody can test an organiser's password over the Wi-Fi.
    if not isinstance(account, User) or (account.is_staff and is_over_wifi()):
        return None
    attempt.forgive()
    return account


def _as_meant(username: str) -> str:
    # A phone's keyboard adds a space after a word that it has completed.
    return User.normalize_username(username).strip()


def _not_over_wifi() -> str:
    return _("An organiser's password is never taken over this Wi-Fi: use the computer that runs Kill Bique.")


def bad_credentials(wrong: str = "") -> Refusal:
    wrong = wrong or _("The username or the password is wrong.")
    if is_over_wifi():
        wrong = f"{wrong} {_not_over_wifi()}"
    return Refusal("bad_credentials", wrong)


def _new_account(username: str, password: str) -> User:
    """A validated account, unsaved and with no password yet."""
    username = _as_meant(username)
    account = User(username=username, username_key=username_key(username))
    errors = _password_errors(account, password, "password")
    try:
        User._meta.get_field("username").clean(account.username, account)
    except ValidationError as error:
        errors[:0] = [FieldError("username", message) for message in error.messages]
    if errors:
        raise InvalidInput(errors)
    return account


def _password_errors(account: User, password: str, field: str) -> list[FieldError]:
    try:
        validate_password(password, account)
    except ValidationError as error:
        return [FieldError(field, message) for message in error.messages]
    return []


def _save_new(account: User) -> None:
    try:
        account.save()
    except IntegrityError:
        raise Refusal("username_taken", _("This username is taken.")) from None


def player_of(account: User, name: str | None = None) -> Player:
    """The account's player, made if need be: an organiser has none until first signing in to play."""
    name = name or account.username[:MAX_NAME_LENGTH]
    name = "?" if is_invisible(name) else name
    new_player = {"kind": Player.Kind.ACCOUNT, "name": name, "name_key": fold(name)}
    return Player.objects.get_or_create(account=account, defaults=new_player)[0]


def sign_in_again(player: Player) -> SignedIn:
    """`sign_in` for a player who isn't new, within their limit. Call it in a transaction."""
    count_sign_in(player_id=player.id)
    return sign_in(player)


def sign_in(player: Player) -> SignedIn:
    """Issue a new token for the player, without checking any credential."""
    token = secrets.token_urlsafe(32)
    Token.objects.create(digest=digest_of(token), player=player)
    return SignedIn(token, player)
