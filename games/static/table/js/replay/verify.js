// Checks, in this browser, that the cards played are those fixed before the game began.

import { recall, remember } from "../../../shared/storage.js";
import { sha256 } from "../lib/sha256.js";

/** @import { Replay, View } from "../api/types.js" */

const DECK_SIZE = 50;
const HAND_SIZE = 8;
const GAMES_REMEMBERED = 100;

/** @returns {[string, string][]} game ids and their commitments, newest first */
const commitments = () => recall("commitments") ?? [];

/** Stores the first commitment seen for the deal, since one seen before the end proves more. @param {View} view */
export function rememberCommitment({ id, deal }) {
  if (commitments().some(([known]) => known === id)) return;
  remember("commitments", [[id, deal.commitment], ...commitments()].slice(0, GAMES_REMEMBERED));
}

/** @param {View} view */
export const commitmentOf = ({ id, deal }) => new Map(commitments()).get(id) ?? deal.commitment;

/** @param {string} seed @param {number} round */
function shuffle(seed, round) {
  return Array.from({ length: DECK_SIZE }, (_, index) => index + 1)
    .map((card) => ({ card, digest: sha256(`${seed}:${round}:${card}`) }))
    .sort((a, b) => (a.digest < b.digest ? -1 : 1))
    .map(({ card }) => card);
}

/** @param {number[]} cards */
const inOrder = (cards) => String([...cards].sort((a, b) => a - b));

/** @param {Replay} replay @param {string} commitment */
export function dealIsSound({ seed, rounds }, commitment) {
  if (sha256(seed) !== commitment) return false;
  return rounds.every(({ hands, tricks }, index) => {
    const deck = shuffle(seed, index + 1);
    const dealt = hands.map((_, seat) => deck.slice(seat * HAND_SIZE, (seat + 1) * HAND_SIZE));
    const unplayed = dealt.map((cards) => new Set(cards));
    return (
      hands.every((cards, seat) => inOrder(cards) === inOrder(dealt[seat])) &&
      tricks.flatMap((trick) => trick.plays).every(({ seat, card }) => unplayed[seat].delete(card))
    );
  });
}
