"""Running tournaments: commands, the calendar, and the scheduler that moves them on."""
