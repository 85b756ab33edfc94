"""Can the defenders get the points they need? A yes-or-no search over open cards.

They need `kept` more points if the declarer wins the last trick, and `plain` or `trump` more if
they win it with such a card.

An answer is a number: its lowest bit is set for yes, and the rest is the mask of the cards whose
rank mattered, always the top of each suit. It holds however the lower cards are exchanged for
alike ones, so one answer serves many positions and spares trying many cards.
"""

from numba import from_dtype, int64

from domain.anshan.solver.board import BOARD, Board
from domain.compiled import compiled

UNKNOWN = -1
_NO_SLOT = -1

# A row of `board.memory` is a position (two words of counts, then four that spell each card's
# holder and sort), which of its cards mattered, the needs and the answer, and the next older row.
_MATTERED, _ANSWER, _OLDER = 6, 7, 8
_GUARDS = 0x808080  # The top bit of each need's byte, so that one subtraction compares all three.


@compiled()
def _count(cards: int) -> int:
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


@compiled()
def _best(cards: int) -> int:
    return _count((cards & -cards) - 1)


@compiled()
def _top_down_to(board: Board, cards: int) -> int:
    top = 0
    while cards:
        top |= board.top[_best(cards)]
        cards &= cards - 1
    return top


@compiled()
def _points(board: Board, cards: int) -> int:
    cards &= board.scoring
    points = 0
    while cards:
        points += board.points[_best(cards)]
        cards &= cards - 1
    return points


@compiled()
def _holder(board: Board, card: int) -> int:
    seat = 0
    while not board.hands[seat] >> card & 1:
        seat += 1
    return seat


@compiled()
def _playable(hand: int, led: int) -> int:
    return hand & led if hand & led else hand


@compiled()
def _foregone(board: Board, live: int, kept: int, plain: int, trump: int) -> int:
    """The answer, between tricks, where counting gives it."""
    left = _points(board, live)
    if max(kept, plain, trump) <= 0 or min(kept, plain, trump) > left:
        return int(kept <= 0)
    own = live & board.trumps & board.hands[0]
    theirs = live & board.trumps & ~own
    if not theirs and min(kept, plain) > left:
        return 0
    # Whoever has the best trump and cannot be drawn of it wins the last trick.
    masters = own & board.beaten_by[_best(theirs)] if theirs else own
    if masters:
        longest = 0
        for seat in range(1, 4):
            longest = max(longest, _count(theirs & board.hands[seat]))
        need = kept if _count(own) > longest else min(kept, plain, trump)
        ranked = masters if theirs else 0
        if need > left:
            return _top_down_to(board, ranked & -ranked) << 1
        if need > left - _points(board, masters):
            return _top_down_to(board, ranked & board.scoring) << 1
        if kept > 0 and masters == live & board.hands[0]:
            return _top_down_to(board, ranked) << 1
    elif trump <= 0:
        masters = theirs & board.beaten_by[_best(own)] if own else theirs
        for seat in range(1, 4):
            held = masters & board.hands[seat]
            if held and _count(theirs & board.hands[seat]) > _count(own):
                return int(board.top[_best(held)] if own else 0) << 1 | 1
    return UNKNOWN


@compiled()
def _describe(board: Board, live: int, leader: int) -> int:
    """Writes the position down by relative rank, and gives its slot in `board.newest`."""
    odd, far = board.hands[1] | board.hands[3], board.hands[2] | board.hands[3]
    near_counts, far_counts, holder_0, holder_1, sort_0, sort_1 = leader << 60, 0, 0, 0, 0, 0
    in_play = _count(live)
    for place in range(in_play):
        card = _best(live)
        live &= live - 1
        is_odd, is_far = odd >> card & 1, far >> card & 1
        weight = board.weight[card] << 30 * is_odd
        near_counts += weight * (1 - is_far)
        far_counts += weight * is_far
        holder_0 |= is_odd << place
        holder_1 |= is_far << place
        sort_0 |= (board.sort[card] & 1) << place
        sort_1 |= (board.sort[card] >> 1) << place
    for word, value in enumerate((near_counts, far_counts, holder_0, holder_1, sort_0, sort_1)):
        board.position[in_play, word] = value
    mixed = (near_counts * 0x2545F4914F6CDD1D + far_counts) * 0x5851F42D4C957F2D
    return int(mixed >> 40 & len(board.newest) - 1)


@compiled()
def _remember(board: Board, slot: int, live: int, needs: int, answer: int) -> None:
    board.stored += 1
    in_play, row = _count(live), board.stored % len(board.memory)
    mattered = 0
    for place in range(in_play):
        mattered |= (answer >> 1 >> _best(live) & 1) << place
        live &= live - 1
    for word in range(_MATTERED):
        board.memory[row, word] = board.position[in_play, word]
    board.memory[row, _MATTERED] = mattered
    board.memory[row, _ANSWER] = needs << 1 | answer & 1
    board.memory[row, _OLDER] = board.newest[slot]
    board.newest[slot] = board.stored


@compiled()
def _recall(board: Board, slot: int, live: int, needs: int) -> int:
    size, in_play, number = len(board.memory), _count(live), board.newest[slot]
    while number > max(board.stored - size, 0):
        row = number % size
        yes, then = board.memory[row, _ANSWER] & 1, board.memory[row, _ANSWER] >> 1
        mattered, differs = board.memory[row, _MATTERED], 0
        for word in range(_MATTERED):
            wrong = board.memory[row, word] ^ board.position[in_play, word]
            differs |= wrong if word < 2 else wrong & mattered
        slack = (then | _GUARDS) - needs if yes else (needs | _GUARDS) - then
        if not differs and slack & _GUARDS == _GUARDS:
            top, rest = 0, live
            while mattered:
                top |= board.top[_best(rest)] * (mattered & 1)
                rest &= rest - 1
                mattered >>= 1
            if board.stored - number > size // 2:  # In use, and soon to be overwritten.
                _remember(board, slot, live, then, top << 1 | yes)
            return int(top << 1 | yes)
        number = board.memory[row, _OLDER]
    return UNKNOWN


@compiled()
def _takes_trick(board: Board, live: int, seat: int, to_come: int, led: int, best: int) -> int:
    """Whether the seat's side wins the trick, if each later seat wins it back when it can."""
    ours = (board.hands[0] >> best & 1) == (seat == 0)
    for step in range(1, to_come + 1):
        later = (seat + step) % 4
        beaters = _playable(live & board.hands[later], led) & board.beaten_by[best]
        if beaters and ((later == 0) == (seat == 0)) != ours:
            best, ours = _best(beaters), not ours
    return int(ours)


@compiled()
def _weigh(board: Board, live: int, trick: int, seat: int, led: int, winning: int) -> None:
    """Notes how promising each card looks; trying good cards first ends a search sooner."""
    hand, pot = live & board.hands[seat], _points(board, trick) // 5
    cards, against = _playable(hand, led), live & (board.hands[0] if seat else ~hand)
    situation = 3 * (seat != 0) + (0 if not trick else 1 if hand & led else 2)
    while cards:
        card = _best(cards)
        cards &= cards - 1
        suit, points = board.suit[card], board.points[card] // 5
        is_trump = board.trumps >> card & 1
        ahead = board.beaten_by[winning] >> card & 1 if trick else 1
        best = card if ahead else winning
        ours = _takes_trick(board, live, seat, 3 - _count(trick), led if trick else suit, best)
        features = (
            8 * ours,
            2 * ours * pot,
            4 * ours * points,
            4 * (1 - ours) * points,
            8 * ahead * ours,
            8 * ahead * (1 - ours),
            8 * is_trump,
            8 * is_trump * (card == _best(hand)),
            8 * is_trump * (not against & suit),
            8 * (1 - is_trump) * (not against & suit),
            8 * (not against & board.top[card]),
            _count(live & suit & ~hand & ~board.top[card]),
            2 * _count(hand & suit),
            _count(against & suit),
        )
        promise = 0
        for index, feature in enumerate(features):
            promise += feature * board.worth[situation, index]
        board.promise[_count(live), card] = promise


@compiled()
def _likeliest(board: Board, in_play: int, cards: int) -> int:
    card = _best(cards)
    while cards:
        if board.promise[in_play, _best(cards)] >= board.promise[in_play, card]:
            card = _best(cards)
        cards &= cards - 1
    return card


@compiled()
def _equals(board: Board, in_trick_or_hand: int, hand: int, card: int) -> int:
    """The card, and alike cards of the hand with no other card between."""
    alike = hand & board.alike[card]
    others = in_trick_or_hand & ~alike
    above, below = others & (1 << card) - 1, others >> card << card
    for shift in (1, 2, 4, 8, 16, 32):
        above |= above >> shift
    return int(alike & ~above & (below & -below) - 1)


@compiled(int64(from_dtype(BOARD), *[int64] * 9))
def search(
    board: Board,
    choices: int,
    live: int,
    trick: int,
    seat: int,
    led: int,
    winning: int,
    kept: int,
    plain: int,
    trump: int,
) -> int:
    """`live` is the cards in hands, and the seat in turn plays one of `choices`. `led` is the
    suit of `trick`, and `winning` its best card.

    `UNKNOWN` if the nodes run out. What was learnt stays, so asking again carries on.
    """
    board.nodes_left -= 1
    if board.nodes_left < 0:
        return UNKNOWN
    in_play, hand = _count(live), live & board.hands[seat]
    untried, mattered = _playable(hand, led) & choices, 0
    if _count(untried) > 1:
        _weigh(board, live, trick, seat, led, winning)
    while untried:
        card = _likeliest(board, in_play, untried)
        after, table, turn = live ^ 1 << card, trick | 1 << card, (seat + 1) % 4
        suit = led if trick else board.suit[card]
        best = card if not trick or board.beaten_by[winning] >> card & 1 else winning
        k, p, t = kept, plain, trump
        answer, slot, won_by_rank = UNKNOWN, _NO_SLOT, 0
        if in_play % 4 == 1:
            turn = _holder(board, best)
            won, too_many = _points(board, table) if turn else 0, _points(board, after) + 1
            k = min(max(kept - won, 0), too_many)
            p = min(max(plain - won, 0), too_many)
            t = min(max(trump - won, 0), too_many)
            if _count(table & board.suit[best]) > 1:
                won_by_rank = board.top[best]
            table = suit = 0
            if after:
                answer = _foregone(board, after, k, p, t)
            else:
                answer = int((k if turn == 0 else t if board.trumps >> best & 1 else p) == 0)
            if answer == UNKNOWN and 4 < in_play - 1 <= board.exact_from:
                slot = _describe(board, after, turn)
                answer = _recall(board, slot, after, k << 16 | p << 8 | t)
        if answer == UNKNOWN:
            # A constant argument here would make a second version, which crashes once cached.
            answer = search(board, after, after, table, turn, suit, best, k, p, t)
            if answer == UNKNOWN:
                return UNKNOWN
            if slot != _NO_SLOT:
                _remember(board, slot, after, k << 16 | p << 8 | t, answer)
        answer |= won_by_rank << 1
        if answer & 1 == (seat != 0) or in_play > board.exact_from:
            board.chosen = card
            return answer
        top, equals = answer >> 1, _equals(board, live | trick, hand, card)
        if equals & top:
            mattered |= top | _top_down_to(board, equals)
            untried &= ~equals
        else:
            mattered |= top
            untried &= top | ~board.alike[card]
    return mattered << 1 | (seat == 0)
