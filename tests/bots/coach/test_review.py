from games.bots.coach.advice import Option
from games.bots.coach.question import Question
from games.bots.coach.review import Choice, Decision, judge, lessons
from games.rules.bets import Bet, Edge
from tests.bots.positions import advice_on, last_to_play_in_the_seventh_trick, sight_after


def decision(turn, loss, luck=0.0):
    best = Option(move=1, pays=4, chance=1, short=0, over=0, takes_trick=0, luck=0)
    return Decision(turn, 1, best._replace(move=2, chance=1 - loss / 4, luck=luck), best)


def test_the_lessons_are_the_three_dearest_turns():
    assert lessons([decision(1, 1), decision(2, 3), decision(3, 0.8), decision(4, 2)]) == [2, 4, 1]


def test_a_loss_that_is_small_or_could_be_luck_is_no_lesson():
    assert lessons(
        [decision(1, 0), decision(2, 0.2), decision(3, 1, luck=0.3), decision(4, 1, luck=0.1)]
    ) == [4]


def test_throwing_a_sure_bet_away_is_a_lesson_and_keeping_it_is_not():
    sight = last_to_play_in_the_seventh_trick((11, 20))
    kept, thrown = (
        judge(Choice(turn, Question(sight, {}), card), advice_on(sight)) for turn, card in ((1, 29), (2, 1))
    )
    assert (kept.loss, thrown.best.move, lessons([kept, thrown])) == (0, 29, [2])


def test_a_tile_on_the_right_is_judged_as_the_same_tile_on_the_left():
    sight = sight_after([range(5, 45, 5), range(1, 41, 5), range(2, 42, 5)], [], [])
    advice = advice_on(sight)
    left = next(option for option in advice if option.move.edge is Edge.LEFT)
    right = Bet(Edge.RIGHT, left.move.low, left.move.high)
    assert judge(Choice(1, Question(sight, {}), right), advice).played == left._replace(move=right)
