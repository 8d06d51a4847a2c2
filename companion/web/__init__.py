"""The table in a browser. It knows no game, and is imported only with `--web`."""
