"""The second half of an import: storing the checked hands that the club does not have yet."""

from collections import defaultdict
from collections.abc import Iterator

from application.club import Club
from application.folding import FoldingAlongside
from application.log.mapper import StoredEvent, Tip, chain_encoded, decode
from application.players import imported_player
from application.records.checking import CheckedHand
from application.records.identity import content_id, time_of, written_time
from domain.events import Dealt
from domain.record import actions_in
from projections.hands import NO_DEAL, deal_key, played_at
from projections.stored_hands import StoredHands

# Live tables wait while a commit holds the log.
HANDS_A_COMMIT = 50


class Importer:
    """A hand's stream follows from its record, so the log itself refuses to hold it twice.

    Looking first only saves work, and finds what a record with no id matches under another.
    """

    def __init__(self, club: Club) -> None:
        self._club = club
        self._stored_hands = StoredHands(club.databases.views)
        self._folding = FoldingAlongside(club)
        self._unfolded: list[CheckedHand] = []  # The last batch, which the read models may lack.
        self.hands_added = 0
        self.players_added = 0
        self.skipped = 0

    def store(self, batch: list[CheckedHand]) -> list[int]:
        """Gives the numbers of records that were skipped although their ids name other deals."""
        club = self._club
        self._folding.move_on(wait=not self._unfolded)
        new, clashes = self._sift(batch)
        self._unfolded = new
        self._add_players(new)
        added = 0
        for start in range(0, len(new), HANDS_A_COMMIT):
            now = club.clock.now()
            appends = [_chained(hand, now) for hand in new[start : start + HANDS_A_COMMIT]]
            added += sum(club.store.commit(appends))
        self.hands_added += added
        self.skipped += len(batch) - added
        return clashes

    def close(self) -> None:
        self._folding.close()

    def _sift(self, batch: list[CheckedHand]) -> tuple[list[CheckedHand], list[int]]:
        taken = self._stored_hands.deal_keys_of([hand.stream for hand in batch])
        named: defaultdict[str, list[CheckedHand]] = defaultdict(list)
        for hand in self._unfolded:
            taken[hand.stream] = key = deal_key(hand.deal)
            if _has_id(hand):
                named[key].append(hand)
        unnamed = [hand.deal for hand in batch if hand.stream not in taken and not _has_id(hand)]
        contents = set(self._contents_like(unnamed))
        new, clashes = [], []
        for hand in batch:
            key = deal_key(hand.deal)
            if hand.stream in taken:
                if taken[hand.stream] not in (key, NO_DEAL):
                    clashes.append(hand.number)
                continue
            if _has_id(hand):
                named[key].append(hand)
            else:
                contents.update(map(_content_of, named.pop(key, ())))
                if hand.stream in contents:
                    continue
            taken[hand.stream] = key
            new.append(hand)
        return new, clashes

    def _contents_like(self, deals: list[Dealt]) -> Iterator[str]:
        """The content ids of stored hands that may be the same as one of these."""
        timed = [deal for deal in deals if written_time(deal)]
        times = {played_at(deal, 0) for deal in timed}
        untimed = {deal_key(deal) for deal in deals if not written_time(deal)}
        for stream in {
            *self._stored_hands.dealt_as(set(map(deal_key, timed)), times),
            *self._stored_hands.dealt_as(untimed),
        }:
            entries = self._club.store.read(stream)
            if isinstance(deal := entries[0].event, Dealt):
                actions = actions_in(entry.event for entry in entries)
                yield content_id(deal, actions, time_of(deal, entries[0]))

    def _add_players(self, hands: list[CheckedHand]) -> None:
        club, handles = self._club, dict[str, str]()
        for hand in hands:
            handles.update(zip(hand.deal.players, hand.handles, strict=True))
        known, now = club.reads.players.by_id(handles), club.clock.now()
        if new := [
            imported_player(handle, now) for id, handle in handles.items() if id not in known
        ]:
            self.players_added += sum(club.store.commit(new))


def _has_id(hand: CheckedHand) -> bool:
    return bool(hand.deal.imported and hand.deal.imported.id)


def _content_of(hand: CheckedHand) -> str:
    events = (decode(stored).event for stored in _chained(hand, 0))
    return content_id(hand.deal, actions_in(events), written_time(hand.deal))


def _chained(hand: CheckedHand, now: int) -> list[StoredEvent]:
    return chain_encoded(Tip(hand.stream), hand.events, now, "import")
