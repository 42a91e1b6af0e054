// The review of a game, as a player reads it and as a teacher does. Its sentences are the server's, as in a terminal.

import { h } from "./dom.js";
import { textOf } from "./link.js";
import { guessRow } from "./results.js";

/**
 * @typedef {{kind: string, sentences: string[]}} Note `kind` is `GOOD`, `TIP` or `WON`.
 * @typedef {{verdict: string, main: number, notes: Note[]}} Review `main` is the index of the guess to learn from.
 */

/** @type {Record<string, string>} What a review calls each kind of guess. */
export const NOTE_LABELS = { GOOD: "Good guess", TIP: "Tip", WON: "The winner" };

/** @type {(reply: Reply) => Review} From the reply to `REVIEW WHY`. */
export function reviewOf({ rows, lines }) {
  const sentences = lines.slice(1).map(textOf);
  /** @type {Note[]} */
  const notes = [];
  rows.forEach(([kind, number], row) => {
    if (kind in NOTE_LABELS) (notes[Number(number) - 1] ??= { kind, sentences: [] }).sentences.push(sentences[row]);
  });
  return { verdict: sentences[0], main: Number(rows[0][1]) - 1, notes };
}

/** @type {(review: Review, history: string[][]) => View} Each guess, with what the review says of it. */
export const guessByGuess = ({ notes }, history) =>
  h(
    "ol#notes",
    history.map(([guess, hint], turn) =>
      h(
        "li.card",
        { "data-kind": notes[turn].kind },
        h("ol.guesses", guessRow(guess, hint)),
        h("p", h("b", `${NOTE_LABELS[notes[turn].kind]}. `), notes[turn].sentences.join(" ")),
      ),
    ),
  );
