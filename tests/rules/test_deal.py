import hashlib

import pytest

from games.rules.deal import commitment, deal

SEED = "0123456789abcdef" * 4


def test_the_commitment_is_the_hex_sha256_of_the_seeds_text():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_every_deal_can_be_recomputed_by_the_published_formula(size):
    for number in range(1, size + 1):
        by_digest = {
            hashlib.sha256(b"%s:%d:%d" % (SEED.encode(), number, c)).digest(): c for c in range(1, 51)
        }
        deck = [by_digest[digest] for digest in sorted(by_digest)]
        expected = [sorted(deck[8 * seat : 8 * seat + 8]) for seat in range(size)]
        assert [list(hand) for hand in deal(SEED, number, size)] == expected


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_each_player_gets_eight_cards_and_no_card_is_dealt_twice(size):
    hands = deal(SEED, 1, size)
    assert [len(hand) for hand in hands] == [8] * size
    assert len(set().union(*hands)) == 8 * size


def test_each_round_and_each_seed_shuffles_anew():
    assert len({deal(seed, number, 4) for seed in (SEED, SEED[::-1]) for number in range(1, 5)}) == 8
