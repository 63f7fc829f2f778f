// The table during play.

import { h } from "../../../shared/dom.js";
import { guideAt } from "../coach/guide.js";
import { Hint, hasHints } from "../coach/hint.js";
import { attempt } from "../parts/actions.js";
import { board } from "../parts/board.js";
import { button } from "../parts/controls.js";
import { isPaused, seatList } from "../parts/seats.js";
import { offerInPlay } from "../player/notifications.js";
import { t } from "../words/language.js";
import { BetPicker } from "./betting.js";
import { hand, walkHand } from "./hand.js";
import { announce } from "./narration.js";
import { absence, goal, headline, latestTrick, prompt } from "./status.js";

/** @import { View } from "../api/types.js" */
/** @import { Scene } from "../parts/seats.js" */
/** @import { LiveGame } from "./live.js" */

/** @param {LiveGame} game */
export function playArea(game) {
  /** @type {BetPicker | null} */
  let picker = null;
  /** @type {Hint | null} */
  let hint = null;
  let myLastTurn = 0;

  /** @param {View} view @param {Scene} scene */
  function beginTurn(view, scene) {
    const { turn, you } = view;
    if (!turn || !you || scene.turn !== you.seat) {
      hint?.drop();
      [picker, hint] = [null, null];
    } else if (turn.number !== myLastTurn) {
      myLastTurn = turn.number;
      picker = you.legal_bets.length ? new BetPicker(you.legal_bets) : null;
      hint?.drop();
      hint = hasHints(view) && you.hand.length > 1 ? new Hint(view, picker) : null;
      announce(headline(view, scene));
    }
  }

  /** @param {View} view @param {Scene & {behind: boolean}} scene */
  function myCorner(view, scene) {
    const { you } = view;
    const onward = view.status === "playing" ? t.nextRound : t.seeResult;
    const next =
      scene.score &&
      h(
        "div.hand",
        {},
        button(onward, () => game.pace.next(), "primary"),
      );
    if (!you) return [h("p.goal", {}, t.watching), next];
    const me = scene.seats[you.seat];
    // The next round's cards stay hidden until the display has finished showing this round.
    const dealt = scene.round === view.round?.number ? you : { ...you, hand: [] };
    return [
      me.away && view.status === "playing"
        ? h(
            "p.goal",
            {},
            !isPaused(view) && t.botPlaysForYou,
            button(t.comeBack, () => attempt(() => game.comeBack())),
          )
        : !picker && goal(me, !dealt.hand.length),
      next || hand(game, view, dealt, scene.behind, hint),
    ];
  }

  /** @param {View} view @param {Scene & {behind: boolean}} scene */
  return (view, scene) => {
    beginTurn(view, scene);
    const mySeat = view.you?.seat ?? null;
    const aim =
      picker && mySeat !== null
        ? {
            colour: view.seats[mySeat].colour,
            bet: picker.bet,
            point: picker.point.bind(picker),
            shades: hint?.shades(),
          }
        : undefined;
    const { you } = view;
    const guide = you && guideAt({ view, you, scene, choosing: Boolean(picker), bet: picker?.bet ?? null });
    const reason = hint?.reason();
    return h(
      "main.table",
      { "data-picking": Boolean(picker), "data-pointing": !reason && guide?.pointing },
      board(scene.seats, mySeat, aim),
      seatList(scene, view.heads, mySeat),
      h("div.coach", { "aria-live": "polite" }, reason ?? guide?.bubble),
      h("div.aside", {}, offerInPlay()),
      h(
        "div.dock",
        { onkeydown: walkHand },
        !picker && latestTrick(view, scene),
        absence(game, view),
        prompt(game, view, scene, hint?.button()),
        picker && [
          h("p.advice", {}, picker.bet ? t.betIsFinal : t.touchBoard),
          picker.draw((bet) => game.move(bet), game.moving !== null),
        ],
        myCorner(view, scene),
      ),
    );
  };
}
