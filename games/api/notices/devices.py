"""Tying a device to a token, so that notices reach it."""

from django.utils.translation import get_language
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import CharField, FloatField

from games.api.base import Endpoint, OpenEndpoint
from games.api.fields import OPTIONAL, Input, OneOf, Text
from games.api.schema import shapes
from games.models import Device as StoredDevice
from games.queries.notices.devices import device_json
from games.services.notices import devices, push_keys

MAX_ADDRESS_LENGTH = 4096


class SubscriptionKeys(Input):
    p256dh = Text()
    auth = Text()


class Subscription(Input):
    endpoint = Text(MAX_ADDRESS_LENGTH)
    keys = SubscriptionKeys()
    expirationTime = FloatField(**OPTIONAL, help_text="Ignored.")


class NewDevice(Input):
    platform = OneOf(StoredDevice.Platform.values)
    push_token = Text(MAX_ADDRESS_LENGTH, required=False, help_text="For `ios` and `android`.")
    subscription = Subscription(required=False, help_text="For `web`: a PushSubscription's `toJSON()`.")
    language = Text(35, **OPTIONAL, help_text="A tag such as `fr` or `en-GB`. Left out: that of this call.")


class Device(shapes.Dated):
    platform = OneOf(StoredDevice.Platform.values)
    language = CharField()
    push_token = CharField(allow_null=True)
    endpoint = CharField(allow_null=True, help_text="A browser's.")


class PushKey(shapes.Shape):
    public_key = CharField(help_text="The `applicationServerKey` to subscribe with, in base64url.")


class OwnDevice(Endpoint):
    @extend_schema("putDevice", request=NewDevice, responses=Device)
    def put(self, request: Request) -> Response:
        """Have notices sent to this device, until its token ends. It replaces the token's last one."""
        body = self.body(NewDevice)
        body["language"] = body.get("language") or get_language()
        return Response(device_json(devices.tie_device(caller=self.signed_in, **body)))

    @extend_schema("deleteDevice", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Stop this device's notices. Harmless if it gets none."""
        self.body()
        devices.untie_device(caller=self.signed_in)
        return Response(status=204)


class Push(OpenEndpoint):
    @extend_schema("getPushKey", responses=PushKey)
    def get(self, request: Request) -> Response:
        """The server's key for Web Push."""
        return Response({"public_key": push_keys.server_key().public})
