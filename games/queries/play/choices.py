"""The choices that one seat's person made in a game, each with what they could see then."""

from games.bots.coach.question import Question
from games.bots.coach.review import Choice
from games.bots.levels import Level
from games.models import Bet, Play, Round
from games.models.play.moves import By
from games.models.play.snapshot import GameSnapshot
from games.rules import rounds
from games.rules.bets import BetRequest, Edge
from games.rules.game import GameState, Move, apply_move
from games.rules.sight import sight_of


def question_at(game: GameSnapshot, state: GameState, seat: int) -> Question:
    levels = {number: Level(sitter.bot) for number, sitter in enumerate(game.seats) if sitter.bot}
    return Question(sight_of(state, seat), levels)


def choices_of(game: GameSnapshot, seat: int) -> list[Choice]:
    """The seat's decisions, leaving out each round's last card and the moves that the clock made."""
    moves, choices = _moves_by_turn(game), []
    scores: tuple[rounds.RoundScore, ...] = ()
    for number, first, hands in Round.objects.filter(game=game.id).values_list("number", "first", "hands"):
        dealt = rounds.Round.begin(number, first, tuple(map(tuple, hands)))
        state = GameState(game.seed, game.heads, dealt, scores)
        while state.round.number == number and state.turn in moves and state.seat_to_move is not None:
            move, by = moves[state.turn]
            step = apply_move(state, state.seat_to_move, move)
            if state.seat_to_move == seat and by == By.PLAYER and len(state.round.hand(seat)) > 1:
                choices.append(Choice(state.turn, question_at(game, state, seat), step.made))
            state = step.state
        scores = state.scores
    return choices


def _moves_by_turn(game: GameSnapshot) -> dict[int, tuple[Move, str]]:
    bets = Bet.objects.filter(round__game=game.id).values_list("turn", "low", "high", "edge", "by")
    plays = Play.objects.filter(round__game=game.id).values_list("turn", "card", "by")
    return {
        **{turn: (BetRequest(low, high, Edge(edge)), by) for turn, low, high, edge, by in bets},
        **{turn: (card, by) for turn, card, by in plays},
    }
