// A guess or a hint as large tiles.

import { h } from "../shared/dom.js";
import { letters } from "../shared/words.js";

/** @type {(text: string, marks?: string) => View} `marks` has a letter of a hint for each tile, such as `GYB`. */
export const tiles = (text, marks = "") =>
  h(
    "span.tiles",
    { dir: "auto" },
    letters(text).map((symbol, place) => h("b", { "data-mark": marks[place] }, symbol)),
  );
