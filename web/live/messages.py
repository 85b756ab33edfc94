"""What the server sends. All that is said of a hand comes from one viewer's view of it."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from application.tables.absences import StandIn
from application.tables.live import LiveHand
from application.tables.setting import Phrase, Sitter
from application.tables.table import Table
from domain.errors import Parameter, Problem
from domain.events import Scores, Settled
from domain.hand import legal_actions
from domain.offer import Offer, offer_of
from domain.view import Viewer
from web.frames import Frame, LiveFrames
from web.i18n import Language, gettext
from web.wording import explain
from web.wording.hands import OUTCOMES
from web.wording.play import say_phrase
from web.wording.settlements import settlement_lines


class Message(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    pass


class SeatShown(Struct, frozen=True):
    player: str
    name: str
    bot: bool
    online: bool
    stand_in: StandIn | None
    total: int | None
    note: str | None


class Button(Struct, frozen=True):
    button: str
    label: str


class ReadyButton(Struct, frozen=True):
    label: str
    at_once: bool


class TableMessage(Message, frozen=True, tag="table"):
    id: str
    game: str
    title: str
    home: str
    seat: int | None
    seats: list[SeatShown | None]
    hand: str | None
    paused: bool
    outage: bool
    grace_seconds: int
    notice: str | None
    next_deal_in: int | None
    buttons: list[Button]
    ready: ReadyButton | None
    commitment: str | None
    invitation: str | None


class Result(Struct, frozen=True):
    outcome: str
    title: str
    names: list[str]
    scores: Scores
    lines: list[str]
    replay: str | None
    dispute: str | None


class HandMessage(Message, frozen=True, tag="hand"):
    hand: str
    version: int
    seat: int | None
    frame: Frame
    time_left: int | None = None
    offer: Offer | None = None
    fine: int | None = None
    result: Result | None = None


class Place(Struct, frozen=True):
    table: str
    title: str
    summons: bool


class Places(Message, frozen=True, tag="places"):
    places: list[Place]


class Done(Message, frozen=True, tag="done"):
    id: str
    version: int | None = None
    hints: list[str] | None = None


class Refusal(Message, frozen=True, tag="refused"):
    id: str | None
    code: str
    message: str
    parameters: dict[str, Parameter]


class Closed(Message, frozen=True, tag="closed"):
    code: str
    message: str


encoded: Callable[[Message], bytes] = msgspec.json.Encoder().encode


def refusal(id: str | None, problem: Problem, language: Language) -> Refusal:
    return Refusal(id, problem.code, explain(problem, language), problem.parameters)


def places(tables: list[Table], language: Language) -> Places:
    return Places(
        [Place(t.id, say_phrase(t.setting.title, language), t.setting.summons) for t in tables]
    )


def table_message(table: Table, player: str | None, language: Language, now: int) -> TableMessage:
    def shown(one: Sitter) -> SeatShown:
        online = one.bot or table.is_online(one.player)
        stand_in = None if one.bot else table.stand_ins.get(one.player)
        note = say_phrase(one.note, language) if one.note else None
        return SeatShown(one.player, one.name, one.bot, online, stand_in, one.total, note)

    setting, sees = table.setting, table.viewer(player) is not None
    seat, ready = table.seat_of(player), None
    if seat is not None and (own := setting.seats[seat]) and own.ready:
        ready = ReadyButton(say_phrase(Phrase(own.ready), language), own.ready_at_once)
    return TableMessage(
        id=table.id,
        game=setting.game,
        title=say_phrase(setting.title, language),
        home=setting.home,
        seat=seat,
        seats=[shown(one) if one else None for one in setting.seats],
        hand=table.hand.stream.id if table.hand and sees else None,
        paused=setting.paused,
        outage=table.in_outage,
        grace_seconds=setting.grace_seconds,
        notice=say_phrase(setting.notice, language) if setting.notice else None,
        next_deal_in=setting.next_deal_at and max(setting.next_deal_at - now, 0),
        buttons=[Button(b, say_phrase(Phrase(b), language)) for b in table.buttons_for(player)],
        ready=ready,
        commitment=setting.commitment,
        invitation=setting.invitation,
    )


class HandMessages:
    """What each viewer is sent of a table's hand as it stands. Nothing is made twice."""

    def __init__(self, table: Table, live: LiveHand) -> None:
        self._table = table
        self._live = live
        self._frames = LiveFrames(live.stream.state)
        self._time_left = table.time_left()
        self._made: dict[tuple[Viewer, Language], bytes] = {}
        self._lines: dict[Language, list[str]] = {}

    def to(self, viewer: Viewer, language: Language) -> bytes:
        if (text := self._made.get((viewer, language))) is None:
            text = self._made[viewer, language] = encoded(self._message(viewer, language))
        return text

    def _message(self, viewer: Viewer, language: Language) -> HandMessage:
        stream, frame, offer = self._live.stream, self._frames.seen_by(viewer), None
        hand, seat = stream.state, viewer if isinstance(viewer, int) else None
        if seat is not None and seat == frame.turn and not self._live.has_escaped(seat):
            offer = offer_of(hand.deal.game, frame.hands[seat] or (), legal_actions(hand, seat))
        return HandMessage(
            hand=stream.id,
            version=stream.tip.version,
            seat=seat,
            frame=frame,
            time_left=self._time_left,
            offer=offer,
            fine=self._table.fine_for(seat),
            result=self._result(hand.settlement, seat, language) if hand.settlement else None,
        )

    def _result(self, settled: Settled, seat: int | None, language: Language) -> Result:
        setting, live = self._table.setting, self._live
        replay = None if setting.sealed else f"/hands/{live.stream.id}"
        if setting.practice:
            replay = setting.home
        disputable = replay and seat is not None and live.stream.state.deal.rated
        if language not in self._lines:
            self._lines[language] = settlement_lines(settled, setting.game, live.names, language)
        return Result(
            outcome=settled.outcome,
            title=gettext(language, OUTCOMES[settled.outcome]),
            names=list(live.names),
            scores=settled.scores,
            lines=self._lines[language],
            replay=replay,
            dispute=f"{replay}/dispute" if disputable else None,
        )
