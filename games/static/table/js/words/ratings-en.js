// The English words of Play now, the daily deal and ratings. ratings-fr.js has the same type.

import { en } from "./en.js";

/** @typedef {(count: number) => string} Counted */
/** @typedef {(text: string) => string} About */

/** @param {number} count @param {string} noun */
const some = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const ratingsEn = {
  // Play now
  playNow: "Play now",
  peopleAround: /** @type {Counted} */ ((count) => `${some(count, "player")} around. Bots fill empty seats.`),
  nobodyAround: "Nobody is around: bots will play you.",
  practice: "For practice: with hints, no clock and no rating.",
  startsIn: /** @type {Counted} */ ((seconds) => `Starts in ${seconds} s`),
  starting: "Starting…",
  botsWillFill: "Bots will take the seats that stay empty.",
  ratedGame: "This game counts for your rating, and has no hints.",
  ratedUnlessChosen: "This game counts for your rating, unless a bot is added or someone picks this table.",
  leaveEndsRated:
    "Only bots would be left, so the game will end for good. For your rating, you will come last.",
  lastUnlessBack: "For your rating you will come last, unless you are back soon.",
  ratedForfeit:
    "For the rating, whoever leaves the game, or has over a quarter of their moves made for them, comes last.",
  ratingChange: /** @type {About} */ ((change) => `Your rating: ${change}`),
  playAgain: "Play again",

  // The daily deal
  dailyDeal: "Daily deal",
  sameCards: "The same cards for everyone",
  dailyBegun: "Finish your game",
  streak: /** @type {Counted} */ ((days) => `${days}-day streak`),
  leavePausesDaily: "The daily deal will pause, and nobody will play for you. You can resume it from Home.",
  youMade: /** @type {Counted} */ ((count) => `You made ${en.hearts(count)}`),
  /** @param {number} lead @param {number} par */
  againstPar: (lead, par) =>
    `${lead ? `${Math.abs(lead)} ${lead > 0 ? "more" : "fewer"} than` : "Level with"} par: the hard bot makes ${par} from your seat.`,
  /** @param {string} rank @param {number} count */
  rankAmong: (rank, count) => `${rank} of ${count}`,
  amongEveryone: /** @type {About} */ ((place) => `Among those who have finished, you are ${place}.`),
  onlyFinisher: "Nobody else has finished this deal.",
  everyonesHearts: "Everyone’s hearts",
  /** @param {number} count @param {number} players */
  madeBy: (count, players) => `${en.hearts(count)}: ${some(players, "player")}`,
  newDealAt: /** @type {About} */ ((time) => `A new deal comes each day at ${time}.`),
  shareResult: "Share your result: it shows no card",
  /** @param {string} day @param {number} count @param {number} par */
  dailyLine: (day, count, par) => `${count} ♥ (par ${par}) in Kill Bique’s daily deal of ${day}. Your turn!`,
  lineCopied: "Result copied.",
  copyLineByHand: "Your result is selected: copy it from there.",

  // The profile, and the leaderboard
  myProfile: "My profile",
  myRating: "My rating",
  ratedGames: /** @type {Counted} */ ((count) => some(count, "rated game")),
  provisionalExplained: "It is provisional until 10 rated games, such as those of “Play now”.",
  /** @param {number} count @param {number} low @param {number} high */
  curveRange: (count, low, high) => `Between ${low} and ${high} over ${some(count, "game")}.`,
  gamesWon: "Games won",
  allGames: "In all",
  againstPeople: "Against people",
  withBots: "With bots at the table",
  playedForMe: "While away",
  betsWon: "Bets won",
  betWidths: /** @type {Record<string, string>} */ ({
    "2_rows": "2 rows",
    "3_rows": "3 rows",
    "4_rows": "4 rows",
    bottom: "No trick",
    top: "61+",
  }),
  /** @param {number} part @param {number} whole */
  outOf: (part, whole) => `${part} of ${whole}`,
  leaderboard: "Leaderboard",
  seeLeaderboard: "See the leaderboard",
  isListed: "You chose to be listed: any player may see your name and rating.",
  isNotListed: "You aren’t listed. Only people you have played can see your rating.",
  whoIsListed:
    "The leaderboard shows accounts that chose it, with 10 rated games, one of them in the last 30 days.",
  listMe: "List me",
  unlistMe: "Stop listing me",
  nobodyListed: "Nobody is on the leaderboard just now.",

  // Someone's seat
  aboutPerson: /** @type {About} */ ((name) => `${name}: rating, block or report`),
  /** @param {number} value @param {boolean} provisional */
  theirRating: (value, provisional) => `Rating: ${value}${provisional ? " (provisional)" : ""}`,
  notRatedYet: "No rating yet",
  /** @param {number} ahead @param {number} level @param {number} behind */
  headToHead: (ahead, level, behind) => `You: ${ahead} ahead, ${level} level, ${behind} behind.`,
  noGameTogether: "No finished game together, outside leagues.",
  notMetYet: "Their rating shows once you have played a game together.",
};
