import re
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots import arena
from games.bots.arena import ENTRANTS, Outcome, RandomPlayer


class Spy(RandomPlayer):
    def __init__(self):
        self.openings = []

    def choose_bet(self, sight, rng):
        if sight.round == 1:
            self.openings.append((sight.seat, sight.hand))
        return super().choose_bet(sight, rng)


def play(names, deals, seed=0):
    return list(arena.play_games([ENTRANTS[name] for name in names.split()], deals, seed))


def run(words):
    output = StringIO()
    call_command("arena", *words.split(), stdout=output)
    return output.getvalue().splitlines()


def games_won_by_the_first(wins):
    return [[Outcome(won, won, 0), Outcome(0, 1 - won, 0), Outcome(0, 0, 0)] for won in wins]


def test_every_entrant_holds_every_hand_from_its_own_seat():
    spies = [Spy() for _ in range(4)]
    list(arena.play_games(spies, 2, 0))
    assert len(set(spies[0].openings)) == 8
    assert all(sorted(spy.openings) == sorted(spies[0].openings) for spy in spies)


def test_the_same_seed_plays_the_same_games():
    def results(seed):
        return [[outcome[:2] for outcome in game] for game in play("normal easy random", 2, seed)]

    assert results(1) == results(1) != results(2)


def test_a_shared_first_place_is_split_evenly():
    shares = [sorted(outcome.win_share for outcome in game) for game in play("random random random", 15)]
    assert [0, 0.5, 0.5] in shares
    assert all(sum(game) == pytest.approx(1) for game in shares)


@pytest.mark.parametrize(
    "names", ["random easy random random", "easy easy normal easy", "normal normal normal hard"]
)
def test_each_level_beats_a_table_of_the_one_below(names):
    stronger = min(names.split(), key=names.split().count)
    standing = arena.standings(play(names, 25))[names.split().index(stronger)]
    assert standing.win_share.interval[0] > 1 / 4


def test_the_interval_of_hearts_is_students_over_the_deals():
    games = games_won_by_the_first([1, 1, 1, 0, 0, 0] * 5)
    margin = 2.262 * (2.5 / 9 / 10) ** 0.5
    assert arena.standings(games)[0].hearts_a_round.interval == pytest.approx(
        (0.5 - margin, 0.5 + margin), abs=0.001
    )


def test_intervals_hold_the_truth_95_times_in_100_even_when_the_games_of_a_deal_go_alike():
    rng = np.random.default_rng(0)
    held = 0
    for _ in range(400):
        wins = rng.random(3 * 40) < rng.choice([0.05, 0.75], 40).repeat(3)
        low, high = arena.standings(games_won_by_the_first(wins))[0].win_share.interval
        held += low < 0.4 < high
    assert 0.92 < held / 400 < 0.98


def test_an_entrant_that_never_won_is_not_declared_unable_to():
    low, high = arena.standings(games_won_by_the_first([0] * 30))[0].win_share.interval
    assert low == pytest.approx(0)
    assert 0.1 < high < 0.5


def test_the_command_prints_a_row_an_entrant_and_its_progress_apart(capsys):
    title, _, *rows = run("normal easy random --games 30 --seed 5")
    assert title.startswith("30 games, seed 5.")
    assert [row.split()[0] for row in rows] == ["normal", "easy", "random"]
    for row in rows:
        assert re.fullmatch(r"\w+ +[\d.]+ \(.+ to .+\) +[\d.]+% \(.+% to .+%\) +[\d.]+ ms", row)
    assert "0/30" in capsys.readouterr().err


def test_games_are_rounded_up_to_whole_rotations_and_too_few_give_no_interval():
    lines = run("easy easy easy --games 4")
    assert lines[0].startswith("6 games")
    assert "(" not in lines[2]
    assert lines[-1] == "Too few games for intervals: they take 30 or more."


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "3 to 6 entrants, not 0"),
        ("easy easy", "3 to 6 entrants, not 2"),
        ("easy " * 7, "3 to 6 entrants, not 7"),
        ("easy easy expert", "'expert'. Choose among easy, normal, hard, random"),
        ("easy easy easy --games 0", "--games takes a whole number from 1"),
        ("easy easy easy --games many", "--games takes a whole number from 1"),
        ("easy easy easy --seed -1", "--seed takes a whole number from 0"),
    ],
)
def test_bad_arguments_get_one_clear_line(words, reason):
    with pytest.raises(CommandError, match=reason) as refusal:
        run(words)
    assert "\n" not in str(refusal.value)
