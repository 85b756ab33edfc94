"""Several servers on one PostgreSQL database. Nothing here is imported for SQLite."""
