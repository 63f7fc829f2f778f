import io
import json

import pytest
from django.core.management import CommandError, call_command


def draw_tables(arguments):
    """No test here may touch the database: pytest-django would refuse it."""
    output = io.StringIO()
    call_command("draw_tables", *arguments.split(), stdout=output)
    return json.loads(output.getvalue())


def test_the_command_prints_the_tables_and_their_repeats():
    printed = draw_tables("--players 8 --games 2 --seed 1")
    assert list(printed) == ["games", "repeats"]
    assert [[len(table) for table in game] for game in printed["games"]] == [[4, 4], [4, 4]]
    assert printed["repeats"] == 4


def test_only_a_seed_makes_two_draws_alike():
    arguments = "--players 30 --games 3 --size 5"
    assert draw_tables(f"{arguments} --seed 0") == draw_tables(f"{arguments} --seed 0")
    assert draw_tables(arguments) != draw_tables(arguments)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--players 2 --games 1", "--players must be from 3 to 1000, not 2"),
        ("--players 8 --games 0", "--games must be from 1 to 30, not 0"),
        ("--players 8 --games 1 --size 7", "--size must be from 3 to 6, not 7"),
    ],
)
def test_a_number_out_of_range_is_named(arguments, message):
    with pytest.raises(CommandError, match=message):
        draw_tables(arguments)
