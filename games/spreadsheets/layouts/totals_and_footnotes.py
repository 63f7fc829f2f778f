"""Text that stands where a name should, but is a sum's label or a footnote."""

import re

from games.names import fold

_SUM = (
    "(?:(?:(?:sous|sub|grand) ?)?(?:totals?|totaux|somme|sum|moyenne|average)"
    r"|(?:nombre|nbre?|nb|number) (?:(?:de?|of) \w+|joueurs)"
    "|effectif|maximum|minimum|(?:meilleur|best) score)"
)
_OF_WHAT = (
    r"(?: (?:general|generaux|des?|du|la|for|of|the|table|partie|game|soiree|meeting|saison|points"
    r"|coeurs|hearts|joueurs|players|membres|members|adherents|no?|[a-z]?[\d°]\w*))*"
)
TOTAL = re.compile(f"{_SUM}{_OF_WHAT}")
SUM_WORD = re.compile(rf"\b{_SUM}\b")
_SENTENCE = re.compile(
    r"^(?:\*+|\([\d*]\)|[¹²³†])(?: |[a-zà-ÿ])"  # a footnote's mark
    r"| :|:[ \d]"
    r"| (?:par|pour|avec|sans|est|sont|ont|à|by|for|with|is|are|was|were) "
)
_LONGEST_NAME_IN_WORDS = 3  # of those that hold a figure


def has_sum_word(cell: str) -> bool:
    return any(map(str.isalpha, cell[:80])) and bool(SUM_WORD.search(fold(cell[:80])))


def is_sentence(cell: str) -> bool:
    """Like "* arrivé en retard" or "Mis à jour le 5 mars"."""
    has_a_figure = len(cell.split()) > _LONGEST_NAME_IN_WORDS and re.search(r"\b\d", cell)
    return bool(has_a_figure or _SENTENCE.search(cell)) and not cell.startswith(("=", "+", "@"))
