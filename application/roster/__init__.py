"""Registration lists: reading them, entering the people on them, and checking them in."""
