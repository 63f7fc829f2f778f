// What the library's types take, and what they refuse. It is compiled, and never run.
import type { Client, View } from "killbique";

export async function typed(client: Client, id: string) {
  const view: View = await client.call("POST", `games/${id}/bots/`, { level: "easy" });
  const mine: string[] = (await client.call("GET", "games/?mine=true")).results.map((game) => game.id);
  await client.call("DELETE", `games/${id}/seats/${2}/`);
  await client.call("GET", `games/${id}/`, undefined, { tries: 1 });
  // @ts-expect-error: no such route
  await client.call("GET", `games/${id}/goats/`);
  // @ts-expect-error: no such method on this route
  await client.call("DELETE", "games/seek/");
  // @ts-expect-error: the body is missing
  await client.call("POST", "auth/guest/");
  // @ts-expect-error: no such level
  await client.call("POST", `games/${id}/bots/`, { level: "goat" });
  // @ts-expect-error: no such field in the answer
  (await client.call("GET", `games/${id}/`)).goats;
  // @ts-expect-error: a card is a number
  await client.follow(id).move(view, { card: "7" });
  return mine;
}
