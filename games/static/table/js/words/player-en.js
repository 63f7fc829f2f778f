// The English words of js/player/. player-fr.js has the same type.

/** @typedef {(count: number) => string} Counted */
/** @typedef {(text: string) => string} About */

export const playerEn = {
  // My games, and friends
  waitingForYou: "Waiting for you",
  invitation: "Invitation",
  readyToStart: "Ready to start",
  seatToFill: "A seat to fill",
  takeSeatBack: "Take your seat back",
  pausedForYou: "You missed two turns. The game is paused until someone comes back.",
  waitingFor: /** @type {About} */ ((name) => `Waiting for ${name}.`),
  meanwhile: "While you were away",
  /** @type {(names: string, count: number) => string} */
  wontCome: (names) => `${names} won’t be coming.`,
  /** @type {(names: string, count: number) => string} */
  noAnswerYet: (names, count) => `${names} ${count === 1 ? "hasn’t" : "haven’t"} answered yet.`,
  fillTheSeat: "Invite someone else, or add a bot.",
  fillWithMember: "Invite another member.",
  timeToPlay: /** @type {About} */ ((time) => `Play by ${time}`),
  eachTurn: /** @type {About} */ ((time) => `${time} a turn`),
  accept: "Accept",
  decline: "Decline",
  playAgainWith: "Play again with…",
  noOpponents: "The people you play will be listed here.",
  chooseOpponents:
    "Choose up to five. The game starts once they have all accepted. If you choose only one, a bot takes the third seat.",
  /** @param {number} count @param {string} day */
  playedTogether: (count, day) => `${count} game${count === 1 ? "" : "s"}, last on ${day}`,
  invite: "Invite",
  inviteSomeone: /** @type {About} */ ((name) => `Invite ${name}`),
  inviteByName: "Invite someone you have met",
  invitationSent: "Invitation sent.",
  invitationLapsed: "This invitation is no longer open.",
  opponentGone: "Someone you chose can no longer be invited, so nothing was sent.",
  liveSeek: "Right now",
  slowSeek: "Slow game",
  slowSeatKept: "You can close this page: your seat is kept for a day after your last visit.",
  cannotSit: "You can’t sit at this table.",

  // Notifications
  notifications: "Notifications",
  notificationsOffer: "This is a slow game. Shall we tell you when it’s your turn?",
  notificationsExplained:
    "Be told of your turn, an invitation or the end of a game, even with this page closed.",
  whenMyTurn: "When it’s my turn:",
  notifyMe: "Notify me",
  notNow: "Not now",
  stopNotifying: "Stop notifications",
  notificationsAreOn: "Notifications are on for this device.",
  notificationsRefused:
    "This browser blocks our notifications. You can allow them in its settings for this site.",
  notificationsFailed: "This browser couldn’t turn notifications on. Try again later, or in another browser.",
  addToHomeScreen:
    "To be told of your turn, tap Share, then Add to Home Screen. If the app doesn’t know you, bring your games with “Continue on another device”, in your account.",

  // Devices
  myDevices: "My devices",
  thisDevice: "This device",
  otherDevice: "Another device",
  platforms: /** @type {Record<string, string>} */ ({
    ios: "iPhone or iPad",
    android: "Android",
    web: "Another browser",
  }),
  since: /** @type {About} */ ((day) => `Since ${day}`),
  disconnect: "Disconnect",
  continueElsewhere: "Continue on another device",
  transferQr: "QR code that signs another device in",
  oneUseCode: "One-use code",
  howToTransfer:
    "Scan this with the other device. Or open this site there, choose “Sign in” and type the code.",
  keepCodeSecret: "It works once, for 10 minutes. Whoever has it can play as you, so give it to nobody.",
  deviceArrived: "Your other device is signed in.",
  playElsewhere: "I already play on another device",
  seatedElsewhere: "I already have a seat here, or play on another device",
  whereToGetCode:
    "On the device or browser where you already play, tap your name on the first screen, then “Continue on another device”.",
  transferCode: "Code from your other device",
  useCode: "Use this code",
  continueHere: "Continue on this device",
  continueHereExplained:
    "This link brings your games here. Use it only if you made it yourself, on your other device.",
  replacesPlayer: /** @type {About} */ (
    (name) =>
      `This signs ${name} out of this browser. Without an account or another device, that player’s games will be lost.`
  ),
  welcomeBack: /** @type {About} */ ((name) => `Welcome back, ${name}.`),
  tableIsFull: "This table is full.",
  startedWithout: "This game has already started.",
  seatIsYours: "Is one of the seats yours?",
  seatElsewhere:
    "A link from a chat app often opens in another browser, which doesn’t know you. Your seat is safe: get it back with a code, or with your account.",

  // Blocks and reports
  block: "Block",
  blockExplained:
    "Someone you block can’t invite you or meet you at a public table, and isn’t told. A table where you both sit goes on, but you can leave it.",
  nowBlocked: /** @type {About} */ ((name) => `You have blocked ${name}.`),
  unblock: "Unblock",
  unblockSomeone: /** @type {About} */ ((name) => `Unblock ${name}`),
  nowUnblocked: /** @type {About} */ ((name) => `You have unblocked ${name}.`),
  blockedPlayers: "Blocked players",
  reportFor: "Report to whoever runs this site",
  reasons: { name: "Offensive name", stalling: "Holds up the game", cheating: "Cheats" },
  report: "Send the report",
  reported: "Thank you. Your report was sent.",

  // The club's meeting
  /** @param {string} club @param {string} league */
  todayAt: (club, league) => `Today: ${club}, ${league}`,
  gameNumber: /** @type {Counted} */ ((number) => `Game ${number}`),
  tableNumber: /** @type {Counted} */ ((number) => `Table ${number}`),
  withPlayers: /** @type {About} */ ((names) => `with ${names}`),
  notDrawnYet: "The tables aren’t drawn yet.",
  notInDraw: "You aren’t in the draw. If you are playing today, tell the organiser.",
  allGamesPlayed: "You have no other table for now.",
  sheetStates: /** @type {Record<string, string>} */ ({ reported: "Sent", void: "Void" }),
  goToMyTable: "Go to my online table",
  dealtHere: "If this game is played online, it will open here when the organiser deals it.",
  joinClub: "Join a club",
  firstName: "First name",
  lastName: "Surname",
  askToJoin: "Ask to join",
  organiserWillApprove: "Type your name as the club knows it. An organiser will then approve your request.",
  /** @param {{first_name: string, last_name: string}} names */
  requestWaits: ({ first_name, last_name }) =>
    `Your request, as ${first_name} ${last_name}, is waiting for an organiser.`,
  requestApproved: "Your request is approved. On the day, Home shows your table.",
  requestDeclined: "Your request was declined. If that is a mistake, speak to an organiser.",
  changeRequest: "Correct my name, and ask again",
  openPad: "Open the score pad",
  pad: "Score pad",
  /** @param {string} rank @param {number} count */
  yourRank: (rank, count) => `In the standings, you are ${rank} of ${count}.`,
};
