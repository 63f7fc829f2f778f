// Following a club's link: two names, then how the request stands.

import { h, redraw } from "../../../shared/dom.js";
import { call, callOnce, load } from "../api/client.js";
import { session } from "../api/session.js";
import { keepFresh, onScreen } from "../lib/navigation.js";
import { form } from "../parts/actions.js";
import { field, submitButton } from "../parts/controls.js";
import { page, privacyLink, waitingPage } from "../parts/frame.js";
import { todaysMeetings } from "../player/meeting.js";
import { t } from "../words/language.js";
import { registration, signInForm } from "./account.js";
import { becomeGuest } from "./join.js";

/** @import { Me, Shapes } from "../api/types.js" */

const ASK_EVERY_MS = 5000;
const MOST_NAME_LETTERS = 40;

// Becoming a guest opens this screen anew while the request is on its way, so these outlive one screen.
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let typed = { first_name: "", last_name: "" };

/** @param {string} code @returns {import("../lib/navigation.js").Screen} */
export function enrolScreen(code) {
  /** @type {Shapes["JoinPreview"] | undefined} */
  let link;
  /** @type {Me | undefined} */
  let me;
  /** @type {string | null} */
  let failure = null;
  /** @type {ReturnType<typeof todaysMeetings> | undefined} */
  let meetings;
  const request = () =>
    me?.requests.find(({ club, league }) => club.id === link?.club.id && league?.id === link?.league?.id);

  /** @param {typeof load} get */
  async function refresh(get) {
    await sending.catch(() => {});
    if (session) me = await get("GET", "me/");
    redraw();
  }

  /** @param {Record<string, string>} fields */
  async function ask({ first_name, last_name }) {
    typed = { first_name, last_name };
    const asGuest = session
      ? Promise.resolve()
      : becomeGuest([...first_name.trim()].slice(0, MOST_NAME_LETTERS).join(""));
    sending = asGuest.then(() => call("POST", "me/join/", { code, ...typed }));
    await sending;
    await refresh(load);
  }

  const namesForm = (names = typed) =>
    form(
      "form.stack",
      ask,
      field(t.firstName, {
        name: "first_name",
        value: names.first_name,
        autocomplete: "given-name",
        dir: "auto",
      }),
      field(t.lastName, {
        name: "last_name",
        value: names.last_name,
        autocomplete: "family-name",
        dir: "auto",
      }),
      submitButton(t.askToJoin),
    );

  function standing() {
    const asked = request();
    if (!asked)
      return [
        h("p", {}, t.organiserWillApprove),
        namesForm(),
        !session && h("details", {}, h("summary", {}, t.haveAccount), signInForm()),
      ];
    if (asked.status === "approved")
      return [h("p", { role: "status" }, t.requestApproved), h("a.button.primary", { href: "#/" }, t.home)];
    return [
      h("p", { role: "status" }, asked.status === "waiting" ? t.requestWaits(asked) : t.requestDeclined),
      h("details", {}, h("summary", {}, t.changeRequest), namesForm(asked)),
    ];
  }

  function draw() {
    if (!link || (session && !me)) return waitingPage(t.joinClub, failure);
    const status = request()?.status;
    if (status === "approved") meetings ??= todaysMeetings();
    // A guest lives only in this browser's storage, and the club's link to them would go with it.
    const offersAccount = me?.guest && (status === "waiting" || status === "approved");
    return page(
      t.joinClub,
      meetings?.(),
      h(
        "div.panel",
        {},
        h("h2", {}, link.club.name),
        link.league && h("p", {}, link.league.name),
        standing(),
      ),
      offersAccount && registration(() => refresh(load), t.accountKeepsClub),
      privacyLink(),
    );
  }

  Promise.all([load("POST", "join/preview/", { code }), refresh(load)]).then(
    ([preview]) => {
      link = preview;
      redraw();
    },
    (problem) => {
      failure = problem.message;
      redraw();
    },
  );
  keepFresh(ASK_EVERY_MS, () => request()?.status === "waiting" && refresh(callOnce).catch(redraw), onScreen);
  return { title: () => t.joinClub, draw };
}
