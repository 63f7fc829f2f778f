"""One-use links: an organiser's invitation, a way back in, a sign-in, and the first start."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import AuditEntry, Club, Link, User
from games.queries.accounts.callers import digest_of
from games.services.accounts.credentials import create_account, set_password
from games.services.clubs.clubs import find_club
from games.services.clubs.locks import lock_club

LINK_LIFE = timedelta(days=7)
PHONE_LINK_LIFE = timedelta(minutes=10)


@transaction.atomic
def invite_organiser(*, club: Club, actor: User | None) -> str:
    """Make an invitation. Like the other makers here, it returns the link's secret, which isn't stored."""
    lock_club(club.pk)
    club.audit.create(action=AuditEntry.Action.ORGANISER_INVITED, actor=actor)
    return _make(purpose=Link.Purpose.INVITATION, club=club, made_by=actor)


@transaction.atomic
def make_reset_link(*, account: User, actor: User | None) -> str:
    account.links.all().delete()
    return _make(purpose=Link.Purpose.RESET, account=account, made_by=actor)


@transaction.atomic
def make_sign_in_link(*, account: User) -> str:
    account.links.all().delete()
    return _make(purpose=Link.Purpose.SIGN_IN, account=account)


@transaction.atomic
def make_phone_link(*, account: User, actor: User) -> str:
    account.links.filter(purpose=Link.Purpose.SIGN_IN).delete()
    return _make(PHONE_LINK_LIFE, purpose=Link.Purpose.SIGN_IN, account=account, made_by=actor)


def make_first_start_link() -> str | None:
    """Make the link that sets up a new server. None once anyone can sign in to the admin."""
    return None if _has_staff() else _make(purpose=Link.Purpose.FIRST_START)


@transaction.atomic
def set_up_server(*, link: Link, username: str, password: str, club_name: str) -> Club:
    """Make the first account, a superuser, and its club."""
    # Each start prints a link. Claiming them all makes two that are used at once take turns.
    if (
        link not in Link.objects.filter(purpose=Link.Purpose.FIRST_START).select_for_update().order_by("pk")
        or _has_staff()
    ):
        raise dead_link()
    Link.objects.filter(purpose=Link.Purpose.FIRST_START).delete()
    account = create_account(username=username, password=password)
    account.is_superuser = True
    account.save(update_fields=["is_superuser"])
    club = find_club(name=club_name, create=True)
    add_organiser(club=club, account=account)
    return club


def find_link(secret: str) -> Link | None:
    link = Link.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now()).first()
    return None if link and link.purpose == Link.Purpose.FIRST_START and _has_staff() else link


def withdraw_invitations(*, club: Club) -> None:
    club.invitations.all().delete()


@transaction.atomic
def join_as_newcomer(*, link: Link, username: str, password: str) -> User:
    return join_with_account(link=link, account=create_account(username=username, password=password))


@transaction.atomic
def join_with_account(*, link: Link, account: User) -> User:
    assert link.club_id is not None
    club = lock_club(link.club_id)
    _use(link)
    add_organiser(club=club, account=account)
    return account


@transaction.atomic
def reset_password(*, link: Link, password: str) -> User:
    account = sign_in_by_link(link=link)
    set_password(account=account, password=password)
    return account


def sign_in_by_link(*, link: Link) -> User:
    assert link.account is not None
    _use(link)
    return link.account


@transaction.atomic
def add_organiser(*, club: Club, account: User) -> None:
    club.organisers.add(account)
    account.is_staff = True
    account.save(update_fields=["is_staff"])
    club.audit.create(action=AuditEntry.Action.ORGANISER_JOINED, actor=account)


@transaction.atomic
def remove_organiser(*, club: Club, account: User, actor: User | None) -> None:
    """Remove an organiser, and the invitations that they made."""
    lock_club(club.pk)
    if not (actor and actor.is_superuser) and not club.organisers.exclude(pk=account.pk).exists():
        raise Refusal("last_organiser", _("A club needs an organiser. Invite another one first."))
    club.organisers.remove(account)
    club.invitations.filter(made_by=account).delete()
    User.objects.filter(pk=account.pk, is_superuser=False, clubs=None).update(is_staff=False)
    # Name the account by id, so that erasing it leaves no username behind.
    club.audit.create(action=AuditEntry.Action.ORGANISER_REMOVED, actor=actor, before={"account": account.pk})


def dead_link() -> Refusal:
    return Refusal("not_found", _("This link has been used or has expired. Ask for a new one."))


def _has_staff() -> bool:
    """Whether anyone can sign in to the admin. The demo's organiser can't: it has no password."""
    return (
        User.objects.filter(is_staff=True)
        .exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX, is_superuser=False)
        .exists()
    )


def _make(life: timedelta = LINK_LIFE, **fields: object) -> str:
    secret, now = secrets.token_urlsafe(24), timezone.now()
    Link.objects.filter(expires_at__lt=now).delete()
    Link.objects.create(digest=digest_of(secret), expires_at=now + life, **fields)
    return secret


def _use(link: Link) -> None:
    deleted, _by_model = Link.objects.filter(pk=link.pk).delete()
    if not deleted:
        raise dead_link()
