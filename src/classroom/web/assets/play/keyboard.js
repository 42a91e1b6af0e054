// Typing a guess: the row of tiles that takes it, and the keyboard on the screen.

import { VERBATIM, button, form } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { MARKS } from "../shared/results.js";
import { letters } from "../shared/words.js";
import { OTHER_SCRIPT, guess } from "./actions.js";
import { setCrossed } from "./device.js";
import { fillIn, state } from "./state.js";

const QWERTY = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const KEYS_IN_A_ROW = 11;
const KEYS_FOR_ENTER_AND_DELETE = 3;
/** Compares keys with guessed letters. It treats σ and its final form ς as equal, but not n and ñ. */
const SAME_LETTER = new Intl.Collator("en", { sensitivity: "accent" });
const RIGHT_TO_LEFT = /[\p{Script=Hebrew}\p{Script=Arabic}]/u;
/** A tap leaves the focus in the row, so that the two keyboards can be mixed. */
const KEEPS_FOCUS = { onmousedown: (/** @type {Event} */ event) => event.preventDefault() };

/** @type {(text: string) => void} The row takes what a guess can have, up to its length. */
export function setRow(text) {
  const { status, isQueued, form } = state();
  if (!status) return;
  const allowed = status.game !== "DURDLE" ? /^\d$/ : status.letters === "ANY" ? /^\p{L}/u : /^[a-z]$/;
  // A Greek Σ becomes the final ς while it ends the row, and has to turn into σ when a letter follows it.
  const lowered = text.toLocaleLowerCase(status.language || "en").replace(/ς(?=.)/g, "σ");
  const symbols = letters(lowered.normalize());
  const typed = symbols.filter((symbol) => allowed.test(symbol));
  const hasOtherLetter = status.game === "DURDLE" && symbols.some((it) => /^\p{L}/u.test(it) && !allowed.test(it));
  change({ problem: hasOtherLetter ? OTHER_SCRIPT : "" });
  fillIn({ guess: isQueued ? form.guess : typed.slice(0, Number(status.length)).join("") });
}

/** @returns {void} A phone's keyboard may not have ended its word yet, so the row is tidied once more. */
function submit() {
  setRow(state().form.guess ?? "");
  void guess();
}

/** @type {(status: Status) => boolean} Whether the keys are a language's alphabet, in place of QWERTY. */
export const hasOwnAlphabet = ({ game, keyboard, language }) =>
  game === "DURDLE" && Boolean(keyboard) && language !== "en";

/** @type {(state: PlayState, status: Status) => boolean} Whether the player types with the device's keyboard, by choice or because the language, such as Chinese, has no alphabet. */
const usesOwnKeyboard = ({ form }, status) =>
  status.game === "DURDLE" && status.letters === "ANY" && (!status.keyboard || Boolean(form.ownKeyboard));

/** @type {(event: KeyboardEvent) => void} A letter typed anywhere on the page goes into the row. */
export function catchKey(event) {
  const isElsewhere = document.activeElement?.closest("input:not([type=checkbox]), select, [aria-modal]");
  const isForRow =
    ["Backspace", "Dead", "Process"].includes(event.key) ||
    (letters(event.key ?? "").length === 1 && event.key !== " ");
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
    inputmode: usesOwnKeyboard(state, status) ? "text" : "none",
    lang: status.language || "en",
    focus: `${state.game}/${state.history.length}/${state.form.ownKeyboard}/${status.hard}`,
  });
  return h(
    "div#entry",
    {
      reveal: `${state.history.length}/${Boolean(state.pending)}`,
      "data-refused": Boolean(state.problem),
      // The last try is on its way, so there is no row after it.
      "data-spare": Boolean(state.pending) && state.history.length + 1 === Number(status.tries),
    },
    form(
      ".guesses",
      submit,
      h("span.tiles", { "aria-hidden": true, dir: "auto", style: { "--length": status.length } }, tiles),
      status.game !== "DURDLE" && h("span.hint"),
      input,
    ),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
export function keyboard(state, status) {
  const typed = state.form.guess ?? "";
  const enter = button("Enter", submit, "key.wide.primary");
  const erase = button("⌫", () => setRow(letters(typed).slice(0, -1).join("")), "key.wide", { "aria-label": "Delete" });
  const isOwn = usesOwnKeyboard(state, status);
  const rows = isOwn ? [[]] : status.game === "DURDLE" ? letterKeys(state, status) : digitKeys(state);
  rows.push([enter, ...(rows.pop() ?? []), erase]);
  const dir = hasOwnAlphabet(status) && RIGHT_TO_LEFT.test(status.keyboard) ? "rtl" : "ltr";
  const flip = () => fillIn({ ownKeyboard: isOwn ? "" : "yes" });
  return h(
    "div#keypad",
    { ...KEEPS_FOCUS, role: "group", "aria-label": "Keyboard" },
    rows.map((keys) => h("div", { dir }, keys)),
    isOwn && h("p.muted", "Tap the empty row, and type with your own keyboard."),
    hasOwnAlphabet(status) && button(isOwn ? "Show the alphabet" : "Use my own keyboard", flip, "link"),
  );
}

/** @type {(state: PlayState) => View[][]} */
function digitKeys({ form: { guess: typed = "", isCrossing }, crossed }) {
  const key = (/** @type {string} */ digit) => {
    const isCrossed = crossed.includes(digit);
    const cross = () => setCrossed(isCrossed ? crossed.replace(digit, "") : crossed + digit);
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
  /** @type {string[][]} */
  const marks = [];
  // Without yellows, B says nothing about the rest of the word.
  for (const mark of status.yellow === "YES" ? "BYG" : "G") {
    for (const [word, hint] of history)
      letters(word).forEach((letter, place) => hint[place] === mark && marks.unshift([letter, mark]));
  }
  const key = (/** @type {string} */ letter) => {
    const mark = marks.find(([other]) => SAME_LETTER.compare(other, letter) === 0)?.[1];
    const label = mark ? `${letter}, ${mark === "B" ? "not in the word" : MARKS[mark][1]}` : letter;
    return button(letter, () => setRow(typed + letter), "key", { "data-mark": mark, "aria-label": label });
  };
  return (hasOwnAlphabet(status) ? inRows(letters(status.keyboard)) : QWERTY.map(letters)).map((row) => row.map(key));
}

/** @type {(alphabet: string[]) => string[][]} Rows of even length. The last is shorter, to leave room for Enter and Delete. */
function inRows(alphabet) {
  const count = Math.ceil((alphabet.length + KEYS_FOR_ENTER_AND_DELETE) / KEYS_IN_A_ROW);
  const length = Math.ceil((alphabet.length + KEYS_FOR_ENTER_AND_DELETE) / count);
  return Array.from({ length: count }, (_, row) => alphabet.slice(row * length, (row + 1) * length));
}
