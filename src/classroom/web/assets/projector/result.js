// What a round's end reveals: its secrets, how many guesses the class needed, and the first three places.

import { h } from "../shared/dom.js";
import { meaningList } from "../shared/meanings.js";
import { extraGuesses } from "../shared/results.js";
import { points } from "../shared/words.js";
import { pageOf } from "./standings.js";

const MAX_SECRETS = 12;
const MAX_LINES = 4;
const MIN_BARS = 8;
/** A word and its meaning with up to this many letters together fit three to a line. */
const SHORT_MEANING = 22;

/** @type {(round: Race, wins: number[], perfect: number[]) => View} */
export function result(round, wins, perfect) {
  return h(
    "section#result",
    round.secrets?.length ? reveal(round.secrets) : null,
    histogram(wins, round.summary?.lost ?? 0, round.game === "RWX" ? perfect : []),
  );
}

/** @type {(secrets: string[]) => View} The letters get the size at which the longest line fits. */
function reveal(secrets) {
  const shown = secrets.length > MAX_SECRETS ? [...secrets.slice(0, MAX_SECRETS - 1), "…"] : secrets;
  const perLine = Math.ceil(shown.length / MAX_LINES);
  const lines = Array.from({ length: Math.ceil(shown.length / perLine) }, (_, n) =>
    shown.slice(n * perLine, (n + 1) * perLine).join(" "),
  );
  const style = { "--letters": Math.max(...lines.map((line) => line.length)), "--lines": lines.length };
  return h(
    "div#reveal",
    { "data-wide": style["--letters"] > 12 },
    h("h2", secrets.length > 1 ? "The secrets were" : "The secret was"),
    h("p", { style }, lines.join("\n")),
  );
}

/** @type {(list: Meaning[], now: number) => View} Short ones stand side by side. Those that do not fit take turns. */
export function meanings(list, now) {
  const longest = Math.max(...list.map(({ word, text }) => word.length + text.length));
  const columns = Math.min(list.length, longest > SHORT_MEANING ? 1 : 3);
  // A long one stays twice as long as a page of the standings does.
  const { shown } = longest > SHORT_MEANING ? pageOf(list, 1, now / 2) : pageOf(list, 2 * columns, now);
  return meaningList(shown, {
    style: { "--letters": longest * columns, "--columns": columns },
    "data-many": list.length > 1,
  });
}

/** @type {(counts: number[]) => number[]} */
function shares(counts) {
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  return counts.map((count) => count / total);
}

/** @type {(wins: number[], lost: number, perfect: number[]) => View} */
function histogram(wins, lost, perfect) {
  const [ours, ideal] = [[...wins, lost], perfect].map(shares);
  const tallest = Math.max(...ours, ...ideal) || 1;
  /** @type {(kind: string, share: number, count: number) => View} */
  const bar = (kind, share, count) =>
    h(`div.bar.${kind}`, { style: { "--share": share / tallest } }, h("span", count || ""));
  const bins = wins.map((count, index) =>
    h(
      "div.bin",
      h("div.bars", bar("class", ours[index], count), ideal.length > 0 && bar("perfect", ideal[index] ?? 0, 0)),
      `${index + 1}${index === wins.length - 1 ? "+" : ""}`,
    ),
  );
  const longest = wins.map(Boolean).lastIndexOf(true) + 1;
  return h(
    "figure",
    h(
      "div#histogram",
      bins.slice(0, Math.max(MIN_BARS, longest)),
      lost > 0 && h("div.bin", h("div.bars", bar("lost", ours[wins.length], lost)), "lost"),
    ),
    h("figcaption", "Guesses needed:", h("b.class", "this class"), ideal.length > 0 && h("b.perfect", "perfect play")),
  );
}

/**
 * The first three places, which are shown for a few seconds before the table. Those who tie share a step.
 * @type {(round: Race) => View}
 */
export function podium({ players, skill }) {
  const step = (/** @type {number} */ place) => {
    const sharers = players.filter(({ rank, wins }) => rank === place && wins > 0);
    if (sharers.length === 0) return h("div");
    const names = sharers.map(({ name }) => name);
    const score = skill ? `${extraGuesses(sharers[0].mean_cost)} extra guesses` : points(sharers[0].points);
    const style = {
      "--place": place,
      "--letters": Math.max(...names.map((name) => name.length)),
      "--names": names.length,
    };
    return h(
      "div",
      { style },
      h(
        "p.who",
        names.map((name) => h("bdi", `${name} `)),
      ),
      h("p.step", h("b", place), score),
    );
  };
  return h("div#podium", [2, 1, 3].map(step));
}
