// A player's statistics for games played alone. They are kept on the device, and the server never sees them.

import { h } from "../shared/dom.js";
import { keep, recall } from "../shared/storage.js";
import { counted, gameName } from "../shared/words.js";
import { placeOfGames } from "./device.js";
import { dailySeed, dateOf } from "./solo.js";

/**
 * @typedef {object} Statistics For one of the two games.
 * @property {number} played
 * @property {number[]} wins How many games were won on the first guess, on the second, and so on.
 * @property {string[]} counted The latest games, so that a reload or a second tab does not count one twice.
 */

/** Wins that took longer share the last bar. */
const MAX_BARS = 10;
const MIN_BARS = 6;
const MAX_GAMES_REMEMBERED = 200;
const DAY = 86_400_000;

/** @type {(game: string) => Statistics} */
export const statisticsOf = (game) =>
  recall(placeOfGames(), `statistics.${game}`, { played: 0, wins: [], counted: [] });

/** @type {() => {day: number, days: number, best?: number}} `day` is that of the latest daily win. */
const savedStreak = () => recall(placeOfGames(), "streak", { day: 0, days: 0 });

/** @type {(seed: string) => number} Dates are taken as UTC, where each is exactly a `DAY` after the last. */
const dayOf = (seed) => Date.parse(dateOf(seed));

/** @type {(solo: Solo, status: Status) => void} Counts a game that is over or abandoned, once. */
export function countGame(solo, status) {
  const { played, wins, counted: earlier } = statisticsOf(status.game);
  const id = `${status.length}/${solo.seed}`;
  if (earlier.includes(id)) return;
  const bar = status.outcome === "WON" ? Math.min(Number(status.guesses), MAX_BARS) - 1 : -1;
  keep(placeOfGames(), `statistics.${status.game}`, {
    played: played + 1,
    wins: Array.from({ length: MAX_BARS }, (_, index) => (wins[index] ?? 0) + Number(index === bar)),
    counted: [...earlier, id].slice(-MAX_GAMES_REMEMBERED),
  });

  const before = savedStreak();
  const day = dayOf(solo.seed);
  if (!solo.isDaily || bar < 0 || day <= before.day) return;
  const days = day - before.day === DAY ? before.days + 1 : 1;
  keep(placeOfGames(), "streak", { day, days, best: Math.max(days, before.best ?? before.days) });
}

/** @type {(now: number) => number} The days in a row with a daily win, up to today or yesterday. */
export function streak(now) {
  const { day, days } = savedStreak();
  return dayOf(dailySeed(now)) - day <= DAY ? days : 0;
}

/** @type {(game: string, now: number, latestWin?: number) => View} The bar for the guesses of `latestWin` stands out. */
export function statisticsCard(game, now, latestWin = 0) {
  const { played, wins } = statisticsOf(game);
  const won = wins.reduce((sum, count) => sum + count, 0);
  const { days, best = days } = savedStreak();
  /** @type {(value: string | number, label: string) => View} */
  const figure = (value, label) => h("li", h("b", value), " ", label);
  const longest = Math.max(MIN_BARS, ...wins.map((count, index) => (count ? index + 1 : 0)));
  const bars = Array.from({ length: longest }, (_, index) => {
    const [count, guesses] = [wins[index] ?? 0, index + 1 === MAX_BARS ? `${MAX_BARS}+` : String(index + 1)];
    return h(
      "li",
      {
        "data-latest": index + 1 === Math.min(latestWin, MAX_BARS),
        "aria-label": `${counted(count, "win")} on guess ${guesses}`,
      },
      h("span", guesses),
      h("b", { style: { "--share": count / Math.max(1, ...wins) } }, count),
    );
  });
  return h(
    "section.card.statistics",
    h("h2", `Your ${gameName(game)} statistics`),
    h(
      "ul.figures",
      figure(played, "played"),
      figure(`${Math.round((100 * won) / Math.max(played, 1))}%`, "won"),
      figure(streak(now), "day streak"),
      figure(best, "best streak"),
    ),
    h("h3", "Guesses for a win"),
    h("ol.bars", bars),
  );
}
