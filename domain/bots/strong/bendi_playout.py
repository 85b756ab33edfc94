"""Bendi hands played to the end by rules of thumb, in microseconds. See `bendi_shapes`."""

import numpy as np
from numba import boolean, int64
from numpy.typing import NDArray

from domain.compiled import compiled

Numbers = NDArray[np.int64]
Beats = NDArray[np.bool_]

NOTHING = -1
_SIZE, _RANK, _BOMB = 0, 1, 2
_RANKS, _QUEEN, _ACE = 15, 9, 11
_TRIPLE_PAIR = 3 * _RANKS  # The first such shape, after singles, pairs and triples.
_NEARLY_OUT = 6


@compiled()
def _lowest(hand: Numbers, count: int, above: int) -> int:
    """The rank of the lowest loose set of just so many cards."""
    for rank in range(above + 1, _RANKS):
        if hand[rank] == count:
            return rank
    return NOTHING


@compiled()
def _remove(hand: Numbers, shape: int) -> None:
    if shape < _TRIPLE_PAIR:
        hand[shape % _RANKS] -= shape // _RANKS + 1
    elif shape < _TRIPLE_PAIR + _RANKS:
        hand[shape % _RANKS] = 0
        hand[_lowest(hand, 2, NOTHING)] = 0
    else:
        place = _RANKS
        while hand[place] != shape:
            place += 1
        hand[place] = NOTHING


@compiled()
def _shape_at(hand: Numbers, place: int) -> int:
    """A triple takes the lowest pair along, unless that is worth keeping."""
    held = int(hand[place])
    if place >= _RANKS:
        return held
    if held == 3 and NOTHING < _lowest(hand, 2, NOTHING) < _ACE:
        return _TRIPLE_PAIR + place
    return (held - 1) * _RANKS + place if held else NOTHING


@compiled()
def _lead(hand: Numbers, shapes: Numbers, feared: int, wanted: int) -> int:
    """Low and long first. `feared` and `wanted` are masks of the sizes that could let an
    opponent, or a partner, go out."""
    best, least = NOTHING, 1_000
    for place in range(len(hand)):
        shape = _shape_at(hand, place)
        if shape != NOTHING:
            size, rank = shapes[shape, _SIZE], shapes[shape, _RANK]
            cost = 2 * rank - size
            if shapes[shape, _BOMB]:
                cost = 200 + shape // 2
            elif feared >> size & 1:
                cost = 100 - rank
            elif wanted >> size & 1:
                cost -= 12
            if cost < least:
                best, least = shape, cost
    return best


@compiled()
def _cheapest(hand: Numbers, shapes: Numbers, beats: Beats, last: int, bomb: bool) -> int:
    """The lowest run, or bomb, that beats the last play."""
    best = NOTHING
    for place in range(_RANKS, len(hand)):
        shape = hand[place]
        fits = shape != NOTHING and shapes[shape, _BOMB] == bomb and beats[shape, last]
        if fits and (best == NOTHING or shape < best):
            best = shape
    return best


@compiled()
def _answer(
    hand: Numbers, shapes: Numbers, beats: Beats, last: int, partners: bool, theirs: int, own: int
) -> int:
    """`theirs` is how many cards the last player holds, and `own` how many are in `hand`."""
    size, above, urgent = shapes[last, _SIZE], shapes[last, _RANK], theirs <= _NEARLY_OUT
    fitting = NOTHING
    if last >= _TRIPLE_PAIR + _RANKS:
        fitting = _cheapest(hand, shapes, beats, last, False)
    elif size <= 3 or _lowest(hand, 2, NOTHING) != NOTHING:
        rank = _lowest(hand, min(size, 3), above)
        if rank != NOTHING:
            fitting = last - above + rank
    if fitting != NOTHING and (
        not partners or size == own or (shapes[fitting, _RANK] < _QUEEN and not urgent)
    ):
        return fitting
    bomb = _cheapest(hand, shapes, beats, last, True)
    if bomb != NOTHING:
        losers = 0
        for place in range(len(hand)):
            if place < _ACE:
                losers += hand[place] > 0
            elif place >= _RANKS and hand[place] != NOTHING:
                losers += -1 if shapes[hand[place], _BOMB] else 1
        if shapes[bomb, _SIZE] == own or (not partners and (theirs <= 15 or losers <= 1)):
            return bomb
    if size <= 2 and not partners:
        for rank in range(_RANKS - 1, above if urgent else max(above, _ACE - 1), -1):
            if hand[rank] > size:
                return int(last - above + rank)
    return NOTHING


@compiled(int64(int64[:, :, ::1], int64[::1], *[int64] * 4, int64[:, ::1], boolean[:, ::1]))
def landlord_wins(
    deals: Numbers,
    counts: Numbers,
    landlord: int,
    turn: int,
    player: int,
    to_beat: int,
    shapes: Numbers,
    beats: Beats,
) -> int:
    """In how many of the deals, which it uses up. `player` made the play `to_beat`."""
    wins = 0
    for hands in deals:
        left, seat, last_player, last = counts.copy(), turn, player, to_beat
        while left[last_player]:
            if seat == last_player:
                feared = wanted = 0
                for other in range(4):
                    if (other == landlord) != (seat == landlord):
                        feared |= 1 << left[other]
                    elif other != seat and left[other] <= 2:
                        wanted |= 1 << left[other]
                shape = _lead(hands[seat], shapes, feared, wanted)
            else:
                partners = seat != landlord and last_player != landlord
                theirs = left[last_player]
                shape = _answer(hands[seat], shapes, beats, last, partners, theirs, left[seat])
            if shape != NOTHING:
                _remove(hands[seat], shape)
                left[seat] -= shapes[shape, _SIZE]
                last_player, last = seat, shape
            seat = (seat + 1) % 4
        wins += last_player == landlord
    return wins
