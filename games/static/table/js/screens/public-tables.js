// Playing with strangers, and watching them.

import { h } from "../../../shared/dom.js";
import { seek } from "../game/seek.js";
import { form } from "../parts/actions.js";
import { choice, sizeChoice, submitButton } from "../parts/controls.js";
import { page, panel } from "../parts/frame.js";
import { gameList } from "../parts/game-list.js";
import { DAY_SECONDS } from "../player/friends.js";
import { t } from "../words/language.js";

/** @import { Screen } from "../lib/navigation.js" */

/** @param {Record<string, string>} fields */
const seekThatTable = ({ size, clock }) => seek({ size: Number(size), turn_seconds: Number(clock) });

const clockChoice = () =>
  choice(
    t.timePerTurn,
    "clock",
    [
      [60, ["1 min", h("small", {}, t.liveSeek)]],
      [DAY_SECONDS, ["24 h", h("small", {}, t.slowSeek)]],
    ],
    60,
  );

/** @returns {Screen} */
export function findScreen() {
  const waiting = gameList("open=true&status=waiting");
  return {
    title: () => t.findTable,
    draw: () =>
      page(
        t.findTable,
        form(
          "form.panel",
          seekThatTable,
          h("p", {}, t.seekExplained),
          sizeChoice(3),
          clockChoice(),
          submitButton(t.seek),
        ),
        panel(t.openTables, waiting(t.noOpenTables)),
      ),
  };
}

/** @returns {Screen} */
export function watchScreen() {
  const playing = gameList("open=true&status=playing");
  return {
    title: () => t.watch,
    draw: () => page(t.watch, panel(t.beingPlayed, playing(t.nothingToWatch))),
  };
}
