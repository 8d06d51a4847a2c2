"""Builds the card image. It uses only the standard library, so it needs no virtual environment."""
