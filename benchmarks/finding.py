"""How long searches take in a small club and a large one.

The catalogue is filled directly with made-up hands among twelve players, on SQLite. Time is
processor time.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.rows import Row
from benchmarks.timing import timed
from projections.finding import HandSearch
from sandayi.wiring import open_club
from tests.study.shelves import EVENTS, PLAYERS, made_up, shelve

ONE, OTHER = PLAYERS[:2]
SEARCHES = {
    "everything": HandSearch(),
    "a player": HandSearch(player=ONE),
    "a player in an event": HandSearch(player=ONE, tournament=EVENTS[0]),
    "two opponents, a bid and an outcome": HandSearch(
        player=ONE, opponent=OTHER, bid=70, outcome="kang"
    ),
    "escapes that were disputed": HandSearch(escaped=True, disputed=True),
    "nothing": HandSearch(player=ONE, game="anshan", bid=2),
    "the oldest days": HandSearch(until=100),
}


def measure(_seed: int, quick: bool) -> list[Row]:
    few, many = (20, 100) if quick else (1_000, 100_000)
    small, large = (_milliseconds(count, 1 if quick else 21) for count in (few, many))
    return [
        Row(f"{name}, {many:,} hands", large[name], "ms", f"itself at {few:,} hands", small[name])
        for name in large
    ]


def _milliseconds(count: int, times: int) -> dict[str, float]:
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        shelve(club, made_up(count))
        page = club.reads.finder.page
        calls = {f"Finding {name}": (page, search) for name, search in SEARCHES.items()}
        calls["A player's career"] = (club.reads.careers.of, ONE, "anshan")
        return {
            name: 1000 * median(timed(*call)[0] for _ in range(times))
            for name, call in calls.items()
        }
