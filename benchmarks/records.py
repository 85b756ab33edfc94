"""Files of hand records for the commands to work on."""

import json
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

from domain.games import GAMES
from domain.record import Record, write_record
from tests.rules.playing import bot, play_out, random_deal

MOST_DEALS = 2_000
PLAYERS = 500


def write_hands(path: Path, count: int, seed: int) -> None:
    """Bots' hands of both games in turn, with no ids, each with its own players and time."""
    random, start = Random(seed), datetime(2026, 1, 1, tzinfo=UTC)
    games = islice(cycle(GAMES), min(count, MOST_DEALS))
    deals = (random_deal(game, random.getrandbits(64)) for game in games)
    # Kept as text, so that this process stays smaller than those whose memory it measures.
    played = [
        json.dumps(write_record(Record(deal, play_out(deal, [bot] * 4)[1]))) for deal in deals
    ]
    with path.open("w", encoding="utf-8") as file:
        for number, hand in zip(range(count), cycle(played)):
            own = {
                "players": [f"选手{n}" for n in random.sample(range(PLAYERS), 4)],
                "played_at": (start + timedelta(minutes=number)).isoformat(),
            }
            print(json.dumps(json.loads(hand) | own, ensure_ascii=False), file=file)
