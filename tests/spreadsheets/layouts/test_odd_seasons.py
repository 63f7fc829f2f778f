"""Random seasons under made-up headers, among decoys. Each gives the right sheets, or asks until it does."""

import random
from dataclasses import replace

import pytest

from games.spreadsheets.answers import Answers
from games.spreadsheets.formats.tabs import Row, Tab
from games.spreadsheets.layouts.results import results_in
from games.spreadsheets.notes import Notes, column_letters
from tests.spreadsheets.layouts import test_random_seasons as plain
from tests.support.spreadsheets import CALENDAR

SEEDS = 30
MOST_QUESTIONS = 15
KNOWN = {"game": "Partie", "player": "Joueur", "hearts": "Points", "round": "Manche", "g": "P"}
ROLES = {"Date": "date", "Partie": "game", "Table": "table", "Joueur": "player", "Points": "hearts"}
LAYOUTS = [layout for layout in plain.LAYOUTS if layout is not plain.round_meaning_the_game]


def made_up(chance):
    return "".join(chance.choice("bklvz") + chance.choice("aiou") for _syllable in range(3)).title()


def true_roles(header):
    """Of the headers that `KNOWN` gives, as answers name them."""
    is_repeated = header.count("Joueur") > 1
    for column, text in enumerate(header):
        word, _space, number = text.partition(" ")
        if text in plain.NAMES:
            yield "own hearts"
        elif is_repeated and text in ("Joueur", "Points"):
            yield f"{ROLES[text]} {header[: column + 1].count(text)}"
        elif number:
            yield f"{'hearts' if word == 'Partie' else ROLES[word]} {number[-1]}"
        else:
            yield {**ROLES, "Manche": "round", "Total": "ignore"}[text]


def decoys(chance, roles):
    """Each is a header, and a function from a row's number and scores to its cell."""
    offered = [
        (made_up(chance), lambda number, _scores: f"à revoir, ligne {number}" if number % 5 == 1 else None),
        (made_up(chance), lambda _number, _scores: chance.choice(["oui", "non"])),
        ("N°", lambda number, _scores: number),
    ]
    if "hearts" in roles:
        offered.append(
            (chance.choice(["Total", "Score"]), lambda _number, _scores: chance.choice([2, 4, 6, 8]))
        )
        offered.append(("Nom", lambda number, _scores: number % 4 + 1))
    if "own hearts" in roles:
        function = chance.choice([sum, max, len, lambda scores: max(scores) - min(scores)])
        offered.append((made_up(chance), lambda _number, scores: function(scores)))
    return chance.sample(offered, chance.randint(0, 2))


def workbook(chance, header, *rows):
    """Its tabs, and the true role of each column, by header and by letter."""
    roles = list(true_roles(header))
    rows = [[*row, *[None] * (len(header) - len(row))] for row in rows]
    words = {word: made_up(chance) for word in ROLES if chance.random() < 0.4}
    header = [" ".join([words.get(text.split()[0], text.split()[0]), *text.split()[1:]]) for text in header]
    for text, cell in decoys(chance, roles):
        for number, row in enumerate(rows, 1):
            row.append(
                cell(
                    number,
                    [
                        n
                        for n, role in zip(row, roles, strict=False)
                        if role == "own hearts" and n is not None
                    ],
                )
            )
        header.append(text)
    roles += ["ignore"] * (len(header) - len(roles))
    total = [["Total", *[None] * (len(header) - 2), 999]] * chance.randint(0, 1)
    table = [*[["Les jeudis"], []] * chance.randint(0, 1), header, *rows, *total]
    tabs = [
        tab("Jeudis", table),
        *[tab("Cagnotte", [["Nom", "Cotisation"], ["Max Roux", 10]])] * chance.randint(0, 1),
    ]
    chance.shuffle(tabs)
    return tabs, dict(zip(header, roles, strict=True)) | {
        column_letters(c): role for c, role in enumerate(roles)
    }


def tab(name, table):
    cells = ({c: str(cell) for c, cell in enumerate(row) if cell is not None} for row in table)
    return Tab(name, [Row(number, row) for number, row in enumerate(cells, 1) if row])


def is_true(answer, truth):
    if answer.field == "kept":  # a word that the players' headers share
        return answer.value
    return answer.field == "columns" and truth[answer.subject] == answer.value


def answered(tabs, truth):
    """Taps the true choice of each question, as an organiser would, until none is left."""
    answers = Answers()
    for _question in range(MOST_QUESTIONS):
        sheets = results_in(tabs, CALENDAR, notes := Notes(), lambda _share: None, answers).sheets
        if not notes.questions:
            return sheets, notes
        note, choices = next(iter(notes.questions.items()))
        true = [choice for choice in choices if all(is_true(answer, truth) for answer in choice.answers)]
        assert true, f"A dead end: {note} {choices}"
        for field, value, subject in true[0].answers:
            answers = replace(answers, **{field: {**getattr(answers, field), subject: value}})
    raise AssertionError(f"Still asking: {note}")


@pytest.mark.parametrize("layout", LAYOUTS, ids=lambda layout: layout.__name__)
def test_a_season_is_read_rightly_or_asked_about_until_it_is(layout):
    for seed in range(SEEDS):
        chance = random.Random(seed)
        sheets = list(plain.season(chance, fixed_tables=layout is plain.games_across_at_one_table))
        found, notes = answered(*workbook(chance, *layout(sheets, KNOWN)))
        read = {
            (sheet.date, sheet.game, sheet.table): {
                line.who.name: sum(line.rounds) if line.rounds else line.total for line in sheet.lines
            }
            for sheet in found
        }
        assert (notes.errors, read) == ([], {sheet[:3]: sheet.totals for sheet in sheets}), seed
