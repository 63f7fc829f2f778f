"""A player's export: their games, with what clubs and notices hold on them."""

from tempfile import SpooledTemporaryFile
from typing import IO
from uuid import UUID

import orjson
from rest_framework.serializers import BooleanField, CharField, DateField, IntegerField

from games.api.clubs.joining import OwnJoin
from games.api.notices.devices import Device
from games.api.play.ratings import RatedGame, Rating
from games.api.schema import shapes
from games.api.schema.social import ExportedSocial
from games.queries.accounts.profiles import has_recovery_code
from games.queries.clubs.joining import requests_of
from games.queries.clubs.personal_data import export_memberships
from games.queries.notices.devices import export_devices_and_notices
from games.queries.play.personal_data import exported_details, exported_games

_MOST_HELD_BYTES = 1_000_000


class ExportedNotice(shapes.Dated):
    type = CharField()
    game = CharField()


class ExportedDaily(shapes.Shape):
    date = DateField()
    game = CharField()
    hearts = IntegerField(allow_null=True)


class Export(shapes.Export, ExportedSocial):
    rating = Rating()
    listed = BooleanField()
    ratings = RatedGame(many=True)
    daily = ExportedDaily(many=True)
    requests = OwnJoin(many=True)
    has_recovery_code = BooleanField()
    devices = Device(many=True)
    notices = ExportedNotice(many=True, help_text="Those that are still kept.")


def export_file(player_id: UUID) -> IO[bytes]:
    """The export in a temporary file, written game by game since thousands would fill a worker's memory."""
    details = exported_details(player_id) | {"memberships": export_memberships(player_id=player_id)}
    details |= export_devices_and_notices(player_id) | {"requests": requests_of(player_id)}
    details["has_recovery_code"] = has_recovery_code(player_id)
    file = SpooledTemporaryFile(_MOST_HELD_BYTES)  # noqa: SIM115  # its response closes it
    file.write(orjson.dumps(details).removesuffix(b"}") + b',"games":[')
    for number, game in enumerate(exported_games(player_id)):
        file.write((b"," if number else b"") + orjson.dumps(game))
    file.write(b"]}")
    file.seek(0)
    return file
