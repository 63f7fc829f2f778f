// Short names for the API's shapes. .ci/web/check generates the module "openapi" from docs/openapi.yaml.

/** @import { components } from "openapi" */

/**
 * @typedef {components["schemas"]} Shapes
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
