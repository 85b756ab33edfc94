"""What the desk, the wall, the printer and the downloads show of a tournament."""
