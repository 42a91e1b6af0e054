// Guesses and standings, as both the play page and the console show them.

import { table } from "./controls.js";
import { h } from "./dom.js";
import { letters, points } from "./words.js";

/** @type {Record<string, string[]>} For each letter of a Durdle hint: a sign, and what it means. */
export const MARKS = { G: ["✓", "right"], Y: ["↔", "belongs elsewhere"], B: ["✕", "not in this place"] };

/**
 * One guess. Without a hint it is still on its way. `by` names the teammate who made it.
 * @type {(guess: string, hint?: string, crossed?: string, by?: string) => View}
 */
export function guessRow(guess, hint = "", crossed = "", by = "") {
  const isWord = !/\d/.test(guess);
  const symbols = letters(guess);
  const tiles = symbols.map((symbol, index) => {
    const mark = isWord ? MARKS[hint[index]] : undefined;
    const props = {
      "data-mark": mark ? hint[index] : hint === "RRR" && "G",
      "data-crossed": crossed.includes(symbol),
      style: { "--index": index },
    };
    return h("span.tile", props, symbol, mark && h("small", { role: "img", "aria-label": mark[1] }, mark[0]));
  });
  const shown = h("span.tiles", { dir: "auto", style: { "--length": symbols.length } }, tiles);
  return h(
    "li",
    { "data-pending": !hint },
    shown,
    !isWord && (hint ? digitHint(hint) : h("span.hint")),
    by && h("bdi.by", by),
  );
}

/** @type {(hint: string) => View} The letters stand apart from the digits, since none is about one digit. */
function digitHint(hint) {
  const count = (/** @type {string} */ letter) => hint.split(letter).length - 1;
  const parts = [count("R") && `${count("R")}\u00a0in\u00a0place`, count("X") && `${count("X")}\u00a0misplaced`].filter(
    Boolean,
  );
  const pegs = [...hint].map((letter, index) =>
    h("b.peg", { "data-mark": letter, style: { "--index": index } }, letter),
  );
  return h("span.hint", h("span", pegs), h("small", parts.join(", ") || "none of these"));
}

/** @type {(cost: string | undefined) => string} */
export const extraGuesses = (cost) => (Number(cost) >= 0 ? Number(cost).toFixed(2) : "–");

/** @type {(isBySkill: boolean) => string} */
export const rankedBy = (isBySkill) =>
  isBySkill
    ? "Ranked by wins, then by who needs the fewest extra guesses, with luck left out."
    : "Ranked by points. Of two equal scores, the earlier wins.";

/** @type {(rows: string[][], isBySkill: boolean, ownName?: string) => View} From the rows of `BOARD`. */
export function standings(rows, isBySkill, ownName) {
  const lines = rows.map(([rank, name, score, wins, , cost]) =>
    h(
      "tr",
      { "data-own": name === ownName },
      h("td", Number(wins) ? rank : "–"),
      h("td.name", h("bdi", name), name === ownName && " (you)"),
      h("td", wins),
      h("td", isBySkill ? extraGuesses(cost) : points(score)),
    ),
  );
  const headings = ["Place", "Name", "Wins", isBySkill ? "Extra guesses" : "Points"];
  return h("div.standings", h("p.muted", rankedBy(isBySkill)), table("Standings", headings, lines));
}
