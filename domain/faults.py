"""What an audit finds. A fault names a place, never the cards or scores found there."""

from domain.chain import Entry
from domain.errors import Problem


class Fault(Problem):
    """The record is not what was written, or not what the rules give."""


def fault_at(code: str, entry: Entry) -> Fault:
    return Fault(code, stream=entry.stream, version=entry.version)
