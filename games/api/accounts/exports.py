"""The shape of a player's export, once their devices and notices are added to their games."""

from rest_framework.serializers import CharField

from games.api.notices.devices import Device
from games.api.schema import shapes
from games.api.schema.company import ExportedCompany


class ExportedNotice(shapes.Dated):
    type = CharField()
    game = CharField()


class Export(shapes.Export, ExportedCompany):
    devices = Device(many=True)
    notices = ExportedNotice(many=True, help_text="Those that are still kept.")
