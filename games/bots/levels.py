"""The bots' names, apart from their code so that naming one doesn't load numpy."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
