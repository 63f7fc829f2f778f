// Written by make schema, from killbique.js.
import type { components } from "./openapi.js";
import type { Answer, Arguments, Method } from "./routes.js";
export type Shapes = components["schemas"];
export type View = Shapes["View"];
export type Session = Shapes["Session"];
export type Move = Omit<Shapes["NewBetRequest"], "turn"> | {
    card: number;
};
export type Store = {
    getItem: (key: string) => string | null | Promise<string | null>;
    setItem: (key: string, value: string) => unknown;
    removeItem: (key: string) => unknown;
};
export type Settings = {
    /**
     * The server's address, such as "https://play.example.org".
     */
    url: string;
    /**
     * To follow a game, it must give `response.body`.
     */
    fetch?: (url: string, init: any) => Promise<any>;
    /**
     * Keeps the session. Without one, the session ends with the program.
     */
    storage?: Store;
    /**
     * Of the server's messages: "fr" or "en".
     */
    language?: string;
    /**
     * The message of a Problem when the server gave none.
     */
    unreachable?: string;
    /**
     * Told how many requests are waiting to be sent again.
     */
    retrying?: (requests: number) => void;
    /**
     * Called when the server no longer takes the stored token.
     */
    signedOut?: () => void;
};
export type Patience = {
    /**
     * How many times to send the request, at most.
     */
    tries?: number;
    /**
     * No new try is made once this is aborted.
     */
    until?: AbortSignal;
};
export type StreamListener = {
    connection?: (connected: boolean) => void;
    /**
     * The player may no longer have this stream.
     */
    refused?: (problem: Problem) => void;
    /**
     * While false, the stream stays closed. `reconnect` asks again.
     */
    wanted?: () => boolean;
};
export type GameNews = {
    /**
     * Never given an older view than the last.
     */
    view?: (view: View, before: View | null) => void;
    /**
     * Each event once, in order.
     */
    event?: (event: Shapes["Event"]) => void;
    /**
     * Whether nobody is looking, so that notices aren't held back.
     */
    background?: () => boolean;
};
export type GameListener = StreamListener & GameNews;
/** A refusal by the server, or `unreachable` with status 0. Its message is fit to show. */
export declare class Problem extends Error {
    status: number;
    code: string;
    errors: {
        field: string;
        detail: string;
    }[];
    gameStatus: "abandoned" | "finished" | "playing" | "waiting" | undefined;
    /** An earlier try got no answer, so this one may be refused because that one worked. */
    repeated: boolean;
    /** The seconds that the server asked us to wait, or 0. */
    retryAfter: number;
    /** @param {number} status @param {Partial<Shapes["Problem"]>} body */
    constructor(status: number, body: Partial<Shapes["Problem"]>);
    /** Whether the same request may work in a moment. A proxy answers 502 or 504 for a server that is down. */
    get passing(): boolean;
}
/** One player's link to one server. */
export declare class Client {
    #private;
    /** @param {Settings} settings */
    constructor(settings: Settings);
    /** Who is signed in. It is read from the storage each time, so tabs agree. @returns {Promise<Session | null>} */
    session(): Promise<Session | null>;
    /** Keeps the answer of `auth/guest/`, `auth/login/` or their kin. Null forgets it. @param {Session | null} session */
    setSession(session: Session | null): Promise<void>;
    /**
     * `request`, with the path, the body and the answer checked against the schema.
     * @template {Method} M
     * @template {string} P
     * @param {M} method @param {P} path @param {Arguments<M, P, Patience>} rest
     * @returns {Promise<Answer<M, P>>}
     */
    call<M extends Method, P extends string>(method: M, path: P, ...rest: Arguments<M, P, Patience>): Promise<Answer<M, P>>;
    /**
     * Sends a request, and sends it again while the server is out of reach. Throws a Problem.
     * @param {string} method @param {string} path Under /api/v1/. @param {object} [body] @param {Patience} [patience]
     * @returns {Promise<any>}
     */
    request(method: string, path: string, body?: object, { tries, until }?: Patience): Promise<any>;
    /**
     * One try, for what is not worth sending again. Throws a Problem.
     * @param {string} method @param {string} path @param {object} [body] @param {Record<string, string>} [headers]
     * @returns {Promise<any>}
     */
    requestOnce(method: string, path: string, body?: object, headers?: Record<string, string>): Promise<any>;
    /** Makes the next write a new one, even if it is the same as the last that got no answer. */
    forgetUnanswered(): void;
    /** Call it when the network comes back or the app wakes: requests retry and streams reconnect at once. */
    wake(): void;
    /** Waits that long, or until `wake`. @param {number} ms @returns {Promise<void>} */
    pause(ms: number): Promise<void>;
    /** Follows one game, until its `stream` is stopped. @param {string} id @param {GameListener} [listener] */
    follow(id: string, listener?: GameListener): Game;
    /**
     * Follows the player's unfinished games and open invitations.
     * @param {StreamListener & {game: (game: Shapes["ShortView"]) => void, gone: (id: string) => void}} listener
     */
    followMyGames(listener: StreamListener & {
        game: (game: Shapes["ShortView"]) => void;
        gone: (id: string) => void;
    }): Stream;
}
/** One game as the server tells it: the newest view, the server's time, and the calls that change it. */
export declare class Game {
    #private;
    id: string;
    stream: Stream;
    /** @type {View | null} */
    view: View | null;
    /**
     * Made by `Client.follow`.
     * @param {Client} client @param {string} id @param {GameListener} listener @param {(reader: Reader) => Stream} open
     */
    constructor(client: Client, id: string, listener: GameListener, open: (reader: Reader) => Stream);
    /**
     * The newest view each time the game has changed, up to its end, for one loop. Leaving the loop stops the stream.
     * @returns {AsyncGenerator<View, void>}
     */
    views(): AsyncGenerator<View, void>;
    /** Seconds from now to a time of the server's, whatever this device's clock says. @param {string} time */
    secondsUntil(time: string): number;
    /**
     * Calls a route of this game that answers with a view, such as "join/", and takes that view.
     * @param {string} method @param {string} path @param {object} [body] @param {Patience} [patience]
     */
    send(method: string, path: string, body?: object, patience?: Patience): Promise<void>;
    /**
     * Bets or plays a card, trying for as long as the game is followed. Gives false if the turn had passed.
     * @param {View} view The view in which the move was chosen, so that it can't land on a later turn.
     * @param {Move} move @param {Patience} [patience]
     */
    move(view: View, move: Move, patience?: Patience): Promise<boolean>;
}
export type Reader = StreamListener & Pick<GameNews, "background"> & {
    message: (name: string, data: any) => void;
};
export type Guard = {
    signal: AbortSignal;
    feed(): void;
};
export type Opener = (query: string, watchdog: Guard) => Promise<Response>;
/**
 * @typedef {StreamListener & Pick<GameNews, "background"> & {message: (name: string, data: any) => void}} Reader
 * @typedef {{signal: AbortSignal, feed(): void}} Guard
 * @typedef {(query: string, watchdog: Guard) => Promise<Response>} Opener
 */
/** Server-Sent Events, kept open through lost networks, sleeping phones and server restarts. */
export declare class Stream {
    #private;
    /** Aborted by `stop`. */
    stopped: AbortSignal;
    /** Made by a Client. @param {Opener} open @param {Reader} reader @param {Set<() => void>} sleepers */
    constructor(open: Opener, reader: Reader, sleepers: Set<() => void>);
    /** Drops the connection, which may be dead without our knowing, and opens another if it is `wanted`. */
    reconnect(): void;
    /** Says that the connection is lost, and reconnects after a while. */
    retry(): void;
    closeIfUnwanted(): void;
    stop(): void;
}
