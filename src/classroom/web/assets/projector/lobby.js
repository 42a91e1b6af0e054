// While the class gathers: who is here, and how the games are played.

import { h } from "../shared/dom.js";

const MAX_NAMES = 60;

/** @type {(symbols: string, marks?: string) => View} */
const tiles = (symbols, marks = "") =>
  h(
    "span.tiles",
    [...symbols].map((symbol, place) => h("b", { "data-mark": marks[place] }, symbol)),
  );

/** @type {(board: Board) => View} The latest to come are shown, since they are the ones who are looking. */
export function lobby({ here }) {
  const names = here.slice(-MAX_NAMES).reverse();
  const size = names.length > 30 ? "1.2rem" : names.length > 12 ? "1.7rem" : "2.8rem";
  return h(
    "div#lobby",
    h(
      "ul#names",
      { style: { "--size": size } },
      names.map((name) => h("li", { key: name }, h("bdi", name))),
    ),
    h(
      "div#rules",
      h(
        "section",
        h("h2", "Find 3 digits. Say they are 123:"),
        h("p", tiles("139"), " gets ", tiles("RX", "GY")),
        h("p", "R: one digit is in its place. X: one is in a wrong place."),
      ),
      h(
        "section",
        h("h2", "Find a word. Say it is trick:"),
        h("p", tiles("crate", "YGBYB")),
        h("p", "Green is in its place. Yellow belongs somewhere else."),
      ),
    ),
  );
}
