"""The coach as a process: a pickled question in, its pickled advice out.

It ends when its input closes, and so with its parent, however that dies.
"""

import os
import pickle
import sys
from contextlib import suppress

from games.bots.coach.advice import advise


def main() -> None:
    # Unbuffered, so that nothing is left to flush at a parent that has gone.
    with os.fdopen(sys.stdout.fileno(), "wb", buffering=0) as answers, suppress(EOFError, BrokenPipeError):
        while True:
            answers.write(pickle.dumps(advise(pickle.load(sys.stdin.buffer))))


if __name__ == "__main__":
    main()
