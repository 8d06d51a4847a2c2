"""`companion doctor`, and its tests that need a person to look, listen and press."""
