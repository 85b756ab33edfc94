import asyncio
import os
import time
from contextlib import closing

import pytest

from application.log.mapper import Tip, chain
from application.review import cache, service
from application.review.service import Pending, Reviews
from application.review.strong_moves import MOST_WAITING, StrongMoves
from application.worker import Worker, WorkerLost
from domain.anshan.review import Review
from domain.chain import Stamped
from domain.errors import Refused
from domain.ids import derived_id
from tests.hands import deal_for, played_out, store_hand
from tests.rules.playing import bot
from tests.solver.test_strong_bots import positions, strong


def stored(club, label, game="anshan"):
    hand, settled = store_hand(club, game, label)
    club.follower.catch_up()
    return hand, settled


def awaited(reviews, hand):
    for _ in range(6_000):
        if isinstance(answer := reviews.request(hand), Review):
            return answer
        time.sleep(0.02)
    raise TimeoutError


def refusal(reviews, hand):
    with pytest.raises(Refused) as refused:
        awaited(reviews, hand)
    return refused.value.code


def test_a_review_is_solved_once_and_kept_for_this_solver(either_club, monkeypatch):
    hand, settled = stored(either_club, "0")
    with closing(Reviews(either_club.databases, either_club.history, seconds=0.1)) as reviews:
        assert reviews.request(hand) == Pending(0)
        found = awaited(reviews, hand)
    assert found.values[-1] == settled.scores[settled.soloist]
    either_club.follower.rebuild()
    with closing(Reviews(either_club.databases, either_club.history)) as reviews:
        assert reviews.request(hand) == found
    monkeypatch.setattr(cache, "SOLVER_VERSION", cache.SOLVER_VERSION + 1)
    with closing(Reviews(either_club.databases, either_club.history)) as reviews:
        assert reviews.request(hand) == Pending(0)


@pytest.fixture
def held_up(club):
    """Reviews whose worker is busy with something else."""
    with closing(Reviews(club.databases, club.history)) as reviews:
        reviews._worker.submit(time.sleep, 600)
        yield reviews


def test_the_queue_holds_a_hand_once_and_has_a_limit(club, held_up, monkeypatch):
    monkeypatch.setattr(service, "MOST_WAITING", 2)
    a, b, c = (stored(club, label)[0] for label in "abc")
    assert [held_up.request(hand).ahead for hand in (a, a, b, a, b)] == [0, 0, 1, 0, 1]
    assert refusal(held_up, c) == "reviews_busy"


def test_a_lost_review_is_reported_once_and_can_be_asked_for_again(club, held_up):
    hand, _ = stored(club, "a")
    held_up.request(hand)
    held_up.close()
    assert refusal(held_up, hand) == "review_failed"
    assert held_up.request(hand) == Pending(0)


def test_only_open_anshan_hands_are_reviewed(club, held_up):
    in_play, events = derived_id("h", "in play"), played_out(deal_for("anshan", "0"))[:20]
    club.store.commit([chain(Tip(in_play), [Stamped(event, 0, "bot") for event in events])])
    assert refusal(held_up, stored(club, "a", "bendi")[0]) == "not_reviewable"
    assert refusal(held_up, in_play) == refusal(held_up, "nonsense") == "not_found"


def test_a_worker_is_another_process_and_is_replaced_when_it_dies():
    with closing(Worker(niceness=3)) as worker:
        first = worker.submit(os.getpid).result()
        with pytest.raises(WorkerLost):
            worker.submit(os._exit, 1).result()
        assert len({os.getpid(), first, worker.submit(os.getpid).result()}) == 3
        assert worker.submit(os.nice, 0).result() == min(os.nice(0) + 3, 19)


@pytest.mark.anyio
async def test_strong_moves_give_way_to_quick_ones_rather_than_wait():
    hands = [
        next(hand for hand in positions(game, range(9), 5) if strong(hand) != bot(hand))
        for game in ("anshan", "bendi")
    ]
    hand = hands[0]
    with closing(StrongMoves(patience=600)) as moves:
        assert await moves.choose(hand) == bot(hand)  # Not loaded yet.
        await asyncio.wrap_future(moves.prepare())
        assert [await moves.choose(one) for one in hands] == list(map(strong, hands))
        crowd = await asyncio.gather(*(moves.choose(hand) for _ in range(MOST_WAITING + 2)))
        assert crowd[-2:] == [bot(hand)] * 2
        moves._worker.submit(time.sleep, 600)
        moves._patience = 0.01
        assert await moves.choose(hand) == bot(hand)  # Late.
    moves._patience = 600
    assert await moves.choose(hand) == bot(hand)  # Lost.
