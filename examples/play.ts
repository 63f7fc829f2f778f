// Signs in, finds a game and plays it, on any network: node play.js http://127.0.0.1:8000 Léa
import { Client, type Move, type View } from "killbique";

declare const process: { argv: string[] };
const [url = "http://127.0.0.1:8000", name = "Léa"] = process.argv.slice(2);

/** The first legal move, or nothing out of turn. An app asks its player here. */
function choose({ you }: View): Move | undefined {
  const card = you?.legal_cards[0];
  return card === undefined ? you?.legal_bets[0] : { card };
}

const client = new Client({ url });
await client.setSession(await client.call("POST", "auth/guest/", { name }));

const { id } = await client.call("POST", "games/seek/", {});
const game = client.follow(id);

for await (const view of game.views()) {
  const move = choose(view);
  if (move) await game.move(view, move);
  if (view.result && view.you) console.log(`${name} made ${view.result.hearts[view.you.seat]} hearts.`);
}
