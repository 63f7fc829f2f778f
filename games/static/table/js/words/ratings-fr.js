// The French words of Play now, the daily deal and ratings.

import { fr } from "./fr.js";

/** @param {number} count @param {string} words each takes the plural */
const some = (count, words) => `${count} ${count < 2 ? words : words.replace(/\S+/g, "$&s")}`;

/** @param {number} lead */
const gap = (lead) => (lead > 0 ? `${lead} de plus` : lead < 0 ? `${-lead} de moins` : "Autant");

/** @type {typeof import("./ratings-en.js").ratingsEn} */
export const ratingsFr = {
  // Play now
  playNow: "Jouer maintenant",
  peopleAround: (count) => `${some(count, "joueur")} en ligne, et des robots.`,
  nobodyAround: "Personne en ligne : place aux robots.",
  practice: "Pour s’entraîner : avec conseils, sans chrono ni cote.",
  startsIn: (seconds) => `Début dans ${seconds} s`,
  starting: "C’est parti…",
  botsWillFill: "Des robots prendront les places restées libres.",
  ratedGame: "Cette partie compte pour votre cote, et se joue sans conseils.",
  ratedUnlessChosen:
    "Cette partie compte pour votre cote, sauf si un robot est ajouté ou si quelqu’un choisit cette table.",
  leaveEndsRated:
    "Il ne resterait que des robots : la partie sera abandonnée pour de bon. Pour votre cote, ce sera une dernière place.",
  lastUnlessBack: "Pour votre cote, ce sera une dernière place, sauf si vous revenez vite.",
  ratedForfeit:
    "Pour la cote, quitter la partie, ou laisser jouer à sa place plus d’un quart de ses coups, vaut une dernière place.",
  ratingChange: (change) => `Votre cote : ${change}`,
  playAgain: "Rejouer",

  // The daily deal
  dailyDeal: "Donne du jour",
  sameCards: "Les mêmes cartes pour tous",
  dailyBegun: "Finissez votre partie",
  streak: (days) => `Série : ${some(days, "jour")}`,
  leavePausesDaily:
    "La donne du jour sera en pause, et personne ne jouera pour vous. Vous pourrez la reprendre depuis l’accueil.",
  youMade: (count) => `Votre score : ${fr.hearts(count)}`,
  againstPar: (lead, par) =>
    `${gap(lead)} que le par : à votre place, le robot difficile gagne ${fr.hearts(par)}.`,
  rankAmong: (rank, count) => `${rank} sur ${count}`,
  amongEveryone: (place) => `Parmi ceux qui ont fini, vous êtes ${place}.`,
  onlyFinisher: "Personne d’autre n’a fini cette donne.",
  everyonesHearts: "Les cœurs de chacun",
  madeBy: (count, players) => `${fr.hearts(count)} : ${some(players, "joueur")}`,
  newDealAt: (time) => `Nouvelle donne chaque jour à ${time}.`,
  shareResult: "À partager, sans dévoiler de carte",
  dailyLine: (day, count, par) => `${count} ♥ (par ${par}) à la donne du ${day} de Kill Bique. À vous !`,
  lineCopied: "Résultat copié.",
  copyLineByHand: "Le résultat est sélectionné : il ne reste qu’à le copier.",

  // The profile, and the leaderboard
  myProfile: "Mon profil",
  myRating: "Ma cote",
  ratedGames: (count) => some(count, "partie cotée"),
  provisionalExplained:
    "Elle est provisoire jusqu’à 10 parties cotées, comme celles de « Jouer maintenant ».",
  curveRange: (count, low, high) => `Entre ${low} et ${high} sur ${some(count, "partie")}.`,
  gamesWon: "Parties gagnées",
  allGames: "En tout",
  againstPeople: "Entre humains",
  withBots: "Avec des robots",
  playedForMe: "En mon absence",
  betsWon: "Mises gagnées",
  betWidths: {
    "2_rows": "2 lignes",
    "3_rows": "3 lignes",
    "4_rows": "4 lignes",
    bottom: "Aucun pli",
    top: "61+",
  },
  outOf: (part, whole) => `${part} sur ${whole}`,
  leaderboard: "Classement",
  seeLeaderboard: "Voir le classement",
  isListed: "Vous avez choisi d’y figurer : tout joueur peut voir votre nom et votre cote.",
  isNotListed: "Vous n’y figurez pas. Seuls vos anciens adversaires peuvent voir votre cote.",
  whoIsListed:
    "Le classement montre les comptes qui l’ont choisi, avec 10 parties cotées, dont une dans les 30 derniers jours.",
  listMe: "Y figurer",
  unlistMe: "Ne plus y figurer",
  nobodyListed: "Personne ne figure au classement pour le moment.",

  // Someone's seat
  aboutPerson: (name) => `${name} : voir sa cote, bloquer ou signaler`,
  theirRating: (value, provisional) => `Cote : ${value}${provisional ? " (provisoire)" : ""}`,
  notRatedYet: "Pas encore de cote",
  headToHead: (ahead, level, behind) =>
    `Vous : ${ahead} fois devant, ${level} à égalité, ${behind} derrière.`,
  noGameTogether: "Aucune partie finie ensemble, hors championnat.",
  notMetYet: "Sa cote s’affichera après une partie ensemble.",
};
