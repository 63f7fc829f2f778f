"""Accounts, which sign in, and players, which sit at tables. Either may exist without the other."""

from __future__ import annotations

import unicodedata
import uuid
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.names import MAX_NAME_LENGTH, fold

MAX_USERNAME_LENGTH = 150


def username_key(username: str) -> str:
    # Folded here, since lower() in a database with the C locale leaves "É" as it is.
    return unicodedata.normalize("NFKC", username).strip().casefold()


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username_key=username_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> User:
        username = self.model.normalize_username(username)
        user = self.model(username=username, username_key=username_key(username), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None) -> User:
        return self.create_user(username, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    """An account. It has no email address, since players may be children."""

    username = models.CharField(
        _("username"), max_length=MAX_USERNAME_LENGTH, unique=True, validators=[UnicodeUsernameValidator()]
    )
    username_key = models.TextField(unique=True, editable=False)
    search_key = models.TextField(editable=False, default="")  # the username without its accents
    is_staff = models.BooleanField(_("staff status"), default=False)
    is_active = models.BooleanField(_("active"), default=True)
    date_joined = models.DateTimeField(_("date joined"), default=timezone.now)
    recovery_digest = models.TextField(editable=False, default="", db_default="")  # empty with no code

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.search_key = fold(self.username)
        # A new password ends the recovery code. Django leaves `_password` unset when it only renews a hash.
        if vars(self).get("_password") is not None:
            self.recovery_digest = ""
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = {*kwargs["update_fields"], "recovery_digest"}
        super().save(*args, **kwargs)


class Player(models.Model):
    class Kind(models.TextChoices):
        GUEST = "guest", _("guest")
        ACCOUNT = "account", _("account")
        OFFLINE = "offline", _("never online")
        ERASED = "erased", _("erased")

    ONLINE_KINDS = (Kind.GUEST, Kind.ACCOUNT)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    kind = models.CharField(_("kind"), max_length=7, choices=Kind)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    birth_date = models.DateField(_("birth date"), null=True, blank=True)
    account = models.OneToOneField(User, models.SET_NULL, null=True, blank=True, related_name="player")
    has_sat = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="player_newest"),
            models.Index(
                fields=["created_at"],
                condition=models.Q(kind="guest", has_sat=False),
                name="player_idle_guest",
            ),
        ]

    def __str__(self) -> str:
        return self.name
