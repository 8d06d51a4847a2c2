"""Drawing on paper, and the page layouts that all games share. It imports no game."""
