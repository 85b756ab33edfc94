"""Judges hands, tournaments and dockets again, from their events in the order they were stored."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.chain import Entry
from domain.events import Dealt, Event, Settled
from domain.faults import Fault, fault_at
from domain.games import GAMES, HAND_EVENTS
from domain.hand import Hand
from domain.ids import is_id
from domain.players import PlayerAdded, player_id
from domain.replaying import Replay, is_whole, proof_gives, replay_of_hand, secret_gives
from domain.restores import RESTORES_STREAM, Restored
from domain.sitting import drawn_bidder
from tournaments.dealing import deal_for
from tournaments.disputes import scored_alone
from tournaments.docket import Docket, evolve_docket
from tournaments.events import TOURNAMENT_EVENTS, Announced, ResultRecorded, SecretRenewed
from tournaments.evolve import after, evolve
from tournaments.paper import HandEntered
from tournaments.plan import checked
from tournaments.redeciding import Ending, decide_again, decide_docket_again
from tournaments.state import Tournament

# Reads a stream again, up to and including a version, or to its end.
Recall = Callable[[str, int | None], list[Entry]]

_JUDGED = (*HAND_EVENTS, *TOURNAMENT_EVENTS)
_SECRET = re.compile("[0-9a-f]{64}")


@dataclass
class Tally:
    hands: int = 0
    deals_recomputed: int = 0
    tournaments: int = 0


class Referee:
    """Given a way to `recall` streams, it keeps only the hands and tournaments under way."""

    def __init__(self, recall: Recall | None = None) -> None:
        self.tally = Tally()
        self.tournaments: dict[str, Replay[Tournament]] = {}
        self._recall = recall
        self._hands: dict[str, Replay[Hand]] = {}
        self._endings: dict[str, Ending] = {}  # Of hands that their tournaments have yet to record.

    def judge(self, entry: Entry) -> None:
        stream, event = entry.stream, entry.stamped.event
        if hand := self._hands.get(stream):
            hand.step(entry)
            if type(event) is Settled:
                del self._hands[stream]
                if hand.state.deal.placing:
                    self._endings[stream] = event, entry.hash.hex()
        elif isinstance(event, Dealt) and entry.version == 1 and is_id("h", stream):
            self._deal(entry, event)
        elif is_id("t", stream):
            self._tournament_event(entry, event)
        elif is_id("d", stream) and self._recall:
            _lone_docket(entry, self._recall).step(entry)
        elif is_id("h", stream) or isinstance(event, _JUDGED) or _is_misnamed(stream, event):
            raise fault_at("event_misplaced", entry)

    def finish(self) -> None:
        """A command's events are stored together, so none can still be on its way."""
        replays: dict[str, Replay[Any]] = {**self._hands, **self.tournaments}
        for stream, replay in replays.items():
            if replay.owed:
                raise Fault("stream_cut_short", stream=stream)

    def _deal(self, entry: Entry, deal: Dealt) -> None:
        try:
            fair = self._is_fair(entry, deal)
            self._hands[entry.stream] = replay_of_hand(deal)
        except Exception as error:
            raise fault_at("deal_unfair", entry) from error
        if not fair:
            raise fault_at("deal_unfair", entry)
        self.tally.hands += 1
        self.tally.deals_recomputed += deal.proof is not None

    def _is_fair(self, entry: Entry, deal: Dealt) -> bool:
        if placing := deal.placing:
            t = self.tournaments[placing.tournament].state
            live = t.rounds[-1]
            table = live.table(placing.table)
            if table.in_play is None or table.in_play.hand != entry.stream:
                return False
            return deal == deal_for(t, live, table, table.in_play, deal.salt)
        if (proof := deal.proof) is None:
            return entry.stamped.by != "system" and is_whole(deal)
        if GAMES[deal.game].draws_first_bidder and deal.first != drawn_bidder(proof):
            return False
        revealed = proof.secret is not None and secret_gives(proof.secret, proof)
        return revealed and proof_gives(proof, deal) and is_whole(deal)

    def _tournament_event(self, entry: Entry, event: Event) -> None:
        stream = entry.stream
        if entry.version == 1:
            self.tournaments[stream] = self._replay_from(_announced(entry))
            self.tally.tournaments += 1
            return
        if stream not in self.tournaments and self._recall:
            first, *rest = self._recall(stream, entry.version - 1)
            t = after(_announced(first), (earlier.event for earlier in rest))
            self.tournaments[stream] = self._replay_from(t)
        if isinstance(event, ResultRecorded):
            self._check_result(entry, event)
        elif isinstance(event, SecretRenewed):
            self._check_renewal(entry, event)
        replay = self.tournaments[stream]
        replay.step(entry)
        self.tally.hands += isinstance(event, HandEntered)
        if self._recall and replay.state.is_over and not replay.owed:
            del self.tournaments[stream]

    def _check_result(self, entry: Entry, result: ResultRecorded) -> None:
        ending = self._endings.get(result.hand)
        hand = result.hand if is_id("h", result.hand) else "?"
        if ending is None:
            raise Fault("hand_missing", stream=entry.stream, version=entry.version, hand=hand)
        if ending[1] != result.last_hash:
            raise Fault("hand_rewritten", stream=entry.stream, version=entry.version, hand=hand)

    def _check_renewal(self, entry: Entry, renewal: SecretRenewed) -> None:
        """Only a restore excuses a new secret. A bundle holds none, so it gets a notice."""
        if not _SECRET.fullmatch(renewal.secret):
            raise fault_at("decision_differs", entry)
        if self._recall and not any(
            isinstance(restore := one.event, Restored)
            and (restore.backup_at, one.stamped.at) == (renewal.backup_at, renewal.at)
            and one.position < entry.position
            and not restore.nothing_lost
            for one in self._recall(RESTORES_STREAM, None)
        ):
            raise fault_at("event_misplaced", entry)

    def _replay_from(self, t: Tournament) -> Replay[Tournament]:
        return Replay(t, evolve, partial(decide_again, endings=self._endings), "decision_differs")


def _is_misnamed(stream: str, event: Event) -> bool:
    return isinstance(event, PlayerAdded) and stream != player_id(event.handle)


def _announced(entry: Entry) -> Tournament:
    event = entry.event
    try:
        if isinstance(event, Announced) and event.id == entry.stream:
            checked(event.plan)
            if _SECRET.fullmatch(event.secret):
                return evolve(None, event)
    except Exception as error:
        raise fault_at("decision_differs", entry) from error
    raise fault_at("decision_differs", entry)


def _lone_docket(entry: Entry, recall: Recall) -> Replay[Docket]:
    hand = "h" + entry.stream[1:]
    played = recall(hand, None)
    if not played or played[-1].position > entry.position:
        raise Fault("hand_missing", stream=entry.stream, version=entry.version, hand=hand)
    deal, settled = played[0].event, played[-1].event
    if not isinstance(deal, Dealt) or not isinstance(settled, Settled) or deal.placing:
        raise fault_at("event_misplaced", entry)
    scored, docket = scored_alone(hand, deal, settled), Docket()
    for earlier in recall(entry.stream, entry.version - 1):
        docket = evolve_docket(docket, earlier.event)
    return Replay(docket, evolve_docket, partial(decide_docket_again, scored), "decision_differs")
