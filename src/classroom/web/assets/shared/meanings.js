// Words with their meanings, as the play page and the projector show them.

import { h } from "./dom.js";

/** @typedef {{word: string, text: string}} Meaning */

/** @type {(list: Meaning[], props?: Props) => View} A word and its meaning may each be written from right to left. */
export const meaningList = (list, props = {}) =>
  h(
    "ul#meanings",
    props,
    list.map(({ word, text }) => h("li", h("b", h("bdi", word), " = "), h("span", { dir: "auto" }, text))),
  );
