"""The table: the part of the box that runs the games and the menu. It knows no game by name."""
