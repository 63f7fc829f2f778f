"""Codes that people read out and type: a game's, a transfer's and a member's."""

import re
import secrets

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # without the look-alikes 0, O, 1, I and L


def random_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _place in range(length))


def plain_code(typed: str) -> str:
    return re.sub(r"[\s\-\u2010-\u2015]", "", typed).upper()
