"""What a notice says, to an app's relay and to a browser. Neither is given a card."""

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Notice
from games.models.play.snapshot import GameSnapshot
from games.names import ERASED_NAME
from games.queries.common.json_values import Json, stamp
from games.queries.notices.devices import apps_of
from games.queries.notices.kinds import KINDS
from games.queries.play.visibility import short_view_of


def webhook_message(notice: Notice, game: GameSnapshot) -> Json:
    devices = [
        {"platform": device.platform, "push_token": device.address, "language": device.language}
        for device in apps_of(notice.player_id)
    ]
    data = {"player": str(notice.player_id), **_place(notice, game), "devices": devices}
    return {"type": notice.kind, "timestamp": stamp(notice.created_at), "data": data}


def browser_message(notice: Notice, game: GameSnapshot, language: str) -> Json:
    kind, spoken = KINDS[notice.kind], language.replace("_", "-").partition("-")[0].lower()
    spoken = spoken if spoken in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    seat = game.seat_of(notice.player_id)
    # Take the names from the player's own view, which screens them.
    seats = short_view_of(game, seat)["seats"]
    names = [other["player"]["name"] for other in seats if other["player"] and other["seat"] != seat]
    with translation.override(spoken):
        names = [_("Anonymous") if name == ERASED_NAME else name for name in names]
        words = {"title": str(kind.title), "body": kind.body % {"others": ", ".join(names) or _("the bots")}}
    return {"type": notice.kind, **words, "language": spoken, **_place(notice, game)}


def _place(notice: Notice, game: GameSnapshot) -> Json:
    return {
        "game": str(game.id),
        "turn": notice.turn or None,
        "deadline": game.deadline and stamp(game.deadline),
    }
