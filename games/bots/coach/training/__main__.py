import argparse

import numpy as np

from games.bots.choose import BOTS
from games.bots.coach import networks
from games.bots.coach.training import likenesses, pupil
from games.bots.coach.trials import LEVELS
from games.bots.hard.player import HARD
from games.bots.levels import Level


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the coach's networks.")
    parser.add_argument("--deals", type=int, default=likenesses.DEALS, help="to watch each bot play")
    parser.add_argument("--steps", type=int, default=pupil.STEPS, help="for the pupil and the forecast")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for level in (level for level in LEVELS if level is not Level.HARD):
        likeness = likenesses.train_likeness(BOTS[level], options.deals, np.random.default_rng(options.seed))
        likeness.save(networks.WEIGHTS / f"{level}.npz")
    policy, forecast = pupil.train_pupil(HARD.policy, options.steps, np.random.default_rng(options.seed))
    policy.save(networks.WEIGHTS / "pupil.npz")
    np.savez(networks.WEIGHTS / "forecast.npz", *forecast.layers)


if __name__ == "__main__":
    main()
