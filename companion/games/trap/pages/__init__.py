"""Trap Surprise's pages of the printed kit."""
