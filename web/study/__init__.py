"""What the study pages and their API both show."""
