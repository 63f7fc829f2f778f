// Plays through the types that openapi-typescript generates, with no cast on an answer, and prints what it saw.

import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type GameEvent = components["schemas"]["Event"];

declare const process: { argv: string[] };
const [baseUrl, gameWithUnknownEvent] = process.argv.slice(2);

function answered<Data>({ data, error }: { data?: Data; error?: { code: string } }): Data {
  if (data === undefined) throw new Error(error?.code);
  return data;
}

/** It compiles only if `type` narrows. */
function describe(event: GameEvent): string {
  switch (event.type) {
    case "card_played":
      // @ts-expect-error: only a bet has it
      event.low;
      return `card ${event.card}`;
    case "seat_freed":
      return `freed ${event.seat}`;
    case "game_finished":
      return `hearts ${event.hearts.join(" ")}`;
    default:
      return event.type;
  }
}

const guest = await createClient<paths>({ baseUrl }).POST("/api/v1/auth/guest/", { body: { name: "Léa" } });
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${answered(guest).token}` } });

async function eventsOf(id: string): Promise<string[]> {
  const events: GameEvent[] = [];
  for (;;) {
    const params = { path: { id }, query: { after: events.at(-1)?.seq } };
    const page = answered(await api.GET("/api/v1/games/{id}/events/", { params }));
    events.push(...page.results);
    if (!page.next) return events.map(describe);
  }
}

// The fields that have defaults are left out.
answered(await api.POST("/api/v1/games/", { body: { size: 3 } }));
let view = answered(
  await api.POST("/api/v1/games/", { body: { size: 4, bots: ["easy", "easy", "easy"], bot_pause_ms: 0 } }),
);
const params = { path: { id: view.id } };
view = answered(
  await api.DELETE("/api/v1/games/{id}/seats/{seat}/", { params: { path: { id: view.id, seat: 3 } } }),
);
const seatsLeft = view.seats.length;
const refusal = (await api.POST("/api/v1/games/{id}/plays/", { params, body: { card: 1 } })).error?.code;

view = answered(await api.POST("/api/v1/games/{id}/start/", { params, body: {} }));
while (view.turn && view.you) {
  const [turn, bet, card] = [view.turn.number, view.you.legal_bets.at(0), view.you.legal_cards.at(0)];
  if (bet) {
    view = answered(await api.POST("/api/v1/games/{id}/bets/", { params, body: { ...bet, turn } }));
  } else if (card) {
    view = answered(await api.POST("/api/v1/games/{id}/plays/", { params, body: { card, turn } }));
  } else {
    await new Promise((resolve) => setTimeout(resolve, 20));
    view = answered(await api.GET("/api/v1/games/{id}/", { params }));
  }
}

console.log(
  JSON.stringify({
    game: view.id,
    seats_left: seatsLeft,
    refusal,
    hearts: view.result?.hearts,
    events: await eventsOf(view.id),
    other_events: await eventsOf(gameWithUnknownEvent),
  }),
);
