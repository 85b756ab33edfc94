"""Play outside tournaments: the halls, private tables and practice."""
