"""The command's options and the settings file: schema, reading, saving, and the TOML reader."""
