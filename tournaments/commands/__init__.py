"""What can be asked of a tournament. `command.decide(tournament, now)` gives events or refuses.

A command names the round, revision or figure that its sender saw, so that a double click or a
stale page is refused rather than done twice.
"""
