"""Read, step through and score hands of 鞍山三打一 and 本地斗地主. See docs/python-api.md."""

from domain.record import Record
from domain.record import write_record as to_dict
from sandayi.api import (
    IllegalAction,
    MalformedRecord,
    Position,
    RecordError,
    UnfinishedHand,
    explain,
    parse,
    parse_all,
    read,
    score,
    steps,
)

__all__ = [
    "IllegalAction",
    "MalformedRecord",
    "Position",
    "Record",
    "RecordError",
    "UnfinishedHand",
    "explain",
    "parse",
    "parse_all",
    "read",
    "score",
    "steps",
    "to_dict",
]
