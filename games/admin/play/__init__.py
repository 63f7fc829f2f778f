"""Online games and the deck."""
