"""Ways to damage a log. Each takes its rows and a number that picks the place."""

from domain.ids import derived_id
from tests.audit.stores import body_of, with_body


def changed(rows, pick):
    """An event's time, which no rule can tell from the true one."""
    row = rows[at := pick % len(rows)]
    body = body_of(row)
    return [*rows[:at], with_body(row, body | {"at": body["at"] + 1}), *rows[at + 1 :]]


def bit_flipped(rows, pick):
    row = rows[at := pick % len(rows)]
    state = bytearray(row.state)
    state[32 + pick // 8 % (len(state) - 32)] ^= 1 << pick % 8
    return [*rows[:at], row._replace(state=bytes(state)), *rows[at + 1 :]]


def removed(rows, pick):
    at = pick % len(rows)
    return rows[:at] + rows[at + 1 :]


def inserted(rows, pick):
    """A player whom the rules have nothing against."""
    at, handle = pick % (len(rows) + 1), "冒名"
    added = next(row for row in rows if row.topic == "player.added.1")
    forged = with_body(added, {"event": {"handle": handle}, "at": 1, "by": "system"})
    grown = [*rows[:at], forged._replace(stream=derived_id("p", handle)), *rows[at:]]
    return _in_positions(grown, [*(row.position for row in rows), rows[-1].position + 1])


def reordered(rows, pick):
    first = pick % (len(rows) - 1)
    second = min(first + 1 + pick // len(rows) % 3, len(rows) - 1)
    swapped = list(rows)
    swapped[first], swapped[second] = rows[second], rows[first]
    return _in_positions(swapped, [row.position for row in rows])


def hand_removed(rows, pick):
    hands = sorted({row.stream for row in rows if row.topic == "dealt.1"})
    return [row for row in rows if row.stream != hands[pick % len(hands)]]


def cut_short(rows, pick):
    return rows[: 2 + pick % (len(rows) - 2)]


DAMAGES = (changed, bit_flipped, removed, inserted, reordered, hand_removed, cut_short)


def edited(rows, topic, change, stream=None):
    """With `change` made to the JSON of the first event of a topic."""
    at = next(n for n, r in enumerate(rows) if r.topic == topic and stream in (None, r.stream))
    body = body_of(rows[at])
    change(body["event"])
    return [*rows[:at], with_body(rows[at], body), *rows[at + 1 :]]


def _in_positions(rows, positions):
    return [row._replace(position=at) for row, at in zip(rows, positions, strict=True)]
