// An ended game, cut into the moments that the replay steps through.

/** @import { Replay, ReplayRound, Score, Seat } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */

/** @typedef {Scene & {hands: number[][], gone: number[]}} Step `gone` is the cards played so far this round */

/** @param {Replay} replay @param {Score[]} scores @returns {Step[]} */
export function stepsOf(replay, scores) {
  return replay.rounds.flatMap((round, index) => {
    const seats = replay.seats.map((seat) => ({
      ...seat,
      away: false,
      goats: 0,
      bet: round.bets[seat.seat] ?? null,
      hearts: scores.slice(0, index).reduce((sum, score) => sum + score.hearts[seat.seat], 0),
    }));
    return roundSteps(round, index + 1, seats, scores[index]);
  });
}

/** @param {ReplayRound} round @param {number} number @param {Seat[]} seats @param {Score | undefined} score */
function roundSteps({ hands, tricks }, number, seats, score) {
  const empty = { trick: null, plays: [], won: null, score: null, turn: null };
  /** @type {Step} */
  let step = { ...empty, round: number, seats, hands, gone: [] };
  const steps = [step];
  for (const trick of tricks) {
    trick.plays.forEach(({ card }, index) => {
      const won = index === trick.plays.length - 1 ? trick : null;
      step = {
        ...step,
        trick: trick.number,
        plays: trick.plays.slice(0, index + 1),
        won,
        gone: [...step.gone, card],
        seats: step.seats.map((seat) =>
          seat.seat === won?.winner ? { ...seat, goats: seat.goats + won.goats } : seat,
        ),
      };
      steps.push(step);
    });
  }
  if (!score) return steps;
  const paid = step.seats.map((seat) => ({ ...seat, hearts: seat.hearts + score.hearts[seat.seat] }));
  return [...steps, { ...step, ...empty, seats: paid, score }];
}
