"""One player's rated hands of a game, added up as they count now: a ruling rewrites the past."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

from msgspec import Struct
from sqlalchemy import bindparam, select

from domain.titles import next_title
from projections.base import PAGE_SIZE, Queries
from projections.catalogue import CARDS, ROLES, SeatRole, read_card
from projections.tallies import PACKED, career_key, rivals, stretches, tallies

MOST_POINTS = 200  # On the curve.


class Results(Struct):
    """A hand is `won` if it scored above zero."""

    hands: int = 0
    won: int = 0
    points: int = 0

    def add(self, hands: int, won: int, points: int) -> None:
        self.hands += hands
        self.won += won
        self.points += points


class RunningTotal(Struct, frozen=True):
    hands: int
    at: int
    total: int


class TitlePassed(RunningTotal, frozen=True):
    """The first hand that took the total to the title's `figure`."""

    title: str
    figure: int
    hand: str


class BidResults(Struct, frozen=True):
    bid: int
    soloist: Results
    opponent: Results


class Career(Struct, frozen=True):
    """`rivals` are a page of the results against each player on the other side, most met first."""

    game: str
    overall: Results
    curve: list[RunningTotal]
    titles: list[TitlePassed]
    roles: dict[SeatRole, Results]
    bids: list[BidResults]
    escapes: Results
    rivals: dict[str, Results]
    more_rivals: bool


_TALLIES = select(*tallies.c[1:]).where(tallies.c.career == bindparam("career"))
_STRETCHES = select(stretches.c.period, stretches.c.hands).where(
    stretches.c.stretch > bindparam("first"), stretches.c.stretch < bindparam("last")
)


class CareerQueries(Queries):
    def of(self, player: str, game: str, page: int = 1, size: int = PAGE_SIZE) -> Career:
        """`page` and `size` are those of the rivals."""
        career = career_key(player, game)
        overall, escapes, roles = Results(), Results(), {role: Results() for role in ROLES}
        bids = defaultdict[int, dict[str, Results]](lambda: {r: Results() for r in ROLES[:2]})
        for role, bid, escaped, *sums in self._rows(_TALLIES, career=career):
            overall.add(*sums)
            roles[role].add(*sums)
            if escaped:
                escapes.add(*sums)
            if role != "neither":
                bids[bid][role].add(*sums)
        most_met = select(*rivals.c[1:]).where(rivals.c.career == career)
        most_met = most_met.order_by(rivals.c.hands.desc(), rivals.c.rival)
        met = self._page(most_met, page, lambda row: (row[0], Results(*row[1:])), size)
        curve, titles = self._course(career)
        return Career(
            game=game,
            overall=overall,
            curve=curve,
            titles=titles,
            roles=roles,
            bids=[BidResults(bid, **by_role) for bid, by_role in sorted(bids.items())],
            escapes=escapes,
            rivals=dict(met.items),
            more_rivals=met.more,
        )

    def _course(self, career: str) -> tuple[list[RunningTotal], list[TitlePassed]]:
        figures = memoryview(self._packed(career)).cast("q")
        times, positions, totals = figures[::3], figures[1::3], list(accumulate(figures[2::3]))
        kept = _thinned(totals)
        passed = list(_titles_passed(totals, kept))
        cards = self._rows(CARDS, positions=[positions[n] for n, _, _ in passed]) if passed else ()
        ids = {position: hand.id for position, card in cards if (hand := read_card(card).hand)}
        return [RunningTotal(n + 1, times[n], totals[n]) for n in kept], [
            TitlePassed(n + 1, times[n], totals[n], title, figure, ids[positions[n]])
            for n, figure, title in passed
        ]

    def _packed(self, career: str) -> bytes:
        """In the order of play. Only the stretches of one period can overlap."""
        periods = defaultdict[int, list[bytes]](list)
        for period, packed in self._rows(_STRETCHES, first=f"{career} ", last=f"{career}!"):
            periods[period].append(packed)
        in_order = (_merged(own) if own[1:] else own for _, own in sorted(periods.items()))
        return b"".join(chain.from_iterable(in_order))


def _merged(packed: list[bytes]) -> list[bytes]:
    read = PACKED.unpack_from
    packed.sort(key=read)
    if all(read(one, -PACKED.size) < read(later) for one, later in pairwise(packed)):
        return packed
    return [PACKED.pack(*hand) for hand in sorted(PACKED.iter_unpack(b"".join(packed)))]


def _width(totals: list[int]) -> int:
    return -(-len(totals) // (MOST_POINTS // 2 - 1))


def _thinned(totals: list[int]) -> Sequence[int]:
    """The places of the lowest and the highest total of each part, so that no peak is lost."""
    if len(totals) <= MOST_POINTS:
        return range(len(totals))
    kept, width = {0, len(totals) - 1}, _width(totals)
    for start in range(0, len(totals), width):
        part = totals[start : start + width]
        kept |= {start + part.index(min(part)), start + part.index(max(part))}
    return sorted(kept)


def _titles_passed(totals: list[int], peaks: Sequence[int]) -> Iterator[tuple[int, int, str]]:
    """Each with the place of the first total that reaches its figure, and that figure."""
    above, width = next_title(0), _width(totals)
    for peak in peaks:
        while above and totals[peak] >= above[0]:
            part = range(peak - peak % width, peak + 1)
            yield next(n for n in part if totals[n] >= above[0]), *above
            above = next_title(above[0])
