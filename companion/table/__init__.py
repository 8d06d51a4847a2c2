"""Turns inputs into moves and moments: the loop, the controller and the menu. Knows no game."""
