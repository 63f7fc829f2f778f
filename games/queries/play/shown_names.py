"""The one place that decides which name a stranger reads.

A GameSnapshot's seats already hold the names to show, so nothing built from one needs to ask again.
"""

import re
import unicodedata
from functools import lru_cache
from uuid import UUID

from django.conf import settings

from games.models.play.snapshot import GameSnapshot
from games.names import fold
from games.queries.common.json_values import Json
from games.queries.play.unfit_words import DEFAULT_UNFIT_WORDS

# Only these endings make an address, so that "Jean.Luc" and "A.Martin" pass.
_ENDINGS = """
    com net org fr io gg be ch ca uk eu us de es it nl lu ru cn co cc me tv ly to app xyz xxx info biz dev
    top fun link live site chat club shop online store page blog games pl pt br ai tk ws fm
""".split()  # noqa: SIM905
_CONTACT = re.compile(
    rf"""
        \d (?: [\W_]* \d ){{6}}  # a phone number: seven digits, however they are spaced
        | :// | \b www \b | \w \. [a-z]{{2,}} / \w
        | \w \s? @ \s? [\w-]+ \. [a-z]{{2}}
        | \w\w \. (?: {"|".join(_ENDINGS)} ) (?! [^\W_] )
        | \w (?: \s* \. \s* | \W+ (?: dot | point ) \W+ ) (?: com | net | org | fr ) (?! [^\W_] )
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"[^\W\d_]+")
_BEFORE_A_CAPITAL = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])")
_LOOKALIKES = str.maketrans("01345@$", "oieasas")


def shown_name(player_id: UUID, name: str) -> str:
    return neutral_name(player_id) if _is_unfit(name, tuple(settings.KILLBIQUE_UNFIT_WORDS)) else name


def shown_player(player_id: UUID, name: str) -> Json:
    return {"id": str(player_id), "name": shown_name(player_id, name)}


def neutral_name(player_id: UUID) -> str:
    """A stand-in name, the same in every game and language, since events are the same for everyone."""
    return f"Cabri {100 + player_id.int % 900}"


def with_shown_names(game: GameSnapshot) -> GameSnapshot:
    if not game.screens_names:
        return game
    seats = tuple(
        sitter._replace(name=shown)
        if sitter.player_id
        and sitter.name
        and (shown := shown_name(sitter.player_id, sitter.name)) != sitter.name
        else sitter
        for sitter in game.seats
    )
    return game._replace(seats=seats)


@lru_cache(maxsize=8192)  # called at every load of a public game
def _is_unfit(name: str, operators_words: tuple[str, ...]) -> bool:
    plain = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    if _CONTACT.search(plain.casefold()):
        return True
    readings = (plain, _BEFORE_A_CAPITAL.sub(" ", plain), plain.translate(_LOOKALIKES))
    spaced = [f" {fold(plain)} ", *(f" {' '.join(_WORD.findall(fold(text)))} " for text in readings)]
    return any(word in text for word in _spaced(operators_words or DEFAULT_UNFIT_WORDS) for text in spaced)


@lru_cache(maxsize=1)
def _spaced(words: tuple[str, ...]) -> list[str]:
    return [f" {folded} " for word in words if (folded := fold(word))]
