"""The meanings of noun phrases: names, definites, numerals, plurals, focus and comparison."""
