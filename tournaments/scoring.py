"""What each player earns in one round, line by line and in exact arithmetic.

Only open hands count, so a sealed duplicate board shows in nobody's score.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from domain.seats import SEATS
from tournaments.plan import Scoring
from tournaments.state import Result, Round

Score = int | Fraction
LineKind = Literal[
    "hand", "void", "average", "dropped", "absent", "bye", "make_up", "penalty", "carried"
]


class Line(Struct, frozen=True):
    """`points` is the hand's own score; `value` is what it is worth under the stage's scoring."""

    kind: LineKind
    round: int
    value: Score
    board: int | None = None
    hand: str | None = None
    points: int | None = None
    escaped: bool = False
    ruling: int | None = None


class Sheet(Struct, frozen=True):
    """The lines and totals of all who sat down. `par` is an average player's total."""

    lines: dict[str, list[Line]]
    totals: dict[str, Score]
    par: int


def compared(scoring: Scoring, scores: Sequence[int], tables: int) -> list[Score]:
    """What one seat's scores on a duplicate board are worth. `tables` should have played it."""
    if not scores:
        return []
    if scoring == "mean":
        mean = Fraction(sum(scores), len(scores))
        return [score - mean for score in scores]
    ordered = sorted(scores)
    # Two for each score beaten and one for each other that is equal.
    earned = [bisect_left(ordered, score) + bisect_right(ordered, score) - 1 for score in scores]
    if len(scores) == tables:
        return list(earned)
    return [Fraction((points + 1) * tables, len(scores)) - 1 for points in earned]  # Neuberg


@lru_cache(maxsize=128)
def sheet_of(round: Round) -> Sheet:
    lines: defaultdict[str, list[Line]] = defaultdict(list)
    lines |= {player: [] for table in round.tables for player in table.seats}
    par = 0
    if round.terms.duplicate:
        board_par = len(round.tables) - 1 if round.terms.scoring == "matchpoints" else 0
        par = board_par * round.boards_open
        _add_compared(round, lines)
        _add_uncompared(round, lines, board_par)
    else:
        _add_points(round, lines)
    totals: dict[str, Score] = {
        player: sum(line.value for line in own) for player, own in lines.items()
    }
    return Sheet(dict(lines), totals, par)


def _hand_line(round: Round, result: Result, seat: int, value: Score) -> Line:
    points = result.counted[seat] if result.counted else None
    kind: LineKind = "void" if points is None else "hand"
    escaped = points is not None and result.escaped(seat)
    return Line(kind, round.number, value, result.board, result.hand, points, escaped)


def _add_points(round: Round, lines: defaultdict[str, list[Line]]) -> None:
    for _, result in round.results():
        if result.open:
            for seat, player in enumerate(result.players):
                value = result.counted[seat] if result.counted else 0
                lines[player].append(_hand_line(round, result, seat, value))


def _add_compared(round: Round, lines: defaultdict[str, list[Line]]) -> None:
    boards: defaultdict[int, list[tuple[Result, tuple[int, ...]]]] = defaultdict(list)
    for _, result in round.results():
        if result.open and result.counted:
            boards[result.board].append((result, result.counted))
    for played in boards.values():
        for seat in SEATS:
            scores = [counted[seat] for _, counted in played]
            values = compared(round.terms.scoring, scores, len(round.tables))
            for (result, _), value in zip(played, values, strict=True):
                lines[result.players[seat]].append(_hand_line(round, result, seat, value))


def _add_uncompared(round: Round, lines: defaultdict[str, list[Line]], board_par: int) -> None:
    """A void or dropped board is worth the player's own average; one they were away for, par.

    A dropped board is worth par at most, or it would pay to stall after a good start.
    """
    owed: dict[tuple[str, int], str | None] = {}
    skipped = {(p, board) for one in round.tables for board in one.skipped for p in one.seats}
    for table in round.tables:
        results = {result.board: result for result in table.results}
        for board in range(1, round.boards_open + 1):
            result = results.get(board)
            if result is None:
                owed |= {(player, board): None for player in table.seats}
            elif result.counted is None:
                owed |= {(player, board): result.hand for player in result.players}
    for player in {player for player, _ in owed}.union(lines):
        own = lines[player]
        played = {line.board for line in own}
        missing = [board for board in range(1, round.boards_open + 1) if board not in played]
        if missing:
            average = Fraction(sum(line.value for line in own)) / len(own) if own else board_par
            for board in missing:
                if (player, board) not in owed:
                    own.append(Line("absent", round.number, board_par, board))
                elif (hand := owed[player, board]) or (player, board) in skipped:
                    own.append(Line("average", round.number, average, board, hand))
                else:
                    own.append(Line("dropped", round.number, min(average, board_par), board))
        own.sort(key=lambda line: line.board or 0)
