"""The shapes of opponents, invitations, blocks and complaints."""

from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from games import models
from games.api.fields import OneOf
from games.api.schema.shapes import Dated, Page, Shape
from games.queries.common.shapes import Player


class Opponent(Shape):
    player = Player()
    games = IntegerField(help_text="Games dealt to both, ended or not.")
    last_played_at = DateTimeField()


class OpponentPage(Page):
    results = Opponent(many=True)


class Block(Dated):
    player = Player()


class BlockPage(Page):
    results = Block(many=True)


class Complaint(Dated):
    id = CharField()
    player = CharField()
    game = CharField()
    reason = OneOf(models.Complaint.Reason.values)


class ExportedInvitation(Dated):
    game = CharField()
    is_open = BooleanField()


class ExportedRemoval(Shape):
    game = CharField()


class ExportedSocial(Shape):
    invitations = ExportedInvitation(many=True, help_text="Those sent to the player.")
    removals = ExportedRemoval(many=True, help_text="Tables whose host removed the player.")
    blocks = Block(many=True, help_text="Those made by the player.")
    complaints = Complaint(many=True, help_text="Those made by the player.")
    barred = BooleanField(help_text="From public tables.")
