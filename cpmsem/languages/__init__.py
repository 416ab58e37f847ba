"""Language packs: what a grammar file cannot say of a language in data."""
