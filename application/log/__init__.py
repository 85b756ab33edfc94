"""The event log: its stored form, its one writer, and streams held in memory."""
