"""The rules' refusals, put into words."""

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models.play.games import COLOUR_NAMES
from games.models.play.snapshot import GameSnapshot
from games.rules import errors
from games.rules.bets import Bet, Edge
from games.rules.game import GameState
from games.rules.rounds import Phase
from games.rules.seating import Colour


class GameFull(Refusal):
    """A full game, for a holder of its code: one seat may be their own, taken in another browser."""

    def __init__(self, game: GameSnapshot, why: str) -> None:
        way_back = _(
            "If one of the seats is yours, sign in to your account here, or go back to the browser or app "
            "where you sat down and choose “Continue on another device”."
        )
        super().__init__("game_full", why if game.has_ended else f"{why} {way_back}")
        self.game_status = game.status


def colour_name(colour: str) -> str:
    return str(COLOUR_NAMES[Colour(colour)])


def out_of_phase(game: GameSnapshot) -> Refusal:
    """The refusal of a call that the game's status rules out."""
    if game.has_ended:
        return Refusal("wrong_phase", _("The game has ended."))
    if game.is_waiting:
        return Refusal("wrong_phase", _("The game hasn't started yet."))
    return Refusal("wrong_phase", _("The game has already started."))


def stale_turn(game: GameSnapshot, turn: int) -> Refusal:
    if game.in_play is None:
        return Refusal("stale_turn", out_of_phase(game).detail)
    facts = {"current": game.in_play.turn, "sent": turn}
    return Refusal("stale_turn", _("The game is at turn %(current)d, not %(sent)d.") % facts)


def refused_move(error: errors.RuleError, game: GameSnapshot, state: GameState) -> Refusal:
    match error:
        case errors.NotYourTurn(seat):
            colour = colour_name(game.seats[seat].colour)
            return Refusal("not_your_turn", _("It is %(colour)s's turn.") % {"colour": colour})
        case errors.BetOverlaps(seat) if bet := state.round.bets[seat]:
            return Refusal("bet_overlaps", _covered(colour_name(game.seats[seat].colour), bet))
        case errors.CardNotInHand(card):
            return Refusal("card_not_in_hand", _("Card %(card)d isn't in your hand.") % {"card": card})
        case errors.WrongHearts(pays):
            return Refusal("invalid_bet", _("That bet pays %(hearts)d hearts.") % {"hearts": pays})
        case errors.NoSuchBet():
            detail = _(
                "No tile can lie there. A tile covers 2, 3 or 4 whole rows on the left or right "
                "(such as 11 to 25), or 0 at the bottom, or 61 and more at the top."
            )
            return Refusal("invalid_bet", detail)
    if state.round.phase is Phase.BETTING:
        return Refusal("wrong_phase", _("Cards are played once everyone has bet."))
    return Refusal("wrong_phase", _("This round's bets are all placed."))


def _covered(colour: str, bet: Bet) -> str:
    wordings = {
        Edge.LEFT: _("%(colour)s already covers %(low)s-%(high)s on the left."),
        Edge.RIGHT: _("%(colour)s already covers %(low)s-%(high)s on the right."),
        Edge.BOTTOM: _("%(colour)s already bets on 0."),
        Edge.TOP: _("%(colour)s already bets on 61+."),
    }
    return wordings[bet.edge] % {"colour": colour, "low": bet.low, "high": bet.high}
