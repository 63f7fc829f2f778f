// Linking this player to a club, so that their online games can count in its leagues.

import { h, redraw } from "../../../shared/dom.js";
import { call, load } from "../api/client.js";
import { complain, form, reassure } from "../parts/actions.js";
import { codeField, submitButton } from "../parts/controls.js";
import { page, panel } from "../parts/frame.js";
import { todaysMeetings } from "../player/meeting.js";
import { t } from "../words/language.js";
import { registration } from "./account.js";

/** @import { League } from "../api/types.js" */

/** The leagues in which this player may play. @returns {Promise<League[]>} */
export async function myLeagues() {
  /** @type {{results: League[]}} */
  const { results } = await load("GET", "leagues/?mine=true&limit=100");
  return results.filter((league) => league.can_play);
}

/** @param {League} league */
export const leagueName = (league) => `${league.club.name}, ${league.name}`;

/** @returns {import("../lib/navigation.js").Screen} */
export function clubScreen() {
  /** @type {League[]} */
  let leagues = [];
  let isGuest = false;
  let justJoined = false;
  let meetings = todaysMeetings();

  async function refresh() {
    const [found, me] = await Promise.all([myLeagues(), load("GET", "me/")]);
    leagues = found;
    isGuest = me.guest;
    redraw();
  }

  function registered() {
    isGuest = false;
  }

  /** @param {Record<string, string>} fields */
  async function claim(fields) {
    const { club, name } = await call("POST", "me/claim/", fields);
    reassure(t.welcomeToClub(name, club.name));
    justJoined = true;
    meetings = todaysMeetings();
    refresh().catch(complain);
  }

  refresh().catch(complain);
  return {
    title: () => t.myClub,
    draw: () =>
      page(
        t.myClub,
        meetings(),
        h(
          "div.panel",
          {},
          h("p", {}, t.clubExplained),
          form("form.inline", claim, codeField(t.memberCode), submitButton(t.confirm)),
        ),
        // A guest lives only in this browser's storage, which Safari erases after some time away.
        isGuest && (justJoined || leagues.length > 0) && registration(registered, t.accountKeepsClub),
        leagues.length > 0 &&
          panel(
            t.myLeagues,
            h(
              "ul",
              {},
              leagues.map((league) => h("li", {}, leagueName(league))),
            ),
            h("a.button.plain", { href: "#/new" }, t.playFriends),
          ),
      ),
  };
}
