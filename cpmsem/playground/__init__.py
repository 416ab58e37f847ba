"""The playground: a static site on which the library runs in the visitor's browser."""
