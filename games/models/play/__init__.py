"""Online games, their moves, and the statements that load and save them."""
