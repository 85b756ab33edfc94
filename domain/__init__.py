"""The pure core: cards, both games, records, fair deals and the hash chain."""
