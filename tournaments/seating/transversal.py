"""Repeat-free rounds in which every table takes one player from each of four equal groups.

Each group is a copy of one abelian group, and a round is a row of four offsets: table t seats
player t + offset of each group. No pair meets twice if, for any two groups, the difference of
their offsets is new in every round. (Such rows are a difference matrix, or part of one.)
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from random import Random

from tournaments.seating.model import Schedule, as_seats, pick, shuffled

_Element = tuple[int, ...]  # a digit for each modulus of the group
_Row = tuple[int, int, int, int]

_GROUP_PAIRS = tuple(combinations(range(4), 2))
_SEARCH_STEPS = 3000


def transversal_rounds(size: int, wanted: int) -> Schedule:
    """At most `wanted` rounds for four groups of `size`; player i of group g is g * size + i."""
    rings = _rings(size)
    rows: list[Sequence[_Element]]
    if (2, 1) in rings or (3, 1) in rings:
        moduli = [size]
        rows = [[(offset,) for offset in row] for row in _searched_rows(size, wanted)]
    else:
        moduli = [modulus for modulus, degree in rings for _ in range(degree)]
        rows = list(islice(_ring_rows(rings), wanted))
    schedule = []
    for row in rows:
        groups = [_shifted(group, moduli, offset) for group, offset in enumerate(row)]
        schedule.append([as_seats(table) for table in zip(*groups, strict=True)])
    return schedule


def _shifted(group: int, moduli: Sequence[int], offset: _Element) -> list[int]:
    players = [group]
    for modulus, shift in zip(moduli, offset, strict=True):
        digits = [(digit + shift) % modulus for digit in range(modulus)]
        players = [player * modulus + digit for player in players for digit in digits]
    return players


def _rings(size: int) -> list[tuple[int, int]]:
    """Write `size` as a product of (modulus, degree) powers: of 2, of 3, and the rest."""
    rings = []
    for prime in (2, 3):
        degree = 0
        while size % prime == 0:
            size, degree = size // prime, degree + 1
        if degree:
            rings.append((prime, degree))
    return [*rings, (size, 1)]


def _ring_rows(rings: Sequence[tuple[int, int]]) -> Iterator[Sequence[_Element]]:
    """The row (0, e, xe, xe + e) for every e, where x - 1, x and x + 1 are all invertible."""
    factors = []
    for modulus, degree in rings:
        rows = []
        for element in product(range(modulus), repeat=degree):
            times_x = _times_x(element, modulus)
            total = tuple(one + other for one, other in zip(element, times_x, strict=True))
            rows.append(((0,) * degree, element, times_x, total))
        factors.append(rows)
    for parts in product(*factors):
        yield [sum(offsets, ()) for offsets in zip(*parts, strict=True)]


def _times_x(element: _Element, modulus: int) -> _Element:
    """Multiply by x. Digits are coefficients, lowest first, and are left unreduced."""
    if len(element) == 1:
        return (2 * element[0],)  # x = 2 will do when the modulus is prime to 6
    # Polynomials modulo x^n - slope * x + 1, which has no root at -1, 0 or 1.
    slope = modulus == 2 or len(element) % 2 == 1
    *low, top = element
    return (-top, low[0] + slope * top, *low[1:])


def _searched_rows(size: int, wanted: int) -> list[_Row]:
    """Cyclic offsets where no ring serves: add rows at random, and drop some when none fits."""
    random = Random(size)
    unused = {pair: set(range(size)) for pair in _GROUP_PAIRS}
    rows: list[_Row] = []
    best: list[_Row] = []

    def toggle(row: _Row) -> None:
        for one, other in _GROUP_PAIRS:
            unused[one, other] ^= {(row[other] - row[one]) % size}

    for _ in range(_SEARCH_STEPS):
        if row := _fitting_row(unused, size, random):
            rows.append(row)
            toggle(row)
        else:
            for _ in range(pick((1, 1, 1, 2), random)):
                toggle(rows.pop(pick(range(len(rows)), random)))
        if len(rows) > len(best):
            best = list(rows)
            if len(best) == wanted:
                break
    return best


def _fitting_row(unused: dict[tuple[int, int], set[int]], size: int, random: Random) -> _Row | None:
    seconds, thirds, fourths = (shuffled(sorted(unused[0, group]), random) for group in (1, 2, 3))
    for second in seconds:
        fitting = [fourth for fourth in fourths if (fourth - second) % size in unused[1, 3]]
        for third in thirds:
            if (third - second) % size in unused[1, 2]:
                for fourth in fitting:
                    if (fourth - third) % size in unused[2, 3]:
                        return 0, second, third, fourth
    return None
