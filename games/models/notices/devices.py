"""Where a player can be reached when no page or app of theirs is open."""

from django.db import models

from games.models.accounts.tokens import Token


class Device(models.Model):
    """An address for notices. The address is never edited: a new one is a new device."""

    class Platform(models.TextChoices):
        IOS = "ios"
        ANDROID = "android"
        WEB = "web"

    token = models.OneToOneField(Token, models.CASCADE, related_name="device")
    platform = models.CharField(max_length=7, choices=Platform)
    address = models.TextField()  # an app's push token, or a browser's endpoint
    address_digest = models.CharField(max_length=64, db_index=True)  # an address may be too long to index
    public_key = models.TextField(blank=True)  # a browser's two keys, in base64url
    auth_secret = models.TextField(blank=True)
    language = models.CharField(max_length=35)
    created_at = models.DateTimeField()
    quiet_until = models.DateTimeField(null=True)  # by its push host's last Retry-After

    class Meta:
        indexes = [models.Index(fields=["token"], condition=models.Q(platform="web"), name="device_browser")]

    def __str__(self) -> str:
        return f"{self.platform} device"


class PushKey(models.Model):
    """The server's key pair for Web Push, in base64url. Every subscription is bound to it."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    public = models.TextField()
    private = models.TextField()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_push_key")]

    def __str__(self) -> str:
        return self.public
