"""Who the club's members are, what they may do, and how they sign in."""
