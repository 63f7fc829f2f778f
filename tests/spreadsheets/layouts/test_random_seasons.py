"""Each layout is written from seeded random seasons, and must read back as the season that it was."""

import random
from datetime import date, timedelta
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

import pytest

from games.spreadsheets.answers import Answers
from games.spreadsheets.layouts.rankings import read_ranking
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Notes
from tests.support.spreadsheets import CALENDAR, csv_of, read_results, xlsx_of

NAMES = [
    f"{first} {last}"
    for first in ("Anaïs", "Jean-Éric", "Cléo", "Max")
    for last in ("Bœuf", "d'Arc", "Roux", "Le Faux")
]
WORDS = [
    {"game": "Partie", "player": "Joueur", "hearts": "Cœurs", "round": "Manche", "g": "P"},
    {"game": "Game", "player": "Player", "hearts": "Score", "round": "Round", "g": "G"},
    {"game": "N° de partie", "player": "Nom", "hearts": "Points", "round": "N° manche", "g": "partie "},
]


class Sheet(NamedTuple):
    day: date
    game: int
    table: int
    rounds: dict  # by name

    @property
    def totals(self):
        return {name: sum(hearts) for name, hearts in self.rounds.items()}


def season(chance, *, fixed_tables=False):
    for week in range(chance.randint(1, 3)):
        sizes = [chance.randint(3, 6) for _table in range(chance.randint(1, 2))]
        present = chance.sample(NAMES, sum(sizes))
        for game in range(1, chance.randint(2, 3) + 1):
            seats = iter(present if fixed_tables else chance.sample(present, len(present)))
            for table, size in enumerate(sizes, 1):
                rounds = {next(seats): chance.choices([0, 2, 3, 4], k=size) for _seat in range(size)}
                yield Sheet(date(2026, 1, 8) + timedelta(7 * week), game, table, rounds)


def a_row_a_player(sheets, words):
    yield ["Date", words["game"], "Table", words["player"], words["hearts"]]
    yield from ([*sheet[:3], *line] for sheet in sheets for line in sheet.totals.items())


def round_meaning_the_game(sheets, words):
    return a_row_a_player(sheets, words | {"game": words["round"]})


def a_row_a_round(sheets, words):
    yield ["Date", words["game"], "Table", words["round"], words["player"], words["hearts"]]
    for sheet in sheets:
        for index in range(len(sheet.rounds)):
            yield from ([*sheet[:3], index + 1, name, hearts[index]] for name, hearts in sheet.rounds.items())


def a_row_a_table(sheets, words):
    seats = (f"{words[word]} {seat}" for seat in range(1, 7) for word in ("player", "hearts"))
    yield ["Date", words["game"], "Table", *seats]
    yield from ([*sheet[:3], *(cell for line in sheet.totals.items() for cell in line)] for sheet in sheets)


def a_row_a_table_with_no_numbers(sheets, words):
    yield ["Date", words["game"], *[words["player"], words["hearts"]] * 6]
    yield from ([*row[:2], *row[3:]] for row in list(a_row_a_table(sheets, words))[1:])


def players_across(sheets, words):
    yield ["Date", words["game"], "Table", *NAMES, "Total"]
    yield from ([*sheet[:3], *map(sheet.totals.get, NAMES), sum(sheet.totals.values())] for sheet in sheets)


def by_player(sheets):
    for day, of_the_day in groupby(sheets, lambda sheet: sheet.day):
        played = list(of_the_day)
        for name in NAMES:
            yield day, name, [(sheet.table, sheet.totals[name]) for sheet in played if name in sheet.rounds]


def games_across(sheets, words):
    games = (f"{word} {words['g']}{game}" for game in (1, 2, 3) for word in ("Table", words["hearts"]))
    yield ["Date", words["player"], *games]
    yield from (
        [day, name, *(cell for game in games for cell in game)] for day, name, games in by_player(sheets)
    )


def games_across_at_one_table(sheets, words):
    yield ["Date", words["player"], "Table", *(f"{words['game']} {game}" for game in (1, 2, 3))]
    for day, name, games in by_player(sheets):
        yield [day, name, games[0][0] if games else None, *(total for _table, total in games)]


LAYOUTS = [
    *(a_row_a_player, round_meaning_the_game, a_row_a_round, a_row_a_table, a_row_a_table_with_no_numbers),
    *(players_across, games_across, games_across_at_one_table),
]


def saved(rows, chance):
    """Maybe under a title, off the margin, with each date written once, or with remarks."""
    header, *rows = ([*row, *[None] * (len(rows[0]) - len(row))] for row in rows)
    if chance.random() < 0.3:
        rows = [
            [None if row[0] == above[0] else row[0], *row[1:]]
            for above, row in zip([header, *rows], rows, strict=False)
        ]
    if chance.random() < 0.3:
        header, rows = (
            [*header, "Remarque"],
            [[*row, f"note {number}" if number % 7 == 1 else None] for number, row in enumerate(rows)],
        )
    table = [["Saison 2026"], []] * chance.randint(0, 1) + [header, *rows]
    table = [[None, *row] for row in table] if chance.random() < 0.3 else table
    return xlsx_of(table) if chance.random() < 0.1 else csv_of(table, chance.choice(",;\t"))


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_season_reads_back_the_same_in_each_layout(layout):
    for seed in range(40):
        chance = random.Random(seed)
        sheets = list(season(chance, fixed_tables=layout is games_across_at_one_table))
        data = saved(list(layout(sheets, chance.choice(WORDS))), chance)
        found = read_results(data, CALENDAR, notes := Notes(), Answers(members=set(map(spelling_key, NAMES))))
        by_round = layout is a_row_a_round
        read = {
            (sheet.date, sheet.game, sheet.table): {
                line.who.name: list(line.rounds) if by_round else line.total for line in sheet.lines
            }
            for sheet in found.sheets
        }
        expected = {sheet[:3]: sheet.rounds if by_round else sheet.totals for sheet in sheets}
        assert (notes.errors, read, len(found.sheets)) == ([], expected, len(sheets)), seed


@pytest.mark.parametrize("is_a_grid", [False, True])
def test_a_ranking_reads_back_the_same_in_each_layout(is_a_grid):
    for seed in range(40):
        chance, days = random.Random(seed), [date(2024, month, 15) for month in (1, 2, 3)]
        grid = {
            name: chance.choices([None, 0, 10, 20, Decimal("7.5")], k=3) for name in chance.sample(NAMES, 8)
        }
        totals = {name: sum(filter(None, row)) for name, row in grid.items()}
        ranks = {name: 1 + sum(other > total for other in totals.values()) for name, total in totals.items()}
        word = chance.choice(WORDS)["player"]
        table = [
            ["Rang", word, "Soirées", "Points"],
            *([ranks[name], name, 3, totals[name]] for name in grid),
        ]
        table = [[word, *days], *([name, *row] for name, row in grid.items())] if is_a_grid else table
        rows = read_ranking(xlsx_of(table) if seed % 10 == 0 else csv_of(table), notes := Notes())
        assert notes.errors == [], seed
        assert {row.who.name: (row.rank, row.points) for row in rows} == {
            n: (ranks[n], totals[n]) for n in grid
        }
        assert [row.rank for row in rows] == sorted(ranks.values())
