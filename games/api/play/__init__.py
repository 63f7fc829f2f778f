"""The routes under games/."""
