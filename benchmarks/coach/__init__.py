"""The coach against its targets."""

import games.bots  # noqa: F401  # first, so that numpy loads with one thread
