"""An ended game with every hand open."""

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Round
from games.models.play.snapshot import GameSnapshot
from games.queries.common.json_values import Json
from games.queries.play.visibility import bet_json, scoresheet_of, trick_json
from games.rules.bets import Bet, Edge
from games.rules.tricks import Play, Trick


def replay_of(game: GameSnapshot) -> Json:
    if not game.has_ended:
        raise Refusal("wrong_phase", _("The replay opens once the game has ended."))
    if not game.shows_its_cards:
        raise Refusal("wrong_phase", _("The daily deal's cards are shown only to those who finish it."))
    rounds = Round.objects.filter(game_id=game.id).prefetch_related("bets", "plays", "tricks")
    return {
        "seed": game.seed,
        "heads": game.heads,
        "seats": scoresheet_of(game)["seats"],
        "rounds": [_round(round_) for round_ in rounds],
    }


def _round(round_: Round) -> Json:
    bets = {bet.seat: bet_json(Bet(Edge(bet.edge), bet.low, bet.high)) for bet in round_.bets.all()}
    plays = sorted(round_.plays.all(), key=lambda play: play.turn)
    tricks = [
        Trick(
            round_.number,
            trick.number,
            tuple(Play(play.seat, play.card) for play in plays if play.trick == trick.number),
            trick.winner,
            trick.heads,
            trick.lowest,
        )
        for trick in sorted(round_.tricks.all(), key=lambda trick: trick.number)
    ]
    return {
        "number": round_.number,
        "first": round_.first,
        "hands": round_.hands,
        "bets": [bets.get(seat) for seat in range(len(round_.hands))],
        "tricks": [trick_json(trick) for trick in tricks],
    }
