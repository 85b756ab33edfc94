from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.cards import DECK
from domain.fair_deal import commitment_to, deal_cards, prove, shuffled
from domain.games import GAMES

SECRET = "5a" * 32


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_deal_shares_out_the_whole_deck_and_can_be_recomputed(game):
    hands, kitty = deal_cards(game, prove(SECRET, "1", ["福"]))
    assert sorted(sum(hands, kitty)) == sorted(game.deck)
    assert [len(hand) for hand in hands] == [game.hand_size] * 4
    assert deal_cards(game, prove(SECRET, "1", ["福"])) == (hands, kitty)


def test_every_order_of_a_small_deck_is_equally_likely():
    counts = Counter(shuffled(DECK[:4], prove(SECRET, str(n), [])) for n in range(12_000))
    assert chi_squared(counts, list(permutations(DECK[:4]))) < 49.7  # 23 degrees, p = 0.001.


def test_every_card_is_equally_likely_in_every_place():
    decks = (shuffled(DECK, prove(SECRET, str(n), [])) for n in range(2_000))
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    cells = [(place, card) for place in range(len(DECK)) for card in DECK]
    assert chi_squared(counts, cells) * 53 / 54 < 3_047  # 53² degrees, p = 0.001.


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=8), min_size=1, max_size=4))
def test_the_shuffle_depends_on_the_secret_the_label_and_every_contribution(words):
    proofs = [prove(SECRET, "1", words), prove(SECRET, "2", words), prove("5b" * 32, "1", words)]
    for index, word in enumerate(words):
        proofs.append(prove(SECRET, "1", [*words[:index], word + "!", *words[index + 1 :]]))
    assert len({shuffled(DECK, proof) for proof in proofs}) == len(proofs)


def test_contributions_cannot_be_regrouped_or_reordered():
    ways = [["ab", "c"], ["a", "bc"], ["c", "ab"], ["abc"], ["abc", ""]]
    assert len({shuffled(DECK, prove(SECRET, "1", words)) for words in ways}) == len(ways)


def test_a_proof_commits_to_its_secret_without_holding_it():
    proof = prove(SECRET, "1", [])
    assert proof.commitment == commitment_to(SECRET) != commitment_to("5b" * 32)
    assert SECRET not in repr(proof)
