"""One player's card: every line that their score is the sum of."""

from fractions import Fraction

from msgspec import Struct

from application.club import Club
from tournaments.legs import Leg
from tournaments.scoring import Line, LineKind
from tournaments.state import Round, Tournament
from web.tournaments.overview import EntrantView, entrant_view
from web.tournaments.parts import Figure, figure
from web.tournaments.scores import open_legs, scores_compared
from web.tournaments.standings import StandingRow, standing_row
from web.visit import found


class Comparison(Struct, frozen=True):
    """How a duplicate score got its value: from the seat's `mean`, or from the `matchpoints` won
    among `results` scores, which Neuberg's formula scales up if there are more `tables`."""

    results: int
    tables: int
    mean: Figure | None
    matchpoints: int | None


class CardLine(Struct, frozen=True):
    """`points` is the hand's own score, and `value` what it is worth in the tournament.
    `rulings` are the numbers of those in force that bear on the line."""

    kind: LineKind
    value: Figure
    board: int | None
    hand: str | None
    points: int | None
    escaped: bool
    rulings: list[int]
    comparison: Comparison | None


class CardRound(Struct, frozen=True):
    number: int
    table: int | None
    seat: int | None
    score: Figure
    lines: list[CardLine]


class CardLeg(Struct, frozen=True):
    """A stage, or one round of a knockout. `score` is `carried` plus its rounds' scores."""

    stage: int
    score: Figure
    carried: Figure | None
    rounds: list[CardRound]


class Scorecard(Struct, frozen=True):
    """`standing` has the last leg's score. A substitute has neither standing nor legs."""

    entrant: EntrantView
    disqualified_for: str | None
    standing: StandingRow | None
    legs: list[CardLeg]


def scorecard(club: Club, t: Tournament, player: str) -> Scorecard:
    entrant = found(t.entrants.get(player))
    standing = club.reads.standings.of_player(t.id, player)
    return Scorecard(
        entrant=entrant_view(t, entrant),
        disqualified_for=entrant.reason if entrant.status == "disqualified" else None,
        standing=standing_row(standing) if standing else None,
        legs=[_leg(t, leg, player) for leg in open_legs(t) if leg.rounds and player in leg.scores],
    )


def _leg(t: Tournament, leg: Leg, player: str) -> CardLeg:
    lines = leg.lines(player)
    carried = next((figure(line.value) for line in lines if line.kind == "carried"), None)
    earned = [line for line in lines if line.kind != "carried"]
    rounds = [
        _round(t, round, player, [line for line in earned if line.round == round.number])
        for round in leg.rounds
    ]
    return CardLeg(leg.stage, figure(leg.scores[player]), carried, rounds)


def _round(t: Tournament, round: Round, player: str, lines: list[Line]) -> CardRound:
    seated = round.seat_of(player)
    table, seat = (seated[0].number, seated[1]) if seated else (None, None)
    score = figure(sum(line.value for line in lines))
    return CardRound(round.number, table, seat, score, [_line(t, round, line) for line in lines])


def _line(t: Tournament, round: Round, line: Line) -> CardLine:
    rulings = [
        ruling.number
        for ruling in t.docket.in_force()
        if ruling.number == line.ruling or (line.hand and ruling.hand == line.hand)
    ]
    return CardLine(
        kind=line.kind,
        value=figure(line.value),
        board=line.board,
        hand=line.hand,
        points=line.points,
        escaped=line.escaped,
        rulings=rulings,
        comparison=_comparison(round, line),
    )


def _comparison(round: Round, line: Line) -> Comparison | None:
    if not round.terms.duplicate or line.points is None or line.board is None:
        return None
    results, tables = scores_compared(round)[line.board], len(round.tables)
    if round.terms.scoring == "mean":
        return Comparison(results, tables, figure(line.points - line.value), None)
    unscaled = Fraction((line.value + 1) * results, tables) - 1
    return Comparison(results, tables, None, int(unscaled))
