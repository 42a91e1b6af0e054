// A running race: each player's or team's hints, without the letters or digits.

import { h } from "../shared/dom.js";
import { ordinal } from "../shared/words.js";
import { pageOf } from "./standings.js";

const CARDS_ON_A_PAGE = 30;
/** Words up to this length are narrow enough for two columns of hints on one card. */
const NARROW = 8;
/** @type {Record<string, string[]>} What green, yellow and grey mean in each game. */
const LEGENDS = {
  RWX: ["a digit in its place", "a digit in a wrong place", "no digit at all"],
  DURDLE: ["in its place", "belongs elsewhere", "no match"],
};

/** @type {(round: Race, now: number) => View} A larger class takes turns, with the leaders first. */
export function live(round, now) {
  const count = Math.min(round.live.length, CARDS_ON_A_PAGE);
  const columns = count <= 8 ? 4 : count <= 10 ? 5 : 6;
  const rows = Math.max(1, Math.ceil(count / columns));
  // A short card has room for four hints, one below the other, and so it continues in a second column.
  const lanes = rows > 2 && (round.length ?? 0) <= NARROW ? 2 : 1;
  const depth = rows > 2 ? 4 : Math.min(8, Math.max(5, ...round.live.map(({ guesses }) => guesses)));
  const { start, shown } = pageOf(round.live, CARDS_ON_A_PAGE, now);
  const cards = shown.map((row, index) => {
    const score = round.games > 1 ? `${row.wins}/${round.games}` : row.rank ? ordinal(row.rank) : "";
    return h(
      "li",
      { key: row.name ?? start + index, "data-won": row.stage === "DONE", "data-out": isOut(row) },
      h("p", { style: { "--letters": `${row.name} ${score}`.length } }, h("bdi", row.name), h("b", score)),
      h("div.hints", latestHints(row, lanes * depth)),
    );
  });
  return h(
    "section#live",
    h("ol", { style: { "--columns": columns, "--rows": rows, "--lanes": lanes, "--depth": depth } }, cards),
    h(
      "p#legend",
      [..."GYB"].flatMap((mark, index) => [square(mark), LEGENDS[round.game][index]]),
      round.present > count && h("span", `Showing ${start + 1}–${start + shown.length} of ${round.present}`),
    ),
  );
}

/** @type {(row: LiveRow) => boolean} The class is not told whether someone lost or gave up. */
const isOut = ({ stage }) => stage === "LOST" || stage === "GAVE_UP";

/** @type {(row: LiveRow, most: number) => View[]} Each has its guess's number as its key, so only a new one is animated. */
function latestHints({ hints, guesses }, most) {
  const latest = hints.slice(-most);
  return latest.map((hint, index) =>
    h("span", { key: guesses - latest.length + index, role: "img", "aria-label": hint }, [...hint].map(square)),
  );
}

/** @type {(mark: string) => View} */
const square = (mark) => h("i", { "data-mark": mark });
