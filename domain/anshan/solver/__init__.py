"""Anshan with open cards, solved exactly. Importing `solver` loads or compiles the search."""
