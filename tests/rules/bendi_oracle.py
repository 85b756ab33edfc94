"""A slow second reading of Bendi's plays, which tries every rank for every joker.

It shares no code with the game. A play is a string of ranks, with `l` and `b` for the jokers.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

RANKS = "3456789TJQKA2"
RUN = "A23456789TJQKA"
ORDER = RANKS + "lb"


def spelled(cards):
    return "".join(sorted({"LJ": "l", "BJ": "b"}.get(card, card[1]) for card in cards))


def selections(ranks):
    """Every distinct choice of one or more of the cards."""
    counts = Counter(ranks)
    for taken in product(*(range(count + 1) for count in counts.values())):
        if any(taken):
            yield "".join(rank * number for rank, number in zip(counts, taken, strict=True))


@cache
def read(ranks, min_triple_run):
    """The height of the best reading of each kind."""
    naturals = ranks.replace("l", "").replace("b", "")
    if not naturals:
        return {
            1: {"single": ORDER.index(ranks[0])},
            2: {"pair": ORDER.index("b" if ranks == "bb" else "l")},
            3: {"triple": ORDER.index("2")},
            4: {"joker_bomb": ORDER.index("b")},
        }[len(ranks)]
    best, plays = {}, _natural_plays(min_triple_run)
    for stand_ins in combinations_with_replacement(RANKS, len(ranks) - len(naturals)):
        for kind, height in plays.get("".join(sorted((*naturals, *stand_ins))), ()):
            best[kind] = max(height, best.get(kind, 0))
    return {"bomb": best["bomb"]} if "bomb" in best else best


def beats(play, last):
    """Both are (kind, card count, height)."""
    if play[:2] == last[:2]:
        return play[2] > last[2]
    return _power(play) > _power(last)


def _power(play):
    kind, size, _ = play
    return {"joker_bomb": 99, "bomb": size}.get(kind, 0)


@cache
def _natural_plays(min_triple_run):
    plays = {}

    def add(ranks, kind, height):
        plays.setdefault("".join(sorted(ranks)), []).append((kind, height))

    for height, rank in enumerate(RANKS):
        for size in range(1, 13):
            add(rank * size, {1: "single", 2: "pair", 3: "triple"}.get(size, "bomb"), height)
        for other in RANKS.replace(rank, ""):
            add(rank * 3 + other * 2, "triple_pair", height)
    for kind, width, shortest in (("pair_run", 2, 3), ("triple_run", 3, min_triple_run)):
        for start, end in product(range(len(RUN) + 1), repeat=2):
            run = RUN[start:end]
            if len(set(run)) == len(run) >= shortest:
                add(run * width, kind, start)
    return plays
