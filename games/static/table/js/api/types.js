// Short names for the API's shapes.

/**
 * @typedef {import("../../../client/killbique.js").Shapes} Shapes
 * @typedef {Shapes["Bet"]} Bet
 * @typedef {Shapes["Event"]} GameEvent
 * @typedef {Shapes["League"]} League
 * @typedef {Shapes["Play"]} Play
 * @typedef {Shapes["Player"]} Player
 * @typedef {Shapes["Profile"]} Me
 * @typedef {Shapes["Replay"]} Replay
 * @typedef {Shapes["ReplayRound"]} ReplayRound
 * @typedef {Shapes["Score"]} Score
 * @typedef {Shapes["Seat"]} Seat
 * @typedef {Shapes["ShortView"]} ShortView
 * @typedef {Shapes["Trick"]} WonTrick
 * @typedef {Shapes["View"]} View
 * @typedef {Seat["colour"]} Colour
 * @typedef {NonNullable<View["you"]>} You
 */

export {};
