// The French words of js/player/.

/** @type {typeof import("./player-en.js").playerEn} */
export const playerFr = {
  // My games, and friends
  waitingForYou: "On vous attend",
  invitation: "Invitation",
  readyToStart: "À lancer",
  seatToFill: "Place à pourvoir",
  takeSeatBack: "Reprenez la main",
  pausedForYou: "Vous avez manqué deux tours. La partie est en pause jusqu’au retour de quelqu’un.",
  waitingFor: (name) => `On attend ${name}.`,
  meanwhile: "En votre absence",
  wontCome: (names, count) => `${names} ne ${count < 2 ? "viendra" : "viendront"} pas.`,
  noAnswerYet: (names, count) => `${names} ${count < 2 ? "n’a" : "n’ont"} pas encore répondu.`,
  fillTheSeat: "Invitez quelqu’un d’autre, ou ajoutez un robot.",
  fillWithMember: "Invitez un autre membre.",
  timeToPlay: (time) => `Avant ${time}`,
  eachTurn: (time) => `${time} par tour`,
  accept: "Accepter",
  decline: "Refuser",
  playAgainWith: "Rejouer avec…",
  noOpponents: "Les personnes avec qui vous jouez s’afficheront ici.",
  chooseOpponents:
    "Choisissez jusqu’à cinq personnes. La partie commence quand toutes ont accepté. À deux, un robot prend la troisième place.",
  playedTogether: (count, day) =>
    count < 2 ? `1 partie, le ${day}` : `${count} parties, la dernière le ${day}`,
  invite: "Inviter",
  inviteSomeone: (name) => `Inviter ${name}`,
  inviteByName: "Inviter une personne déjà rencontrée",
  invitationSent: "Invitation envoyée.",
  invitationLapsed: "Cette invitation n’est plus valable.",
  opponentGone: "Une des personnes choisies ne peut plus être invitée. Rien n’a été envoyé.",
  liveSeek: "En direct",
  slowSeek: "Partie lente",
  slowSeatKept: "Vous pouvez fermer cette page : votre place est gardée un jour après votre dernière visite.",
  cannotSit: "Vous ne pouvez pas prendre place à cette table.",

  // Notifications
  notifications: "Notifications",
  notificationsOffer: "C’est une partie lente. Faut-il vous prévenir quand c’est à vous ?",
  notificationsExplained:
    "Votre tour, une invitation, la fin d’une partie : on vous prévient, même si cette page est fermée.",
  whenMyTurn: "Quand c’est à moi :",
  notifyMe: "Me prévenir",
  notNow: "Plus tard",
  stopNotifying: "Couper les notifications",
  notificationsAreOn: "Les notifications sont activées sur cet appareil.",
  notificationsRefused:
    "Ce navigateur bloque nos notifications. Vous pouvez les autoriser dans ses réglages pour ce site.",
  notificationsFailed:
    "Ce navigateur n’a pas pu activer les notifications. Réessayez plus tard, ou avec un autre.",
  addToHomeScreen:
    "Pour savoir quand c’est à vous, touchez Partager, puis Sur l’écran d’accueil. Si l’appli ne vous reconnaît pas, utilisez « Continuer sur un autre appareil », dans votre compte.",

  // Devices
  myDevices: "Mes appareils",
  thisDevice: "Cet appareil",
  otherDevice: "Autre appareil",
  platforms: { ios: "iPhone ou iPad", android: "Android", web: "Autre navigateur" },
  since: (day) => `Depuis le ${day}`,
  disconnect: "Déconnecter",
  continueElsewhere: "Continuer sur un autre appareil",
  transferQr: "Code QR pour connecter un autre appareil",
  oneUseCode: "Code à usage unique",
  howToTransfer:
    "Scannez-le avec l’autre appareil. Ou ouvrez-y ce site, choisissez « Se connecter » et tapez le code.",
  keepCodeSecret:
    "Il sert une fois, pendant 10 minutes. Il permet de jouer à votre place : ne le donnez à personne.",
  deviceArrived: "Votre autre appareil est connecté.",
  playElsewhere: "Je joue déjà sur un autre appareil",
  seatedElsewhere: "J’ai déjà une place ici, ou je joue sur un autre appareil",
  whereToGetCode:
    "Sur l’appareil ou le navigateur où vous jouez déjà, touchez votre nom à l’accueil, puis « Continuer sur un autre appareil ».",
  transferCode: "Code de votre autre appareil",
  useCode: "Utiliser ce code",
  continueHere: "Continuer sur cet appareil",
  continueHereExplained:
    "Ce lien amène vos parties ici. Ne l’utilisez que si vous l’avez créé vous-même, sur votre autre appareil.",
  replacesPlayer: (name) =>
    `Cela déconnecte ${name} de ce navigateur. Sans compte ni autre appareil, ses parties seront perdues.`,
  welcomeBack: (name) => `Vous revoilà, ${name}.`,
  tableIsFull: "Cette table est complète.",
  startedWithout: "Cette partie a déjà commencé.",
  seatIsYours: "L’une des places est la vôtre ?",
  seatElsewhere:
    "Un lien reçu par messagerie s’ouvre souvent dans un autre navigateur, qui ne vous connaît pas. Votre place vous attend : retrouvez-la avec un code, ou avec votre compte.",

  // Blocks and reports
  block: "Bloquer",
  blockExplained:
    "Une personne bloquée ne peut plus vous inviter ni vous croiser à une table publique, et n’en sait rien. Une table où vous êtes déjà ensemble continue, mais vous pouvez la quitter.",
  nowBlocked: (name) => `Vous avez bloqué ${name}.`,
  unblock: "Débloquer",
  unblockSomeone: (name) => `Débloquer ${name}`,
  nowUnblocked: (name) => `Vous avez débloqué ${name}.`,
  blockedPlayers: "Joueurs bloqués",
  reportFor: "Signaler à la personne qui gère ce site",
  reasons: { name: "Nom choquant", stalling: "Fait traîner la partie", cheating: "Triche" },
  report: "Envoyer le signalement",
  reported: "Merci. Votre signalement est envoyé.",

  // The club's meeting
  todayAt: (club, league) => `Aujourd’hui : ${club}, ${league}`,
  gameNumber: (number) => `Partie ${number}`,
  tableNumber: (number) => `Table ${number}`,
  withPlayers: (names) => `avec ${names}`,
  notDrawnYet: "Les tables ne sont pas encore tirées.",
  notInDraw: "Vous n’êtes pas dans le tirage. Si vous jouez aujourd’hui, prévenez l’organisateur.",
  allGamesPlayed: "Vous n’avez pas d’autre table pour le moment.",
  sheetStates: { reported: "Envoyée", void: "Annulée" },
  goToMyTable: "Rejoindre ma table en ligne",
  dealtHere: "Si cette partie se joue en ligne, elle s’ouvrira ici quand l’organisateur la lancera.",
  joinClub: "Rejoindre un club",
  firstName: "Prénom",
  lastName: "Nom de famille",
  askToJoin: "Demander à rejoindre",
  organiserWillApprove:
    "Indiquez votre nom tel que le club le connaît. Un organisateur validera ensuite votre demande.",
  requestWaits: ({ first_name, last_name }) =>
    `Votre demande, au nom de ${first_name} ${last_name}, attend un organisateur.`,
  requestApproved: "Votre demande est acceptée. Le jour venu, l’accueil montre votre table.",
  requestDeclined: "Votre demande a été refusée. Si c’est une erreur, parlez-en à un organisateur.",
  changeRequest: "Corriger mon nom et redemander",
  openPad: "Ouvrir la feuille de score",
  pad: "Feuille",
  yourRank: (rank, count) => `Au classement, vous êtes ${rank} sur ${count}.`,
};
