"""What the director's pages and their API share."""
