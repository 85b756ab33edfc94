"""Simulated Swiss events and plain measures of a seating, for tests and the benchmark."""

from collections import Counter
from itertools import combinations
from random import Random

from tournaments.seating import Wishes, swiss_tables

NO_WISHES = Wishes()


def pairs(tables):
    return [pair for table in tables for pair in combinations(sorted(table), 2)]


def seated(tables):
    return sorted(player for table in tables for player in table)


def repeats(tables, met):
    return sum(met.get(pair, 0) for pair in pairs(tables))


def clashes(tables, wishes):
    return len(wishes.apart.intersection(pairs(tables)))


def score_range(tables, scores):
    return sum(max(scores[p] for p in table) - min(scores[p] for p in table) for table in tables)


def pins_hold(tables, wishes):
    return all(player in tables[table] for player, table in wishes.pinned.items())


def card_points(results):
    """Zero-sum scores in steps of five: few ties."""
    return [5 * (4 * result - sum(results)) for result in results]


def place_points(results):
    """A point for each opponent beaten: many ties."""
    return [sum(result > other for other in results) for result in results]


def swiss_event(players, rounds, seed, points=card_points):
    """Yield each round's (scores, met, tables), with players of unequal skill."""
    random = Random(seed)
    skills = [random.gauss(0, 2) for _ in range(players)]
    scores, met = [0] * players, Counter()
    for round_ in range(rounds):
        tables = swiss_tables(scores, met, NO_WISHES, seed + round_)
        yield list(scores), Counter(met), tables
        met.update(pairs(tables))
        for table in tables:
            results = [round(random.gauss(skills[player], 5)) for player in table]
            for player, won in zip(table, points(results), strict=True):
                scores[player] += won
