// Every English word of the table. fr.js has the same type, so the type check fails if either lacks one.

/** @typedef {(count: number) => string} Counted */
/** @typedef {(text: string) => string} About */

/** @param {string} noun @returns {Counted} */
const counted = (noun) => (count) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const [hearts, heads, goats] = ["heart", "head", "goat"].map(counted);

export const en = {
  // Everywhere
  home: "Home",
  backHome: "Back to the start",
  close: "Close",
  cancel: "Cancel",
  carryOn: "Continue",
  loading: "One moment…",
  reconnecting: "Reconnecting…",
  unreachable: "The server can’t be reached. Check your connection and try again.",
  backInReach: "The connection is back. You can try again.",
  unexpected: "Something went wrong. Reload the page: your game is safe.",
  player: "Player",
  players: "Players",
  you: "you",
  anonymous: "Anonymous",
  hearts,
  goats,
  colours: { white: "White", blue: "Blue", yellow: "Yellow", black: "Black", red: "Red", green: "Green" },
  levels: { easy: "Easy", normal: "Normal", hard: "Hard" },
  edges: { left: "left", right: "right", bottom: "bottom", top: "top" },
  bot: /** @type {About} */ ((level) => `${level.toLowerCase()} bot`),

  // Getting to a table
  tagline: "Bet how high your goat will climb.",
  yourName: "Your name",
  playBots: "Play against bots",
  botOptions: "Number, level and pace of bots",
  botPace: "Pace of the bots",
  calm: "Calm",
  instant: "Instant",
  botLevel: "Bot level",
  otherWays: "Other ways to play",
  playFriends: "Table for friends",
  findTable: "Find a table",
  watch: "Watch a game",
  haveCode: "Got a table code?",
  join: "Join",
  noSuchCode: "No table has this code. Check it with whoever invited you.",
  myGames: "My games",
  noGamesYet: "Your games will be listed here.",
  youLeft: "You left",
  paused: "Paused",
  showMore: "Show more",
  abandoned: "Abandoned",
  welcome: "Welcome",
  invited: "You have an invitation to play",
  playAsNewGuest: "Start afresh as a guest",
  signInAgain: "Sign in again",
  signedOut: "This device was signed out. Unless you deleted your data, sign in again to find your games.",
  whoAreYou: "What shall we call you?",
  yourGoat: "Your goat",
  timePerTurn: "Time for each turn",
  unlimited: "No limit",
  whoMayJoin: "Who may join",
  byInvitation: "By invitation",
  everyone: "Everyone",
  publicHasClock: "A public table or a league game always has a clock: one minute, unless you pick another.",
  openTable: "Open the table",
  seekExplained: "Sit with whoever else is looking for a game. It starts when the table is full.",
  seek: "Find me a seat",
  openTables: "Tables with a free seat",
  noOpenTables: "Nobody is waiting just now.",
  beingPlayed: "Being played now",
  nothingToWatch: "No public game is being played just now.",

  // Clubs
  myClub: "My club",
  clubExplained:
    "Your club’s organiser can give you a code for online play. With it, your games with other members can count in the club’s leagues.",
  memberCode: "Code for online play",
  /** @param {string} name @param {string} club */
  welcomeToClub: (name, club) => `Welcome to ${club}, ${name}.`,
  accountKeepsClub:
    "Without an account, only this browser remembers you, and it may forget after some time away. Make one to keep your place in the club. It needs no email address.",
  myLeagues: "Leagues you can play in",
  countsFor: "League",
  justForFun: "None, just for fun",
  leagueGame: "A league game: members only, and no bots.",
  countsAtItsEnd: "It counts when it ends.",
  countsOnceApproved: "It counts once an organiser approves it.",
  organiserDecides: "An organiser decides whether it counts.",
  leagueIsClosed: "The league is closed, so it won’t count.",
  forfeitRule:
    "Whoever has left at the end, or has over a quarter of their moves made for them, forfeits: in the league they come last, and score nothing.",

  // The lobby
  table: "Table",
  tableGone: "This table doesn’t exist, or you have no seat at it.",
  satWithAccount: "Did you sit there with another account? Sign in.",
  waitingRoom: "Waiting for players",
  inviteFriends: "Invite your friends",
  qrCode: "QR code of the invite link",
  tableCode: "Table code",
  inviteLink: "Invite link",
  copy: "Copy",
  copied: "Link copied.",
  copyByHand: "The link is selected: copy it from there.",
  onlyThisComputer:
    "This link only works on this computer. To invite phones, open the page by its network address.",
  /** @param {number} taken @param {number} size */
  seated: (taken, size) => `${taken} of ${size} seated`,
  freeSeat: "Free seat",
  host: "host",
  remove: /** @type {About} */ ((name) => `Remove ${name}`),
  noClock: "No time limit.",
  clockOf: /** @type {About} */ ((time) => `Time for each turn: ${time}.`),
  addBot: "Add a bot",
  needsThree: "A game needs at least three players.",
  whoStarts: "The youngest starts",
  anyone: "Pick for us",
  start: "Start",
  sitDown: "Take a seat",
  startsWhenFull: "The game starts as soon as the table is full.",
  hostWillStart: "The host will start the game.",
  goToTable: "Go to the table",
  gameStarted: "Your game has started",
  seatLost: "You no longer have a seat at the table where you were waiting.",
  startsWithoutHost: "If the host has gone, it starts a minute after the table is full.",
  sitsDown: /** @type {About} */ ((name) => `${name} sits down`),
  leaveTable: "Leave the table",
  leaveFreesSeat: "Your seat will be free for someone else.",
  leaveToBot: "A bot will play for you until you come back. If everyone leaves, the game is abandoned.",
  leavePauses: "Everyone else is away, so the game will pause until someone comes back.",
  leaveEndsGame:
    "Only bots would be left, so the game will end for good. To finish it later, go to Home instead.",
  leaveClosesTable: "Nobody else is here, so the table will close.",
  leave: "Leave",
  stay: "Stay",

  // Play
  board: "The board. Each player’s place and bet are in the list of players.",
  round: /** @type {Counted} */ ((number) => `Round ${number}`),
  /** @param {number} number @param {number} rounds */
  roundOf: (number, rounds) => `Round ${number} of ${rounds}`,
  trickOf: /** @type {Counted} */ ((number) => `Trick ${number} of 8`),
  betting: "Bets",
  scores: "Scores",
  yourTurn: "Your turn",
  yourTurnToBet: "Your turn to bet",
  yourTurnToPlay: "Your turn: play a card",
  isBetting: /** @type {About} */ ((name) => `${name} is betting…`),
  isPlaying: /** @type {About} */ ((name) => `${name} is playing…`),
  movedTooLate: "Your move arrived too late: the game had moved on.",
  timeLeft: "Time left",
  hurry: "End their turn",
  watching: "You are watching this game.",
  away: "away, a bot is playing",
  botPlaysForYou: "A bot is playing for you.",
  botPlayed: "A bot played while you were away.",
  botFinished: "A bot finished this game for you.",
  clockMoved: "Time ran out: a move was made for you.",
  comeBack: "I’m back",
  width: "Width of the bet",
  place: "Place of the bet",
  rows: counted("row"),
  noTrick: "No trick",
  taken: "occupied",
  choosePlace: "Place…",
  touchBoard: "Pick a width, then touch the board.",
  betIsFinal: "Once confirmed, your bet is final.",
  confirm: "Confirm",
  confirmBet: /** @type {About} */ ((range) => `Confirm ${range}`),
  betOn: /** @type {About} */ ((place) => `bet on ${place}`),
  /** @param {string} name @param {string} range @param {number} pay */
  bets: (name, range, pay) => `${name} bets on ${range} for ${hearts(pay)}`,
  yourCards: "Your cards",
  /** @param {number} number @param {number} count */
  card: (number, count) => `${number}, ${heads(count)}`,
  /** @param {string} name @param {string} card */
  plays: (name, card) => `${name} plays ${card}`,
  takesTrick: /** @type {About} */ ((name) => `${name} takes the trick`),
  youTakeTrick: "You take the trick",
  lastTrick: /** @type {About} */ ((name) => `Last trick: ${name}`),
  /** @param {number} count @param {number} lowest @param {number} total */
  sum: (count, lowest, total) => `${heads(count)} + ${lowest} = ${total}`,
  /** @param {number} square @param {string} range */
  standing: (square, range) => `On ${square}, aiming for ${range}:`,
  toGo: /** @type {Counted} */ ((count) => `${count} to go`),
  roomFor: /** @type {Counted} */ ((count) => `in, ${count} to spare`),
  takeNoTrick: "in, take no trick",
  onTarget: "you’re in",
  tooFar: /** @type {Counted} */ ((count) => `${count} too far`),
  betWon: /** @type {Counted} */ ((count) => `Bet won: ${hearts(count)}`),
  fellShort: /** @type {Counted} */ ((count) => `${count} short`),
  nextRound: "Next round",
  seeResult: "See the result",
  betMissed: "Bet missed",
  roundOver: /** @type {Counted} */ ((number) => `Round ${number} is over`),

  // The end, and the replay
  scoreSheet: "Score sheet",
  sheetExplained: "Each round: hearts, square reached, bet.",
  rounds: "Rounds",
  total: "Total",
  rank: /** @type {Counted} */ ((rank) => `${rank}${["st", "nd", "rd"][rank - 1] ?? "th"}`),
  gameOver: "Game over",
  youWin: "You win!",
  wins: /** @type {About} */ ((name) => `${name} wins!`),
  shareWin: /** @type {About} */ ((names) => `${names} share the win!`),
  nobodyScored: "Nobody earned a heart.",
  wasAbandoned: "This game was abandoned.",
  rematch: "Rematch",
  rematchOffered: "A rematch is waiting for you.",
  joinRematch: "Join the rematch",
  rematchFull: "The rematch has no seat left for you.",
  goToRematch: "Go to the rematch",
  watchReplay: "Watch the replay",
  replay: "Replay",
  nothingToReplay: "This game ended before any card was dealt.",
  step: "Moment of the game",
  previousStep: "Previous step",
  nextStep: "Next step",
  play: "Play",
  pause: "Pause",
  hands: "Everyone’s cards",
  betsAreLaid: "The cards are dealt and the bets are laid",
  dealVerified: "Deal verified",
  dealWrong: "Deal doesn’t match",
  dealExplained:
    "Before play, the server showed the fingerprint of a secret seed. Your browser has just dealt every round again from that seed, and found the same cards. So no card changed during the game. It doesn’t show how the seed was picked.",
  dealWrongExplained:
    "The seed doesn’t match its fingerprint, or doesn’t give the cards that were played. Tell whoever runs this server.",
  commitment: "Fingerprint (SHA-256)",
  seed: "Seed",

  // The account
  account: "Account",
  signIn: "Sign in",
  signOut: "Sign out",
  signedInAs: /** @type {About} */ ((username) => `Signed in as ${username}`),
  haveAccount: "I already have an account",
  guestGamesStay: "The games you played here as a guest won’t follow you to that account.",
  keepMyGames: "Keep my games",
  makeAccount: "Make an account",
  accountExplained: "An account brings your games to any device. It needs no email address.",
  accountMade: "Your account is ready.",
  username: "Username",
  password: "Password",
  currentPassword: "Current password",
  newPassword: "New password",
  changePassword: "Change my password",
  passwordChanged: "Saved. Your other devices are signed out.",
  passwordAndCode: "Password and recovery code",
  lostPassword: "Lost password",
  knowPassword: "I know my password",
  recoveryCode: "Recovery code",
  keepRecoveryCode:
    "Write this code down with your username, and give it to nobody. It lets you back in if you lose your password.",
  recoveryCodeLife: "It is shown only now, works once, and replaces any earlier code.",
  keptIt: "I have kept it",
  noRecoveryCodeYet: "No code came. Get one below, under “Password and recovery code”.",
  recoveryCodeExplained:
    "A recovery code lets you back in if you lose your password. A new one replaces the last.",
  newRecoveryCode: "Get a new code",
  withoutRecoveryCode: "No code? Whoever runs this server can give you a reset link.",
  profile: "Profile",
  birthDate: "Date of birth (optional)",
  birthDateExplained: "Never shown. Among friends, the youngest starts.",
  save: "Save",
  saved: "Saved.",
  myData: "My data",
  privacy: "Privacy",
  notOverWifi: "Others on this Wi-Fi could read a password. An organiser’s is never taken here.",
  notAnOrganiser: "I’m not an organiser",
  download: "Download my data",
  deleteMe: "Delete my data",
  deleteExplained:
    "You will leave all your games, and your name and account will be erased. This can’t be undone.",
  deleteForGood: "Delete for good",
  dataDeleted: "Your data has been deleted, and all your devices are signed out.",

  // The rules
  rules: "Rules",
  ruleAim:
    "Three to six players, and as many rounds. Each round you get 8 of the 50 cards, and your goat starts from 0.",
  ruleTitles: { bet: "Bet", tricks: "Play eight tricks", score: "Score" },
  ruleBet:
    "In turn, lay your tile beside the rows where you think your goat will stop. The narrower the bet, the more it pays. Tiles on one side can’t overlap.",
  eitherEnd: "0 or 61+",
  ruleTricks:
    "Everyone plays one card, any card. The highest wins and leads next. The winner’s goat climbs by all the heads in the trick, plus its lowest card.",
  exampleWinner: "The 47 wins:",
  ruleScore:
    "If your goat stops within your bet, you earn its hearts. If not, nothing. The most hearts after the last round wins.",
  credit: "Kill Bique is a game by Günter Burkhardt, published by Gigamic. This table is unofficial.",

  // The coach
  guidedGame: "Learn with a guided game",
  gotIt: "Got it",
  skipGuide: "Stop the guide",
  tipHand:
    "These are your 8 cards. High ones win tricks, and each trick that you win moves your goat up the mountain.",
  tipBet:
    "Touch the board to bet where your goat will stop. The more high cards you hold, the further it goes. Not sure? Take a hint.",
  /** @param {number} count @param {string} range */
  tipPays: (count, range) =>
    `This tile pays ${hearts(count)} if your goat stops on ${range}, and nothing otherwise. The narrower a bet, the more it pays.`,
  /** @param {string} name @param {string} place */
  tipTaken: (name, place) =>
    `${name} has taken ${place}. Tiles on one side can’t overlap, so on that side those rows are gone.`,
  tipPlay: "Play any card: there are no suits. The highest takes the trick, and leads the next.",
  /** @param {string} name @param {number} card @param {number} count @param {number} lowest @param {number} total */
  tipTrick: (name, card, count, lowest, total) =>
    `${name} took that trick with the ${card}. It is worth ${total} squares: its ${heads(count)}, plus its lowest card, the ${lowest}.`,
  tipGoal:
    "This line says how far your goat is from your tile. Win tricks until it gets there, then try to lose them.",
  /** @param {number} rounds */
  tipScore: (rounds) =>
    `A goat that stopped within its bet earns the tile’s hearts. All go back to 0, and the most hearts after ${rounds} rounds wins.`,
  hint: "Hint",
  forLearners: "For learners",
  coachHints: "Hints, at a private table outside a league",
  hintsOff: "None",
  hintsForAll: "For everyone",
  /** @param {number} card */
  theCard: (card) => `the ${card}`,
  /** @param {string} chance */
  lessThan: (chance) => `under ${chance}`,
  /** @param {string} chance */
  about: (chance) => `about ${chance}`,
  /** @param {string} chance */
  moreThan: (chance) => `over ${chance}`,
  /** @param {string} range @param {string} chance @param {number} count */
  betChance: (range, chance, count) => `${range}: ${chance} chance of ${hearts(count)}.`,
  /** @param {string} chance */
  riskShort: (chance) => `The main risk is to fall short (${chance}).`,
  /** @param {string} chance */
  riskOver: (chance) => `The main risk is to go too far (${chance}).`,
  bestBet: "No bet earns more on average.",
  /** @param {string} range */
  betterBet: (range) => `The coach prefers ${range}.`,
  /** @param {string} card @param {string} chance */
  playThis: (card, chance) => `Play ${card}: your bet’s chance is then ${chance}.`,
  /** @param {string} card */
  outOfReach: (card) => `Your bet has little or no chance, whatever you play. The coach would play ${card}.`,
  littleDifference: "The choice of card makes little difference.",
  shouldTake: "It should take the trick.",
  shouldDuck: "It should leave the trick.",
  mayTake: "It may take the trick.",
  /** @param {string} card @param {string} chance */
  wouldFallShort: (card, chance) => `With ${card}, you fall short ${chance} of the time.`,
  /** @param {string} card @param {string} chance */
  wouldOvershoot: (card, chance) => `With ${card}, you go too far ${chance} of the time.`,
  reviewMyGame: "Review my game",
  review: "The coach’s review",
  reviewing: "The coach is going over your choices…",
  /** @param {string} chance @param {number} count */
  odds: (chance, count) => `${chance} for ${hearts(count)}`,
  /** @param {string} range @param {string} odds */
  youBet: (range, odds) => `You bet ${range} (${odds}).`,
  /** @param {string} card @param {string} odds */
  youPlayed: (card, odds) => `You played ${card} (${odds}).`,
  /** @param {string} move @param {string} odds @param {string} cost */
  wasBetter: (move, odds, cost) => `Better: ${move} (${odds}), by ${cost} ♥ on average.`,
  nothingToLearn: "Nothing to learn here: none of your choices was clearly worse than the best.",
  noChoiceMade: "You made no choice in this game.",
  choiceNotLuck: "The coach sees only what you could see, so it judges your choices and not your luck.",
};
