"""The bots. Each gets one seat's sight of the game and a random generator."""

import os

# Read when numpy loads. Our matrices are small, and on a busy machine threads spin waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
