// The first screen: games to tap, and under them the ways into a room.

import { button, checkbox, field, flag, form, problem, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { HARD_MODE, durdleChoices, offersRealWords, realWords, rwxChoices } from "../shared/options.js";
import { confirm } from "../shared/page.js";
import { counted } from "../shared/words.js";
import { foundGroup, join, playDaily, playNew, switchTo } from "./actions.js";
import { forget, setShared } from "./device.js";
import { dailySeed, savedDaily } from "./solo.js";
import { fillIn } from "./state.js";
import { statisticsCard, statisticsOf, streak } from "./statistics.js";

/** @type {(state: PlayState) => View} */
export function entrance(state) {
  const { invitedTo } = state.form;
  const offers = state.form.isSomeoneElse
    ? []
    : state.saved.filter(({ code }) => !invitedTo || code === invitedTo).map(offer);
  // Someone who was invited to a room must not take a game played alone for the round.
  const invitation = () => [
    offers.length === 0 && joining(state),
    button("Play something else", () => fillIn({ invitedTo: "", code: "" }), "link"),
  ];
  return h(
    "div.stack",
    h("h1", invitedTo ? `Room ${invitedTo}` : "Crack the code"),
    problem(state),
    offers.length > 0 && h("div.stack", offers),
    invitedTo ? invitation() : menu(state),
  );
}

/** @type {(state: PlayState) => View[]} */
function menu(state) {
  const { panel } = state.form;
  /** @type {(name: string, label: string) => View} */
  const opener = (name, label) =>
    button(label, () => fillIn({ panel: panel === name ? "" : name }), "plain", { "aria-expanded": panel === name });
  const played = ["DURDLE", "RWX"].filter((game) => statisticsOf(game).played > 0);
  return [
    daily(state),
    gameButtons(state, playNew),
    h("div.picks", opener("join", "Join a room"), opener("group", "Race your friends")),
    h("div", { reveal: panel }, panel === "join" && joining(state), panel === "group" && friends(state)),
    gameOptions(state),
    h(
      "div.stack",
      played.map((game) => statisticsCard(game, state.now)),
    ),
  ];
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
      !invitedTo && field(state, "code", "Room code", { required: true, autocapitalize: "characters", focus: true }),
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

/** @type {(state: PlayState) => View} */
export const gameOptions = (state) =>
  h(
    "div",
    flag(state, "hard", HARD_MODE),
    toggle(state, "showsOptions", "More rules"),
    state.form.showsOptions &&
      h("div.card", durdleChoices(state), offersRealWords(state.language) && realWords(state), rwxChoices(state)),
  );

/** @type {(state: PlayState) => Props} */
const untilReady = ({ isOnline, language }) => ({ disabled: !isOnline || language === null });

/** @type {(symbols: string, marks: string, pegs?: string) => View} A guess and its hint, as decoration. */
const picture = (symbols, marks, pegs = "") =>
  h(
    "span.tiles",
    { "aria-hidden": true, style: { "--length": 5 } },
    [...symbols].map((symbol, place) => h("span.tile", { "data-mark": marks[place], "data-text": symbol })),
    pegs &&
      h(
        "span.pegs",
        [...pegs].map((peg) => h("b.peg", { "data-mark": peg, "data-text": peg })),
      ),
  );

/** @type {(state: PlayState, act: (game: string) => unknown) => View} */
export function gameButtons(state, act) {
  /** @type {(game: string, name: string, about: string) => View} */
  const pick = (game, name, about) =>
    button([h("b", name), h("span", about)], () => act(game), "pick", untilReady(state));
  return h("div.picks", pick("DURDLE", "Durdle", "Find a word"), pick("RWX", "RWX", "Find 3 digits"));
}

/** @type {(state: PlayState) => View} */
function daily(state) {
  const days = streak(state.now);
  /** @type {(game: string, name: string, tiles: View) => View} */
  const pick = (game, name, tiles) => {
    const saved = savedDaily(game);
    const seed = dailySeed(state.now);
    const isOver = statisticsOf(game).counted.some((id) => id.endsWith(`/${seed}`));
    const note = saved?.seed !== seed ? "Play" : isOver ? "See your result" : saved.guesses.length ? "Go on" : "Play";
    return button([tiles, h("b", name), h("span.cue", note)], () => playDaily(game), "daily", untilReady(state));
  };
  return h(
    "section#daily.stack",
    pick("DURDLE", "Today’s word", picture("today", "GBYBG")),
    pick("RWX", "Today’s digits", picture("139", "", "RX")),
    days > 0 && h("p", h("b", `Your streak: ${counted(days, "day")}`)),
  );
}

/** @type {(state: PlayState) => View} */
const friends = (state) =>
  h(
    "section.card",
    h("h2", "Race your friends"),
    form(
      ".row",
      foundGroup,
      field(state, "founder", "Your name in the group", { required: true, autocapitalize: "words", focus: true }),
      state.form.needsPassword && field(state, "password", "Host password", { type: "password", focus: true }),
      h("button.plain", { disabled: !state.isOnline }, "Make a group"),
    ),
  );
