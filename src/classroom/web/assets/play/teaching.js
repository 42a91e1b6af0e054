// How to play: a worked example of a hint, and the house rules of the game in hand.

import { h } from "../shared/dom.js";
import { MARKS, guessRow } from "../shared/results.js";

/** @type {(status: Status, isInFront: boolean) => View} With `isInFront`, the example covers the board's lower rows, so that it is seen without scrolling. */
export function howToPlay(status, isInFront) {
  if (status.game !== "DURDLE") {
    return h(
      "div.example",
      { "data-in-front": isInFront },
      h("p", "The digits are all different, and the first may be 0. Say they are ", h("code", "123"), ":"),
      h("ol.guesses", guessRow("139", "RX")),
      h("p", "The 1 is in place, and the 3 is misplaced. A hint never says which digit it means."),
    );
  }
  const hasYellow = status.yellow === "YES";
  const legend = hasYellow
    ? `${MARKS.G[0]} is right, ${MARKS.Y[0]} belongs elsewhere, and ${MARKS.B[0]} is not needed.`
    : `${MARKS.G[0]} is right. ${MARKS.B[0]} only means “not in this place”: the c and the t are in the word too.`;
  return h(
    "div.example",
    { "data-in-front": isInFront },
    h(
      "p",
      status.real === "YES" ? "Guess real words." : "Guess any letters.",
      " Say the word is ",
      h("code", "trick"),
      ":",
    ),
    h("ol.guesses", guessRow("crate", hasYellow ? "YGBYB" : "BGBBB")),
    h("p", legend),
    status.hard === "YES" &&
      h("p", `In hard mode, keep each ${MARKS.G[0]} in its place${hasYellow ? `, and use each ${MARKS.Y[0]}` : ""}.`),
  );
}
