"""How long searches take in a small club and a large one: `python -m benchmarks.finding`.

The catalogue is filled directly with made-up hands among twelve players, on SQLite. Time is
processor time.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

from projections.finding import HandSearch
from sandayi.wiring import open_club
from tests.study.shelves import EVENTS, PLAYERS, made_up, shelve

ONE, OTHER = PLAYERS[:2]
SEARCHES = {
    "everything": HandSearch(),
    "a player": HandSearch(player=ONE),
    "a player in an event": HandSearch(player=ONE, tournament=EVENTS[0]),
    "two opponents, bid, outcome": HandSearch(player=ONE, opponent=OTHER, bid=70, outcome="kang"),
    "escaped and disputed": HandSearch(escaped=True, disputed=True),
    "nothing fits": HandSearch(player=ONE, game="anshan", bid=2),
    "the oldest days": HandSearch(until=100),
}


def milliseconds(call) -> float:
    return 1000 * median(repeat(call, timer=process_time, number=1, repeat=21))


def measure(count: int) -> None:
    with TemporaryDirectory() as folder, open_club(Path(folder)) as club:
        shelve(club, made_up(count))
        finder, careers = club.reads.finder, club.reads.careers
        print(f"{count:,} hands")
        for name, search in SEARCHES.items():
            print(f"  {name}: {milliseconds(lambda search=search: finder.page(search)):.1f} ms")
        played = careers.of(ONE, "anshan").overall.hands
        print(f"  a career of {played:,}: {milliseconds(lambda: careers.of(ONE, 'anshan')):.0f} ms")


if __name__ == "__main__":
    for hands in (1_000, 100_000):
        measure(hands)
