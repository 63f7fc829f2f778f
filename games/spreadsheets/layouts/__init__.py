"""From tabs of cells to score sheets or people."""
