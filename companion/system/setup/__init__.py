"""`companion setup`, which makes a Pi boot into the game, and undoes that."""
