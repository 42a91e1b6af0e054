// Typing a guess: the row of tiles that takes it, and the keyboard on the screen.

import { VERBATIM, button, form } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { MARKS } from "../shared/results.js";
import { letters } from "../shared/words.js";
import { guess } from "./actions.js";
import { fillIn, state } from "./state.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 11;
/** A tap leaves the focus in the row, so that the two keyboards can be mixed. */
const KEEPS_FOCUS = { onmousedown: (/** @type {Event} */ event) => event.preventDefault() };

/** @type {(text: string) => void} The row takes what a guess can have, up to its length. */
function setRow(text) {
  const { status, isQueued, form } = state();
  if (!status) return;
  const allowed = status.game !== "DURDLE" ? /^\d$/ : status.letters === "ANY" ? /^\p{L}/u : /^[a-z]$/;
  const typed = letters(text.toLowerCase().normalize()).filter((symbol) => allowed.test(symbol));
  change({ problem: "" });
  fillIn({ guess: isQueued ? form.guess : typed.slice(0, Number(status.length)).join("") });
}

/** @type {(event: KeyboardEvent) => void} A letter typed anywhere on the page goes into the row. */
export function catchKey(event) {
  const isElsewhere = document.activeElement?.closest("input, select, [aria-modal]");
  const isForRow = event.key === "Backspace" || (letters(event.key ?? "").length === 1 && event.key !== " ");
  if (isForRow && !isElsewhere && !event.ctrlKey && !event.metaKey) document.getElementById("guess")?.focus();
}

/** @type {(state: PlayState, status: Status) => View} An unseen field lies over the tiles, for accents and screen readers. */
export function entryRow(state, status) {
  const typed = letters(state.form.guess ?? "");
  const tiles = Array.from({ length: Number(status.length) }, (_, place) =>
    h("span.tile", { "data-typed": place < typed.length, "data-next": place === typed.length }, typed[place]),
  );
  const input = h("input#guess", {
    ...VERBATIM,
    value: state.form.guess ?? "",
    // A letter that takes several keys must be left alone until it is complete.
    oninput: (/** @type {any} */ event) =>
      event.isComposing ? fillIn({ guess: event.target.value }) : setRow(event.target.value),
    onkeyup: (/** @type {any} */ event) => event.isComposing || event.target.setSelectionRange(99, 99),
    "aria-label": "Your guess",
    // A phone's own keyboard would cover ours.
    inputmode: "none",
    focus: `${state.game}/${state.history.length}`,
  });
  return h(
    "div#entry",
    { reveal: `${state.history.length}/${Boolean(state.pending)}`, "data-refused": Boolean(state.problem) },
    form(
      ".guesses",
      () => void guess(),
      h("span.tiles", { "aria-hidden": true, dir: "auto", style: { "--length": status.length } }, tiles),
      status.game !== "DURDLE" && h("span.hint"),
      input,
    ),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
export function keyboard(state, status) {
  const typed = state.form.guess ?? "";
  const enter = button("Enter", () => void guess(), "key.wide.primary");
  const erase = button("⌫", () => setRow(letters(typed).slice(0, -1).join("")), "key.wide", { "aria-label": "Delete" });
  const rows = status.game === "DURDLE" ? letterKeys(state, status) : digitKeys(state);
  rows.push([enter, ...(rows.pop() ?? []), erase]);
  return h(
    "div#keypad",
    { ...KEEPS_FOCUS, role: "group", "aria-label": "Keyboard" },
    rows.map((keys) => h("div", keys)),
  );
}

/** @type {(state: PlayState) => View[][]} */
function digitKeys({ form: { guess: typed = "", isCrossing }, crossed }) {
  const key = (/** @type {string} */ digit) => {
    const isCrossed = crossed.includes(digit);
    const cross = () => change({ crossed: isCrossed ? crossed.replace(digit, "") : crossed + digit });
    const props = { "data-crossed": isCrossed, "aria-label": isCrossed ? `${digit}, crossed out` : digit };
    return button(digit, isCrossing ? cross : () => setRow(typed + digit), "key", props);
  };
  const crossing = button(
    isCrossing ? "Back to typing" : "Cross digits out",
    () => fillIn({ isCrossing: isCrossing ? "" : "yes" }),
    "key.wider",
    {
      "aria-pressed": Boolean(isCrossing),
    },
  );
  return [[..."12345"].map(key), [..."67890"].map(key), [crossing]];
}

/** @type {(state: PlayState, status: Status) => View[][]} Each key has the best mark that its letter has had. */
function letterKeys({ form: { guess: typed = "" }, history }, status) {
  const marks = new Map();
  // Without yellows, B says nothing about the rest of the word.
  for (const mark of status.yellow === "YES" ? "BYG" : "G") {
    for (const [word, hint] of history)
      letters(word).forEach((letter, place) => hint[place] === mark && marks.set(letter, mark));
  }
  const key = (/** @type {string} */ letter) => {
    const mark = marks.get(letter);
    const label = mark ? `${letter}, ${mark === "B" ? "not in the word" : MARKS[mark][1]}` : letter;
    return button(letter, () => setRow(typed + letter), "key", { "data-mark": mark, "aria-label": label });
  };
  const listed = letters((status.letters === "ANY" && status.keyboard) || "a");
  const others = listed.filter((letter) => !/^[a-z]$/.test(letter));
  const rows = Array.from({ length: Math.ceil(others.length / KEYS_IN_A_ROW) }, (_, row) =>
    others.slice(row * KEYS_IN_A_ROW, (row + 1) * KEYS_IN_A_ROW),
  );
  const last = listed.includes("a") ? QWERTY.map(letters) : [[]];
  return [...rows, ...last].map((row) => row.map(key));
}
