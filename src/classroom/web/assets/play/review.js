// The review of a game, on a screen of its own. Its sentences are the server's, as in a terminal.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { guessRow } from "../shared/results.js";

/**
 * @typedef {{kind: string, sentences: string[]}} Note `kind` is `GOOD`, `TIP` or `WON`.
 * @typedef {{verdict: string, main: number, notes: Note[]}} Review `main` is the index of the guess to learn from.
 */

/** @type {Record<string, string>} */
const LABELS = { GOOD: "Good guess", TIP: "Tip", WON: "The winner" };

/** @type {(reply: Reply) => Review} From the reply to `REVIEW WHY`. */
export function reviewOf({ rows, lines }) {
  const sentences = lines.slice(1).map((line) => line.slice(line.indexOf(" - ") + " - ".length));
  /** @type {Note[]} */
  const notes = [];
  rows.forEach(([kind, number], row) => {
    if (kind in LABELS) (notes[Number(number) - 1] ??= { kind, sentences: [] }).sentences.push(sentences[row]);
  });
  return { verdict: sentences[0], main: Number(rows[0][1]) - 1, notes };
}

/** @type {(review: Review, history: string[][]) => View} */
export function reviewScreen({ verdict, main, notes }, history) {
  const { kind, sentences } = notes[main];
  // The earlier rows are shown too, because the reason is often in one of their hints.
  const upToMain = history.slice(0, main + 1).map(([guess, hint]) => guessRow(guess, hint));
  const everyGuess = history.map(([guess, hint], turn) =>
    h(
      "li.card",
      { "data-kind": notes[turn].kind },
      h("ol.guesses", guessRow(guess, hint)),
      h("p", h("b", `${LABELS[notes[turn].kind]}. `), notes[turn].sentences.join(" ")),
    ),
  );
  return h(
    "section#review.stack",
    h("h1#verdict", { tabindex: -1, focus: true }, verdict),
    h(
      "div#lesson.card",
      { "data-kind": kind },
      h("h2", kind === "TIP" ? "One thing to learn" : "Your best guess"),
      h("ol.guesses", upToMain),
      h("p", h("b", sentences[0])),
      sentences.length > 1 && h("p", sentences.slice(1).join(" ")),
    ),
    button("Back to the game", () => window.history.back(), "primary"),
    history.length > 1 && [h("h2", "Guess by guess"), h("ol#notes", everyGuess)],
  );
}
