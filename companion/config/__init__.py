"""The one optional settings file. `example.toml` describes every key."""
