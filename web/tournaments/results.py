"""Open hands side by side: one table's, or one duplicate board's at every table."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import asdict

from application.club import Club
from domain.cards import Cards
from domain.errors import Refused
from domain.hand import begin
from projections.base import Page
from projections.hands import HandSummary
from tournaments.dealing import board_deal
from tournaments.paper import Source
from tournaments.scoring import Sheet
from tournaments.state import Result, Round, Table, Tournament
from web.tournaments.parts import Figure, Named, figure, named, page_of
from web.tournaments.rounds import TableView, table_view
from web.tournaments.scores import open_sheet


class Share(Named, frozen=True):
    """`points` is the hand's score under any rulings, and null if the hand is void. `value` is
    what the player gets for it under the stage's scoring."""

    played: int
    points: int | None
    value: Figure
    escaped: bool


class ResultView(Struct, frozen=True):
    """Of a hand played with real cards, the outcome, soloist and bid are as corrected."""

    hand: str
    table: int
    board: int
    outcome: str
    soloist: int | None
    bid: int | None
    void: bool
    corrected: bool
    source: Source
    replayable: bool
    seats: list[Share]


class TableDetail(TableView, frozen=True):
    """`sealed` are the boards that this table has finished and some other has not."""

    results: list[ResultView]
    sealed: list[int]


class Deal(Struct, frozen=True):
    first: int
    hands: list[Cards]
    kitty: Cards


class Traveller(Page[ResultView], frozen=True):
    """Empty until the board is `open`. `compared` of the round's `tables` have a score on it."""

    board: int
    open: bool
    tables: int
    compared: int
    means: list[Figure]
    deal: Deal | None


def table_detail(club: Club, t: Tournament, round: Round, table: Table) -> TableDetail:
    view = table_view(t, round, table, club.clock.now())
    opened = [(table, result) for result in table.results if result.open]
    sealed = [result.board for result in table.results if not result.open]
    return TableDetail(**asdict(view), results=results_in(club, t, round, opened), sealed=sealed)


def traveller(club: Club, t: Tournament, round: Round, board: int, page: int = 1) -> Traveller:
    if not (round.terms.duplicate and 1 <= board <= round.terms.hands):
        raise Refused("not_found")
    opened = [(table, r) for table, r in round.results() if r.open and r.board == board]
    counted = [result.counted for _, result in opened if result.counted]
    shown = page_of(opened, page, lambda pair: pair)
    return Traveller(
        items=results_in(club, t, round, shown.items),
        page=page,
        more=shown.more,
        board=board,
        open=bool(opened),
        tables=len(round.tables),
        compared=len(counted),
        means=[figure(Fraction(sum(seat), len(seat))) for seat in zip(*counted, strict=True)],
        deal=_deal(t, round, board) if opened else None,
    )


def _deal(t: Tournament, round: Round, board: int) -> Deal:
    deal = board_deal(t, round, board)
    return Deal(deal.first, list(map(begin(deal).phase.arrange, deal.hands)), deal.kitty)


def results_in(
    club: Club, t: Tournament, round: Round, opened: Sequence[tuple[Table, Result]]
) -> list[ResultView]:
    hands = club.reads.hands.by_id(result.hand for _, result in opened)
    sheet = open_sheet(round)
    return [_result(t, sheet, table, result, hands.get(result.hand)) for table, result in opened]


def _result(
    t: Tournament, sheet: Sheet, table: Table, result: Result, summary: HandSummary | None
) -> ResultView:
    paper = result.paper
    played = paper.settled if paper else summary  # The read models can be a moment behind.
    new_facts = paper is not None and paper.report != paper.entered.report
    return ResultView(
        hand=result.hand,
        table=table.number,
        board=result.board,
        outcome=(played or result).outcome,
        soloist=played.soloist if played else None,
        bid=played.bid if played else None,
        void=result.counted is None,
        corrected=new_facts or result.counted not in (None, result.scores),
        source=paper.entered.source if paper else "online",
        replayable=paper is None or paper.record is not None,
        seats=[_share(t, sheet, result, seat) for seat in range(len(result.players))],
    )


def _share(t: Tournament, sheet: Sheet, result: Result, seat: int) -> Share:
    player = result.players[seat]
    value = sum(line.value for line in sheet.lines[player] if line.hand == result.hand)
    return Share(
        **asdict(named(t, player)),
        played=result.scores[seat],
        points=result.counted[seat] if result.counted else None,
        value=figure(value),
        escaped=result.escaped(seat),
    )
