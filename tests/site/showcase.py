"""A public club with hands of every sort in it."""

from random import Random
from types import SimpleNamespace

import pytest

from application.log.mapper import Tip, chain
from domain.actions import Escape, Pass
from domain.chain import Stamped
from domain.hand import abandon, begin, decide, fold, legal_actions
from domain.ids import derived_id
from sandayi.wiring import open_club
from tests.accounts.people import make_public
from tests.browsing import serving
from tests.clock import FakeClock
from tests.hands import deal_for, store_hand

MARKUP = "</script><b>%(x)s"
LONG_NAME = "W" * 64
HANDLES = ("王芳", MARKUP, LONG_NAME, "刘洋")


def events_after(deal, *actions):
    events = [deal]
    for action in actions:
        events += decide(fold(events), action)
    return events


def random_events(game, seed):
    random, events = Random(seed), [deal_for(game, str(seed))]
    while (hand := fold(events)).settlement is None:
        events += decide(hand, random.choice(legal_actions(hand, hand.turn)))
    return events


def _unusual_hands():
    anshan, bendi = (deal_for(game, "unusual", HANDLES) for game in ("anshan", "bendi"))
    return {
        "escaped": events_after(bendi, Escape(2)),
        "passed_out": events_after(anshan, *map(Pass, range(4))),
        "abandoned": [anshan, *abandon(begin(anshan), "director", MARKUP)],
        "unfinished": [bendi],
    }


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    """`hands` has ids by game or by what is unusual; `settled` each game's settlement."""
    with open_club(tmp_path_factory.mktemp("club"), clock=FakeClock()) as club:
        hands, settled = {}, {}
        for game in ("anshan", "bendi"):
            hands[game], settled[game] = store_hand(club, game, "shown", HANDLES)
        for name, events in _unusual_hands().items():
            hands[name] = derived_id("h", name)
            stamped = [Stamped(event, club.clock.now(), "person") for event in events]
            club.store.commit([chain(Tip(hands[name]), stamped)])
        make_public(club)
        club.follower.catch_up()
        with serving(club) as address:
            yield SimpleNamespace(club=club, address=address, hands=hands, settled=settled)
