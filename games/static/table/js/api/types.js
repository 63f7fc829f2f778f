// The shapes of API version 1 that this client reads. The full description is at /api/v1/schema/.

/**
 * @typedef {"white" | "blue" | "yellow" | "black" | "red" | "green"} Colour
 * @typedef {"easy" | "normal" | "hard"} Level
 * @typedef {"left" | "right" | "bottom" | "top"} Edge
 * @typedef {{edge: Edge, low: number, high: number | null, hearts: number}} Bet
 * @typedef {{seat: number, card: number}} Play
 * @typedef {{id: string, name: string}} Player
 * @typedef {Player & {username: string | null, guest: boolean, birth_date: string | null}} Me
 * @typedef {{id: string, name: string, club: {name: string}, can_play: boolean}} League
 * @typedef {{round: number, bets: Bet[], goats: number[], hearts: number[]}} Score
 * @typedef {{number: number, seat: number, started_at: string, deadline: string | null}} Turn
 * @typedef {{seat: number, hand: number[], legal_bets: Bet[], legal_cards: number[]}} You
 * @typedef {{seq: number, type: string} & Record<string, any>} GameEvent
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {Player | null} player
 * @property {Level | null} bot
 * @property {Colour} colour
 * @property {boolean} away
 * @property {number} hearts
 * @property {number} goats
 * @property {Bet | null} bet
 */

/**
 * @typedef {object} WonTrick
 * @property {number} round
 * @property {number} number
 * @property {number} winner
 * @property {number} heads
 * @property {number} lowest
 * @property {number} goats
 * @property {Play[]} plays
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {"betting" | "playing"} phase
 * @property {{number: number, plays: Play[]} | null} trick
 * @property {WonTrick | null} last_trick
 */

/**
 * @typedef {object} View
 * @property {string} id
 * @property {number} version
 * @property {"waiting" | "playing" | "finished" | "abandoned"} status
 * @property {"private" | "public"} visibility
 * @property {string | null} code
 * @property {number} size
 * @property {number | null} host
 * @property {boolean} auto_start
 * @property {number | null} turn_seconds
 * @property {string} created_at
 * @property {number[]} heads
 * @property {{commitment: string, seed: string | null}} deal
 * @property {Seat[]} seats
 * @property {Round | null} round
 * @property {Turn | null} turn
 * @property {You | null} you
 * @property {Score[]} scores
 * @property {{hearts: number[], ranks: number[]} | null} result
 * @property {string | null} rematch
 * @property {string | null} league
 */

/**
 * @typedef {{hands: number[][], bets: (Bet | null)[], tricks: WonTrick[]}} ReplayRound
 * @typedef {{seed: string, heads: number[], seats: Seat[], rounds: ReplayRound[]}} Replay
 */

export {};
