// The first screen: getting into a room, playing alone, or founding a group.

import { button, checkbox, choice, field, form, problem, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { confirm } from "../shared/page.js";
import { RULES, counted } from "../shared/words.js";
import { foundGroup, join, playAlone, switchTo } from "./actions.js";
import { forget, setShared } from "./device.js";
import { newSolo, streak } from "./solo.js";
import { fillIn } from "./state.js";

/** @type {(state: PlayState) => View} */
export function entrance(state) {
  const { invitedTo } = state.form;
  const offers = state.form.isSomeoneElse
    ? []
    : state.saved.filter(({ code }) => !invitedTo || code === invitedTo).map(offer);
  // Someone who was invited to a room must not take a game played alone for the round.
  const elsewhere = invitedTo
    ? button("Play something else", () => fillIn({ invitedTo: "", code: "" }), "link")
    : h("div.stack", alone(state), friends(state));
  return h(
    "div.stack",
    h("h1", invitedTo ? `Room ${invitedTo}` : "Crack the code"),
    problem(state),
    h("div.stack", offers),
    !invitedTo && daily(state),
    !(invitedTo && offers.length) && joining(state),
    elsewhere,
  );
}

/** @type {(seat: OwnSeat) => View} "Not me" must not cost the seat's owner their way back. */
function offer(seat) {
  const erase = async () => {
    if (
      await confirm(
        `Forget ${seat.name} on this device?`,
        "To get back in, they will need their personal link.",
        "Forget",
      )
    )
      forget(seat);
  };
  return h(
    "section.card",
    h("p", `This device has a seat in room ${seat.code}.`),
    h(
      "div.row",
      button(`Continue as ${seat.name}`, () => switchTo(seat), "primary"),
      button("Not me", () => fillIn({ isSomeoneElse: "yes" })),
    ),
    button("Forget this seat", erase, "link"),
  );
}

/** @type {(state: PlayState) => View} */
export const sharedComputer = (state) =>
  checkbox(
    "This is a shared computer. Forget me when I leave this page.",
    Boolean(state.form.isShared || state.seat?.isFromSlip),
    setShared,
  );

/** @type {(state: PlayState) => View} */
function joining(state) {
  const { invitedTo, token = "" } = state.form;
  const useToken = () => switchTo({ code: "", name: "", token: token.replace(/\W/g, ""), isFromSlip: true });
  return h(
    "section.card",
    h("h2", "Join a room"),
    form(
      ".row",
      join,
      !invitedTo && field(state, "code", "Room code", { required: true, autocapitalize: "characters" }),
      field(state, "name", "Your name", { required: true, autocapitalize: "words", focus: invitedTo }),
      h("button.primary", { disabled: !state.isOnline }, state.joining ? "Joining…" : "Join"),
    ),
    sharedComputer(state),
    toggle(state, "hasToken", "I have a slip of paper"),
    state.form.hasToken &&
      form(
        ".row",
        useToken,
        field(state, "token", "The seat code on it", { required: true }),
        h("button.plain", "Take my seat"),
      ),
  );
}

/** @type {(state: PlayState) => string} The words after `PLAY` or `START`. */
export const durdle = ({ form }) => `DURDLE ${form.length ?? ""} ${form.rule ?? ""}`;

/** @type {(state: PlayState) => View} */
export function durdleOptions(state) {
  const lengths = [["", "Usual"], ...["3", "4", "5", "6", "7", "8"].map((length) => [length, length])];
  return h(
    "div.row",
    choice(state, "length", "Letters in Durdle", lengths),
    choice(state, "rule", "Misplaced letters", RULES),
  );
}

/** @type {(state: PlayState, act: (options: string) => unknown) => View} */
export function gameButtons(state, act) {
  /** @type {(name: string, about: string, words: string) => View} */
  const pick = (name, about, words) =>
    button([h("b", name), h("span", about)], () => act(words), "pick", { disabled: !state.isOnline });
  return h("div.picks", pick("RWX", "Find 3 digits", "RWX"), pick("Durdle", "Find a word", durdle(state)));
}

/** @type {(state: PlayState) => View} */
function daily(state) {
  const days = streak(state.now);
  const offline = { disabled: !state.isOnline };
  return h(
    "section#daily.card",
    h("div.row.middle", h("h2.grow", "Today’s puzzles"), days > 0 && h("b", `Streak: ${counted(days, "day")}`)),
    h("p.muted", "Everyone gets the same secret, and tomorrow a new one."),
    h(
      "div.picks",
      button("Today’s word", () => playAlone(newSolo("DURDLE YELLOW", "")), "primary", offline),
      button("Today’s digits", () => playAlone(newSolo("RWX", "")), "primary", offline),
    ),
  );
}

/** @type {(state: PlayState) => View} */
const alone = (state) =>
  h(
    "section.card",
    h("h2", "Play alone"),
    gameButtons(state, (options) => playAlone(newSolo(options))),
    durdleOptions(state),
  );

/** @type {(state: PlayState) => View} */
const friends = (state) =>
  h(
    "section.card",
    h("h2", "Race your friends"),
    form(
      ".row",
      foundGroup,
      field(state, "founder", "Your name in the group", { required: true, autocapitalize: "words" }),
      state.form.needsPassword && field(state, "password", "Host password", { type: "password", focus: true }),
      h("button.plain", { disabled: !state.isOnline }, "Make a group"),
    ),
  );
