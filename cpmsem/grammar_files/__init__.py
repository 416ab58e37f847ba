"""Reading and checking grammar files, which are TOML."""
