"""The mark that a restore leaves in the log."""

from domain.events import Event

RESTORES_STREAM = "restores"


class Restored(Event, frozen=True):
    """The `events` before this one are a backup's. Whatever followed `backup_at` was lost.

    With `nothing_lost` the administrator vouched that nothing did, so play went on untouched.
    """

    topic = "restored.1"
    backup_at: int
    events: int
    nothing_lost: bool = False
