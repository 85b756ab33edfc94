"""A record that someone has brought, judged for one showing and then forgotten."""

from io import BytesIO
from itertools import islice

from msgspec import Struct

from application.records.reader import read_text
from application.records.text import UNDECODABLE, pieces_of
from domain.chain import Entry, Stamped
from domain.errors import Malformed
from domain.events import Settled
from domain.verdict import judge
from web.frames.replay import Step, steps_in
from web.i18n import Language
from web.wording.records import explain_at, explain_in_record, names_in

LARGEST_TEXT = 1 << 20
LAST_RECORD = 1_000


class IllegalMove(Struct, frozen=True):
    """`move` counts from 1, and is one more than the last frame's number."""

    move: int
    seat: int
    action: str
    code: str
    message: str


class Pasted(Struct, frozen=True):
    """`steps` reach up to any illegal move. `more` says that another record follows."""

    game: str
    names: list[str]
    steps: list[Step]
    settled: Settled | None
    illegal: IllegalMove | None
    more: bool


def text_in(data: bytes) -> str:
    if len(data) > LARGEST_TEXT:
        raise Malformed("too_large")
    text = "".join(pieces_of(BytesIO(data)))
    if UNDECODABLE in text:
        raise Malformed("bad_encoding")
    return text


def read_pasted(text: str, number: int, language: Language) -> Pasted:
    """The text's record with this number, counted from 1."""
    read = list(islice(read_text(text), number + 1))
    if len(read) < number:
        raise Malformed("no_such_record", count=len(read)) if read else Malformed("no_record_given")
    place, record = read[number - 1]
    if isinstance(record, Malformed):
        raise Malformed("record_unreadable", why=explain_at(record, place, language))
    verdict, illegal = judge(record), None
    if verdict.refusal and verdict.action:
        action, why = (
            record.actions[verdict.action - 1],
            explain_in_record(verdict.refusal, language),
        )
        illegal = IllegalMove(verdict.action, action.seat, str(action), verdict.refusal.code, why)
    events = enumerate([record.deal, *verdict.events], 1)
    steps = steps_in([Entry("", n, Stamped(event, 0, "import"), b"") for n, event in events])
    names, settled = names_in(record, language), verdict.hand.settlement
    return Pasted(record.deal.game, names, steps, settled, illegal, len(read) > number)
