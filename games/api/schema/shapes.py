"""The shapes of answers."""

from typing import Any

from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DateTimeField,
    DictField,
    IntegerField,
    ListField,
    Serializer,
    URLField,
)

from games.api.fields import OneOf
from games.bots.levels import Level
from games.models import Game
from games.models.play.moves import By
from games.queries.common.shapes import Player
from games.rules.bets import Edge
from games.rules.rounds import Phase
from games.rules.seating import Colour


class Shape(Serializer[Any]):
    pass


class Page(Shape):
    next = URLField(allow_null=True)


def numbers(help_text: str | None = None) -> ListField:
    return ListField(child=IntegerField(), help_text=help_text)


class FieldError(Shape):
    field = CharField(help_text="Empty when the fault is in the request as a whole.")
    detail = CharField()


class Problem(Shape):
    title = CharField()
    status = IntegerField()
    code = CharField(help_text="For programs. New codes may appear.")
    detail = CharField(help_text="For people, in the language of `Accept-Language`.")
    game_status = OneOf(Game.Status.values, required=False, help_text="With `game_full`, on joining by code.")


# Added here, since a serializer has an `errors` of its own.
Problem._declared_fields["errors"] = FieldError(
    many=True, required=False, help_text="With `invalid_request`."
)


class Session(Shape):
    token = CharField()
    player = Player()


class Profile(Player):
    username = CharField(allow_null=True)
    guest = BooleanField()
    birth_date = DateField(allow_null=True)


class Bet(Shape):
    edge = OneOf(Edge)
    low = IntegerField()
    high = IntegerField(allow_null=True)
    hearts = IntegerField()


class Rules(Shape):
    heads = numbers("For each card, card 1 first.")
    bets = Bet(many=True)
    colours = ListField(child=OneOf(Colour))


class Occupant(Shape):
    seat = IntegerField()
    player = Player(allow_null=True)
    bot = OneOf(Level, allow_null=True)
    colour = OneOf(Colour)


class Seat(Occupant):
    away = BooleanField()
    has_left = BooleanField(help_text="Away by `leave`. Once every person has left, the game is abandoned.")
    rating_change = IntegerField(allow_null=True, help_text="For a person, once a rated game has ended.")
    hearts = IntegerField(help_text="In the whole game. The other figures are this round's.")
    goats = IntegerField()
    tricks = IntegerField()
    cards = IntegerField()
    bet = Bet(allow_null=True)


class Play(Shape):
    seat = IntegerField()
    card = IntegerField()


class OpenTrick(Shape):
    number = IntegerField()
    plays = Play(many=True)


class Trick(OpenTrick):
    round = IntegerField()
    winner = IntegerField()
    heads = IntegerField()
    lowest = IntegerField()
    goats = IntegerField()


class Round(Shape):
    number = IntegerField()
    first = IntegerField()
    phase = OneOf(Phase)
    trick = OpenTrick(allow_null=True)
    last_trick = Trick(allow_null=True)


class Turn(Shape):
    number = IntegerField()
    seat = IntegerField()
    started_at = DateTimeField()
    deadline = DateTimeField(allow_null=True)


class SentInvitation(Shape):
    player = Player()
    awaited = BooleanField(help_text="False once they have declined, or sat down and gone.")


class ShortYou(Shape):
    seat = IntegerField()
    legal_bets = Bet(many=True)
    legal_cards = numbers()
    missed_turns = IntegerField(help_text="Turns in a row that the clock or `hurry` ended for the caller.")
    invitations = SentInvitation(
        many=True, help_text="For the host, while waiting: those invited who have no seat."
    )


class You(ShortYou):
    hand = numbers()


class Deal(Shape):
    commitment = CharField()
    seed = CharField(allow_null=True)


class Score(Shape):
    round = IntegerField()
    bets = Bet(many=True)
    goats = numbers()
    hearts = numbers()


class Result(Shape):
    hearts = numbers()
    ranks = numbers()


class Scoresheet(Shape):
    seats = Seat(many=True)
    scores = Score(many=True)
    result = Result(allow_null=True)


class ShortView(Scoresheet):
    id = CharField()
    version = IntegerField(help_text="The `seq` of the last event.")
    status = OneOf(Game.Status.values)
    visibility = OneOf(Game.Visibility.values)
    code = CharField(allow_null=True)
    size = IntegerField()
    host = IntegerField()
    auto_start = BooleanField()
    opened_by_seek = BooleanField(help_text="If so, the host can remove no person.")
    rated = BooleanField(help_text="Every seat was filled by a seek or by the server.")
    starts_at = DateTimeField(
        allow_null=True, help_text="While waiting: when bots will take the empty seats."
    )
    daily = DateField(allow_null=True, help_text="The day whose deal this is.")
    drawn = BooleanField(help_text="A club's meeting dealt it to one of its tables.")
    auto_last_card = BooleanField()
    hints = BooleanField(help_text="Opened with `hints`: every player may ask the coach.")
    turn_seconds = IntegerField(allow_null=True)
    bot_pause_ms = IntegerField()
    league = CharField(allow_null=True)
    created_at = DateTimeField()
    updated_at = DateTimeField(help_text="When `version` last rose.")
    ended_at = DateTimeField(allow_null=True)
    deal = Deal()
    round = Round(allow_null=True)
    turn = Turn(allow_null=True)
    you = ShortYou(allow_null=True)
    rematch = CharField(allow_null=True)


class View(ShortView):
    heads = numbers()
    you = You(allow_null=True)


class GamePage(Page):
    results = ShortView(many=True)


class PeopleAround(Shape):
    playing = IntegerField(help_text="People present in live games.")
    waiting = IntegerField(help_text="People who seek one.")


class RematchOffer(Shape):
    game = CharField(allow_null=True, help_text="Null if there is none, or it was abandoned unstarted.")
    seated = BooleanField(help_text="The caller has a seat there.")
    has_room = BooleanField(help_text="It is waiting, with a free seat.")


class ReplayRound(Shape):
    number = IntegerField()
    first = IntegerField()
    hands = ListField(child=numbers())
    bets = ListField(child=Bet(allow_null=True))
    tricks = Trick(many=True)


class Replay(Shape):
    seed = CharField()
    heads = numbers()
    seats = Seat(many=True)
    rounds = ReplayRound(many=True)


class Ticket(Shape):
    ticket = CharField()


class Ping(Shape):
    now = DateTimeField()
    caught_up = BooleanField(required=False, help_text="Once, on `me/stream/`: every game has now been sent.")
    reconnect = BooleanField(required=False, help_text="On a game's stream: it ends here. Resume it at once.")


class Move(Shape):
    round = IntegerField()
    turn = IntegerField()
    by = OneOf(By.values)


class ExportedBet(Move):
    edge = OneOf(Edge)
    low = IntegerField()
    high = IntegerField(allow_null=True)


class ExportedPlay(Move):
    trick = IntegerField()
    card = IntegerField()


class Dated(Shape):
    created_at = DateTimeField()


class ExportedGame(Dated):
    id = CharField()
    status = OneOf(Game.Status.values)
    seat = IntegerField()
    colour = OneOf(Colour)
    bets = ExportedBet(many=True)
    plays = ExportedPlay(many=True)


class ExportedProfile(Profile, Dated):
    pass


class Export(Shape):
    player = ExportedProfile()
    tokens = Dated(many=True)
    games = ExportedGame(many=True)
    memberships = ListField(child=DictField(), help_text="What each club holds on the player.")
