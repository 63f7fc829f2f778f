"""From tabs of cells to score sheets, people or a ranking."""
