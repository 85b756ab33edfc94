"""What there is to know of a hand's score, of a case, and of a docket. Every call blocks."""

from collections.abc import Iterable

from msgspec import Struct

from application.club import Club
from application.disputes.casebooks import Casebook, docket_of, read_casebook
from application.disputes.rulings import Terms
from application.hands import HandHistory
from domain import inquiry
from domain.events import Scores
from domain.inquiry import Rejudged
from domain.reasons import KeyMove, Variation
from domain.seats import at_seat
from projections.base import Page
from projections.cases import CaseSummary
from projections.roles import Member
from tournaments import disputes
from tournaments.disputes import Scored
from tournaments.docket import Case, Ruling


class FiledCase(Struct, frozen=True):
    case: Case
    open: bool


class FiledRuling(Struct, frozen=True):
    """`seats` names the players of its hand, and `handle` whose fine or penalty it is."""

    ruling: Ruling
    in_force: bool
    seats: tuple[str, ...]
    handle: str | None


class DocketFile(Struct, frozen=True):
    """`handles` names everyone mentioned, by id."""

    docket: str
    cases: list[FiledCase]
    rulings: list[FiledRuling]
    handles: dict[str, str]
    takes_objections: bool
    protest_ends: int | None


class ScoreAccount(Struct, frozen=True):
    """By seat, `counted` is `before_fines` less `fines` and `penalties`; null for a void hand."""

    players: tuple[str, ...]
    played: Scores
    before_fines: Scores | None
    fines: Scores
    penalties: Scores
    counted: Scores | None
    key_moves: list[KeyMove]
    disputes: DocketFile


class SingleChange(Struct, frozen=True):
    """`remedy` is the one ruling that would score the hand so, if there is one."""

    change: Variation
    remedy: Terms | None


class CaseFile(Struct, frozen=True):
    """`seat` is the objector's, and null if their seat has since been found to be another's.
    `changes` is null if there is no expected score to look for. `as_expected` is the correction
    that gives that score and keeps the hand one against three, or that takes the objector's own
    `report`. `rejudged` is null for a hand with no cards."""

    case: Case
    open: bool
    seat: int | None
    account: ScoreAccount
    rejudged: Rejudged | None
    changes: list[SingleChange] | None
    as_expected: Terms | None


class QueuedCase(Struct, frozen=True):
    case: CaseSummary
    handle: str
    tournament: str | None  # Its name.
    protest_ends: int | None


def docket_file(club: Club, book: Casebook, hand: str | None = None) -> DocketFile:
    """The whole docket, or its part about one hand."""
    cases = [case for case in book.docket.cases if hand in (None, case.hand)]
    rulings = [ruling for ruling in book.docket.rulings if hand in (None, ruling.hand)]
    hands = club.reads.hands.by_id(one.hand for one in rulings if one.hand)
    said = [one for case in cases for one in (case.objection, *case.comments)]
    handles = handles_of(
        club,
        [
            *(one.author for one in (*said, *(ruling.reason for ruling in rulings))),
            *(ruling.player for ruling in rulings if ruling.player),
            *(player for summary in hands.values() for player in summary.players),
        ],
    )
    decided, in_force = book.docket.decided(), {one.number for one in book.docket.in_force()}

    def filed(ruling: Ruling) -> FiledRuling:
        seats = tuple(handles[id] for id in hands[ruling.hand].players) if ruling.hand else ()
        handle = handles.get(ruling.player or "") if ruling.seat is None else seats[ruling.seat]
        return FiledRuling(ruling, ruling.number in in_force, seats, handle)

    return DocketFile(
        docket=book.id,
        cases=[FiledCase(case, case.number not in decided) for case in cases],
        rulings=[filed(ruling) for ruling in rulings],
        handles=handles,
        takes_objections=book.takes_objections(club.clock.now()),
        protest_ends=book.protest_ends,
    )


def score_account(club: Club, history: HandHistory) -> ScoreAccount:
    return _account(club, read_casebook(club, docket_of(history.summary)), history)


def case_file(club: Club, docket: str, number: int) -> tuple[CaseFile, HandHistory]:
    book = read_casebook(club, docket)
    case = disputes.case_in(book.docket, number)
    history = club.history(case.hand)
    scored, events = book.scored(history), [entry.event for entry in history.entries]
    author, account = case.objection.author, _account(club, book, history)
    seat = scored.players.index(author) if author in scored.players else None
    changes, as_expected = None, None
    if case.report:
        as_expected = Terms("correct", number, report=case.report)
    elif seat is not None and case.expected is not None:
        if history.paper is None:
            found = inquiry.single_changes(events, seat, case.expected)
            changes = [SingleChange(one, _remedy(one, scored, seat, number)) for one in found]
        wanted = case.expected + account.fines[seat] + account.penalties[seat]
        scores = _one_against_three(history.summary.soloist, seat, wanted)
        if scores and account.before_fines not in (None, scores):
            as_expected = _correction(number, scores)
    is_open = number not in book.docket.decided()
    rejudged = inquiry.rejudge(events) if events else None
    return CaseFile(case, is_open, seat, account, rejudged, changes, as_expected), history


def queue(club: Club, reader: Member, open: bool = True, page: int = 1) -> Page[QueuedCase]:
    """A director sees every case; anyone else, those about their own hands."""
    found = club.reads.cases.page(open, None if reader.directs else reader.id, page)
    handles = handles_of(club, (case.author for case in found.items))
    names: dict[str, str] = {}
    deadlines: dict[str, int | None] = {}
    for id, summary in club.reads.tournaments.by_id(case.docket for case in found.items).items():
        names[id] = summary.name
        deadlines[id] = None if summary.over else read_casebook(club, id).protest_ends
    items = [
        QueuedCase(case, handles[case.author], names.get(case.docket), deadlines.get(case.docket))
        for case in found.items
    ]
    return Page(items, found.page, found.more)


def waiting_for(club: Club, reader: Member) -> int:
    """How many open cases the reader's queue holds."""
    return club.reads.cases.open_count(None if reader.directs else reader.id)


def handles_of(club: Club, players: Iterable[str]) -> dict[str, str]:
    return {id: player.handle for id, player in club.reads.players.by_id(players).items()}


def _account(club: Club, book: Casebook, history: HandHistory) -> ScoreAccount:
    scored, docket = book.scored(history), book.docket
    events = [entry.event for entry in history.entries]
    return ScoreAccount(
        players=scored.players,
        played=history.summary.scores,
        before_fines=disputes.before_fines(scored, docket),
        fines=disputes.fines_owed(scored, docket),
        penalties=disputes.penalties(scored, docket),
        counted=disputes.counted(scored, docket),
        key_moves=inquiry.key_moves(events) if events else [],
        disputes=docket_file(club, book, scored.hand),
    )


def _remedy(change: Variation, scored: Scored, seat: int, case: int) -> Terms | None:
    if change.kind == "fine_waived":
        return Terms("waive_fine", case, seat=seat)
    if change.settled.fines != scored.fines:
        return None
    return _correction(case, inquiry.unfined(change.settled.scores, scored.fines))


def _one_against_three(soloist: int | None, seat: int, score: int) -> Scores | None:
    if soloist is None or (seat == soloist and score % 3):
        return None
    each = -score // 3 if seat == soloist else score
    return at_seat((each,) * 4, soloist, -3 * each)


def _correction(case: int, scores: Scores) -> Terms:
    return Terms("correct", case, (scores[0], scores[1], scores[2], scores[3]))
