"""The bundled grammars, found through importlib.resources."""
