"""A real server under a full house. It needs Linux, for /proc, and Node.js with npm for the peer.

Half the tables play each game in the 举手 hall, hand after hand, with random legal moves.
"""

import uvloop

from benchmarks.live.loads import human_pace, saturated
from benchmarks.rows import Row


def measure(seed: int, quick: bool) -> list[Row]:
    return [
        *uvloop.run(saturated(200, 5 if quick else 30, seed)),
        *uvloop.run(human_pace(100 if quick else 1_000, 4 if quick else 60, seed)),
    ]
