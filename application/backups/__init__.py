"""A whole club in one file: making it, restoring it, and keeping one a day."""
