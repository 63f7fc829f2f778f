// The coach's figures, put into words.

import { language } from "../../../shared/language.js";
import { rangeOf } from "../parts/names.js";
import { t } from "../words/language.js";

/** @import { Shapes } from "../api/types.js" */
/** @typedef {Shapes["CoachOption"]} Option */

const TOO_CLOSE = 0.03;
const LIKELY = 0.7;
// A chance comes from a sample of deals, as few as 20, so its 0 and its 1 prove nothing. Past these, no figure is shown.
const LOWEST_SHOWN = 0.05;
const HIGHEST_SHOWN = 0.95;

/** @param {number} chance */
export const percent = (chance) => new Intl.NumberFormat(language, { style: "percent" }).format(chance);

/**
 * A chance can be 5 points off, so it is shown in tens.
 * @param {number} chance
 * @param {Record<"lessThan" | "about" | "moreThan", (figure: string) => string>} say
 */
function roughly(chance, say) {
  if (chance < LOWEST_SHOWN) return say.lessThan(percent(LOWEST_SHOWN));
  if (chance >= HIGHEST_SHOWN) return say.moreThan(percent(HIGHEST_SHOWN));
  return say.about(percent(Math.round(chance * 10) / 10));
}

/** @param {number} chance */
const inWords = (chance) => roughly(chance, { lessThan: t.lessThan, about: t.about, moreThan: t.moreThan });

/** A chance in the few signs that fit on a card, where French has no room for its space. @param {number} chance */
export const inSigns = (chance) =>
  roughly(chance, {
    lessThan: (figure) => `<${figure}`,
    about: (figure) => figure,
    moreThan: (figure) => `>${figure}`,
  }).replace(/\s/, "");

/** @param {Option} option */
export const cardOf = ({ move }) => ("card" in move ? move.card : null);

/** Whether an option is for this bet. A stretch of the board is weighed once, for both sides. @param {Option} option @param {{low: number, high: number | null}} bet */
export const isFor = ({ move }, { low, high }) => "low" in move && move.low === low && move.high === high;

/** @param {Option} option */
const nameOfMove = ({ move }) => ("card" in move ? t.theCard(move.card) : rangeOf(move));

/** @param {Option} option @param {Option} best */
export function reasonForBet(option, best) {
  const { chance, short, over, pays } = option;
  const odds = t.betChance(nameOfMove(option), inWords(chance), pays);
  const verdict = option === best ? t.bestBet : t.betterBet(nameOfMove(best));
  if (chance >= HIGHEST_SHOWN) return `${odds} ${verdict}`;
  return `${odds} ${short > over ? t.riskShort(inWords(short)) : t.riskOver(inWords(over))} ${verdict}`;
}

/** @param {Option[]} options the best first */
export function reasonForCard(options) {
  const [best, worst] = [options[0], options[options.length - 1]];
  if (best.chance < LOWEST_SHOWN) return t.outOfReach(nameOfMove(best));
  const advice = t.playThis(nameOfMove(best), inWords(best.chance));
  if (best.chance - worst.chance < TOO_CLOSE || worst.chance >= HIGHEST_SHOWN)
    return `${advice} ${t.littleDifference}`;
  const takes = best.takes_trick ?? 0;
  const trick = takes > LIKELY ? t.shouldTake : takes < 1 - LIKELY ? t.shouldDuck : t.mayTake;
  return `${advice} ${trick} ${danger(worst, best)}`;
}

/** The risk, short or over, that the worse option raises most. @param {Option} worse @param {Option} best */
function danger(worse, best) {
  const isShort = worse.short - best.short > worse.over - best.over;
  return (isShort ? t.wouldFallShort : t.wouldOvershoot)(
    nameOfMove(worse),
    inWords(isShort ? worse.short : worse.over),
  );
}

/** @param {Shapes["Decision"]} decision */
export function lessonOf({ played, best, loss }) {
  const cost = new Intl.NumberFormat(language, { maximumFractionDigits: 1 }).format(loss);
  const odds = (/** @type {Option} */ option) => t.odds(inWords(option.chance), option.pays);
  const chose = cardOf(played) === null ? t.youBet : t.youPlayed;
  return `${chose(nameOfMove(played), odds(played))} ${t.wasBetter(nameOfMove(best), odds(best), cost)}`;
}
