"""A compiler from sentences to positive operators."""
