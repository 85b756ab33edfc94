"""Reviews and strong moves, worked out in other processes so that the tables never wait."""
