// The review of a game, on a screen of its own.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { guessRow } from "../shared/results.js";
import { guessByGuess } from "../shared/review.js";

/** @type {(review: Review, history: string[][]) => View} */
export function reviewScreen(review, history) {
  const { verdict, main, notes } = review;
  const { kind, sentences } = notes[main];
  // The earlier rows are shown too, because the reason is often in one of their hints.
  const upToMain = history.slice(0, main + 1).map(([guess, hint]) => guessRow(guess, hint));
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
    history.length > 1 && [h("h2", "Guess by guess"), guessByGuess(review, history)],
  );
}
