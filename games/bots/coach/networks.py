"""The networks that the coach plays its trials with, as `training` leaves them in `weights/`."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.hard.network import Network
from games.bots.hard.player import HARD
from games.bots.hard.policy import Policy
from games.bots.levels import Level

WEIGHTS = Path(__file__).with_name("weights")


@cache
def likeness(level: Level) -> Policy:
    """A policy that moves as the level does, at many tables at once."""
    return HARD.policy if level is Level.HARD else Policy.load(WEIGHTS / f"{level}.npz")


@cache
def pupil() -> Policy:
    """The policy for the advised seat. Unlike `hard`, it seeks only its own hearts, and knows the levels."""
    return Policy.load(WEIGHTS / "pupil.npz")


@cache
def forecast() -> Network:
    """It foresees how the pupil's bet will end."""
    with np.load(WEIGHTS / "forecast.npz") as stored:
        return Network(list(stored.values()))
