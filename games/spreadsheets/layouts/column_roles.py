"""What a column's header means, in French or English."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

from games.names import fold


class Role(TextChoices):
    """Each value is the role's name in an answer."""

    DATE = "date", pgettext_lazy("role", "Date")
    GAME = "game", pgettext_lazy("role", "Game number")
    TABLE = "table", pgettext_lazy("role", "Table")
    ROUND = "round", pgettext_lazy("role", "Round number")  # where each round has a row
    PLAYER = "player", pgettext_lazy("role", "Name")
    NAME = "name", pgettext_lazy("role", "Name")  # the whole name, or the half that has no column of its own
    FIRST_NAME = "first name", pgettext_lazy("role", "First name")
    LAST_NAME = "last name", pgettext_lazy("role", "Surname")
    PUBLIC_NAME = "public name", pgettext_lazy("role", "Public name")
    HEARTS = "hearts", pgettext_lazy("role", "Hearts")
    OWN_HEARTS = "own hearts", pgettext_lazy("role", "This player's hearts")  # the header is the name
    RANK = "rank", pgettext_lazy("role", "Rank")
    POINTS = "points", pgettext_lazy("role", "Total points")
    ADDED_POINTS = "added points", pgettext_lazy("role", "Points to add up")
    NUMBER = "number", pgettext_lazy("role", "Member number")
    BIRTH_DATE = "birth date", pgettext_lazy("role", "Birth date")
    VISITOR = "visitor", pgettext_lazy("role", "Visitor, yes or no")
    STATUS = "status", pgettext_lazy("role", "Sign-up status")
    CATEGORY = "category", pgettext_lazy("role", "Category")
    TEAM = "team", pgettext_lazy("role", "Team")
    ONLINE = "online", pgettext_lazy("role", "Online game")
    FORFEIT = "forfeit", pgettext_lazy("role", "Forfeit, yes or no")
    IGNORED = "ignore", pgettext_lazy("role", "Not read")


NAME_ROLES = (Role.PLAYER, Role.FIRST_NAME, Role.NAME, Role.LAST_NAME)
PERSON_ROLES = (*NAME_ROLES, Role.NUMBER, Role.PUBLIC_NAME, Role.VISITOR)  # which say who a row is about
# Several columns may hold one of these, and differ.
SHARED_ROLES = (Role.OWN_HEARTS, Role.ADDED_POINTS, Role.STATUS, Role.CATEGORY, Role.IGNORED)
# Their headers' words are also values, beside a name: "Adhérent", "Invité".
SAID_OF_PEOPLE = (Role.PLAYER, Role.NAME, Role.VISITOR, Role.CATEGORY, Role.TEAM, Role.STATUS)
Key = Role | int  # a round goes by its number, from 1


class Meaning(NamedTuple):
    key: Key
    rank: int  # of two columns with one key, the lower rank is read
    nth: int = 0  # the seat or the game, where a row holds several: 2 in "Score 2"
    is_surname_first: bool = False


_NO = "(?:n|no|nr|num|numero|number|id)"
_PLAYER = "(?:(?:joueur(?:e?u?se)?|joueuse|player)s?)"
_PERSON = f"(?:{_PLAYER}|(?:participante?|membre|member|adherente?)s?)"
_POINTS = "(?:points?|pts?|scores?)"
_HEARTS = "(?:c(?:oe|o|e|\ufffd+)?urs?|hearts?|[♥❤♡]\ufe0f?)"
_COUNT = "(?:nb|nbr|nbre|nombre|number|total)?"
_SUM = "(?:total|totaux|final|gagnes|obtenus|marques|won|partie|game)?"
_ROUND = "(?:manche|round|rd|m|r)"
_FIRST = "(?:pr[e\ufffd]?noms?|firstnames?|givennames?|forenames?)"
_LAST = "(?:lastnames?|surnames?|familynames?|nomfamille|nomusage)"
_NAME = "(?:noms?|names?)"

# Each role's spellings, the surest first, as `squash` leaves them.
_SPELLINGS = {
    Role.DATE: [
        "dates?(?:soiree|partie|rencontre|seance|jeu|tournoi|match|game|meeting|played|heure|time)?"
        "|(?:game|meeting|match)date",
        "soiree|meeting|seance|rencontre",
        "jour|day|journee|date(?!naiss|birth|anniv|inscr|adhes|saisie|export).+",
    ],
    Role.GAME: [f"{_NO}?(?:partie|game){_NO}?", "parties|games"],
    Role.TABLE: [f"{_NO}?table{_NO}?", "tables|tbl"],
    Role.PLAYER: [
        f"{_PLAYER}{{1,2}}|{_NAME}{_PERSON}|{_PERSON}{_NAME}|fullname|lastfirstnames?|firstlastnames?|nomcomplet"
        f"|(?:{_FIRST}(?:{_NAME}|{_LAST})|(?:{_NAME}|{_LAST}){_FIRST}){_PERSON}?",
    ],
    Role.FIRST_NAME: [f"{_PERSON}?{_FIRST}{_PERSON}?|first"],
    Role.LAST_NAME: [f"{_PERSON}?{_LAST}{_PERSON}?|last"],
    Role.NAME: [_NAME, _PERSON, "pseudo|nickname|surnom"],
    Role.PUBLIC_NAME: ["publicname|nompublic"],
    Role.NUMBER: [
        f"{_NO}?(?:licen[cs]es?|matricule){_NO}?|{_NO}{_PERSON}|(?:{_PERSON}|membership){_NO}",
        "numero|number",
        "n|no|nr|num",
    ],
    Role.BIRTH_DATE: [
        "(?:date)?(?:naissance|naiss|birth)(?:date|day)?(?:participante?)?"
        "|nee?|neee|ddn|dob|born|bornon|(?:date)?anniversaire"
    ],
    Role.VISITOR: ["visiteurs?|visitors?|invitee?s?|guests?"],
    Role.ONLINE: [f"online(?:game)?{_NO}?|{_NO}?(?:partie)?enligne"],
    Role.FORFEIT: ["forfeit|forfait"],
    Role.HEARTS: [
        f"{_COUNT}{_POINTS}?{_HEARTS}{_POINTS}?{_SUM}",
        f"{_COUNT}{_POINTS}{_SUM}",
        "total|totaux|resultats?|results?",
    ],
    Role.ROUND: [f"{_NO}?(?:manche|round){_NO}?"],
    Role.STATUS: ["(?:statut|status|etat).*|.*status"],
    Role.CATEGORY: [r"(?:age)?categor(?:y|ies?)(?:age)?\d?"],
    Role.TEAM: [f"{_NAME}?(?:equipe|team){_NAME}?", f"{_NO}?(?:equipe|team)s?{_NO}?"],
    Role.RANK: ["(?:final)?(?:rang|rank|ranking|classement|clt|place|position|pos)(?:final|general)?"],
}
ANSWERED = -1  # the rank of what the organiser says
ASKED = 3  # the rank of a header that is a form's question
LOOSE_RANK = 2  # from which a header may mean something else: "N°" may only count the rows
_MEANINGS = [Meaning(role, rank) for role, spellings in _SPELLINGS.items() for rank in range(len(spellings))]
_SPELLING = re.compile("|".join(f"({each})" for spellings in _SPELLINGS.values() for each in spellings))
_FIGURES = re.compile(r"[\d /:.,-]+")
_SCORE = f"(?:{_POINTS}|{_HEARTS})?"
_ROUND_HEADER = re.compile(
    "(?!1er$)"  # which is "first", and not "1e R"
    rf"{_SCORE}(?:{_ROUND}{_NO}?([1-9])|([1-9])(?:ere|re|er|eme|nde?|e|st|rd|th){_ROUND}){_SCORE}"
)
_ROUNDS_GROUP = re.compile(f"{_SCORE}(?:par|by|per)?(?:manche|round)s?")
_ONE_OF_A_SERIES = re.compile(
    rf"{_SCORE}(?:{_ROUND}|partie|game|soiree|meeting|seance|journee|day|semaine|week|[jsp])?{_NO}?\d\d?"
)
_SMALL_WORDS = frozenset({"de", "du", "des", "d", "la", "le", "l", "of", "the", "et", "and"})
_ASIDE = re.compile(r"\([^)]*\)|\[[^]]*\]")
_LONGEST = 120
_SURNAME_FIRST = re.compile(f"(?:{_NAME}|{_LAST}){_FIRST}{_PERSON}?|lastfirstnames?")
# Around the number: what the column holds, and whose it is, in a word, in a letter, or not at all.
_NUMBERED = [
    re.compile(rf"(?P<before>\D*?){whose_number}(?P<after>\D*)")
    for whose in (f"partie|game|manche|round|{_PLAYER}", "[pgjrms]", "")
    for whose_number in (
        rf"(?P<whose>{whose}){_NO}?(?P<nth>[1-9]\d?)",
        rf"(?P<nth>[1-9]\d?)(?:ere|re|er|eme|nde?|e|st|rd|th)(?P<whose>{whose})",
    )
]
_SEAT_LETTER = re.compile(r"(?<= )[A-F]\b(?!['’])|^[A-F](?= )")
# What a sign-up form puts around the thing that it asks for.
_ASKING = re.compile(
    r"\b(?:quel(?:le)?s?|est|sont|vos|votre|ton|tes|ta|what|is|are|your|please|enter|merci|veuillez"
    r"|tell us|attendee|indique[rz]|saisi(?:r|ssez)|svp|enfant|child|quand etes vous|when were you)\b"
)
_ASKED_FOR = (*NAME_ROLES, Role.BIRTH_DATE, Role.NUMBER, Role.CATEGORY, Role.TEAM)
_ASKING_WHICH = re.compile(
    r"(?:(?:dans|pour|avec|in|for) )?(?:quel(?:le)?s?|which) (categor(?:y|ies?)|equipe|team) "
    r"(?:(?:\w+ez|etes|vous inscrivez) vous|(?:are|do|will) you)\b.*"
)
# Headers of what has no bearing on who is imported, or on what they scored.
_IDLE = re.compile(
    "(?:remarque|note|commentaire|comment|observation)s?|add?resse?|ville|commune|city|town|lieu|salle|room"
    "|venue|duree|duration|heure|time|semaine|week|saison|season|annee|year|mois|month|manches|rounds"
    "|vainqueur|gagnant|winner|id"
    "|(?:avez vous )?deja joue|(?:have you )?(?:ever played|(?:ever )?played before)"
)


def is_idle(header: str) -> bool:
    return bool(_IDLE.fullmatch(fold(header[:_LONGEST])))


def squash(header: str) -> str:
    words = fold(header.replace("°", " ").replace("+", " ").replace("#", " n ").replace("'s", "")).split()
    return "".join(word for word in words if word not in _SMALL_WORDS)


def meaning_of(header: str) -> Meaning | None:
    return _meaning_of(header) if len(header) <= _LONGEST and not _FIGURES.fullmatch(header) else None


@lru_cache(maxsize=1024)
def _meaning_of(header: str) -> Meaning | None:
    if header.lower() == "cat.":  # without its stop, it may be a player's name
        return Meaning(Role.CATEGORY, 1)
    if _SEAT_LETTER.search(header) and numbered_meaning_of(header):  # or "D" would pass for a small word
        return None
    # With its brackets first: "Points (cœurs)" says more than "Points", and "Date (jj/mm)" no more.
    bare = _ASIDE.sub("", header)
    for text in map(squash, dict.fromkeys([header, bare])):
        if match := _ROUND_HEADER.fullmatch(text):
            return Meaning(int(match[1] or match[2]), 0)
        if (match := _SPELLING.fullmatch(text)) and match.lastindex:
            is_surname_first = bool(_SURNAME_FIRST.fullmatch(text)) and "?" not in header
            return _MEANINGS[match.lastindex - 1]._replace(is_surname_first=is_surname_first)
    return _meaning_of_question(fold(bare.replace("'s", "").replace("’s", "")))


def _meaning_of_question(words: str) -> Meaning | None:
    if (which := _ASKING_WHICH.fullmatch(words)) and (meaning := _meaning_of(which[1])):
        return Meaning(meaning.key, ASKED)
    asked, count = _ASKING.subn("", words)
    meaning = _meaning_of(asked) if count else None
    if meaning and meaning.rank == 0 and meaning.key in _ASKED_FOR:
        return Meaning(meaning.key, ASKED)
    return None


def numbered_meaning_of(header: str) -> Meaning | None:
    """Of "Joueur 2", "Score 2", "Table P2" or "Partie 2". Its rank is 1 if the number stands alone."""
    header = _SEAT_LETTER.sub(lambda letter: str(" ABCDEF".index(letter[0])), header[: _LONGEST + 1])
    if len(header) > _LONGEST or not any(map(str.isdigit, header)):
        return None
    text = squash(_ASIDE.sub("", header))
    for match in filter(None, (pattern.fullmatch(text) for pattern in _NUMBERED)):
        whose, rest = match["whose"], match["before"] + match["after"]
        what = _meaning_of(
            rest or {"j": "joueur", "p": "partie", "g": "game", "s": "score"}.get(whose, whose)
        )
        if what and what.key in (*NAME_ROLES, Role.HEARTS, Role.TABLE, Role.GAME):
            return what._replace(rank=0 if whose else 1, nth=int(match["nth"]))
    return None


def count_headers(cells: Iterable[str]) -> int:
    return len({meaning.key for cell in cells if (meaning := meaning_of(cell))})


def spans_rounds(header: str) -> bool:
    """Like "Manches", above columns that are headed 1, 2, 3."""
    return bool(_ROUNDS_GROUP.fullmatch(squash(header[:_LONGEST])))


def is_one_of_a_series(header: str) -> bool:
    """Like "Soirée 2" or "J2", in a grid of points."""
    return bool(_ONE_OF_A_SERIES.fullmatch(squash(header[:_LONGEST])))
