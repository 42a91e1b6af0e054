// Games played alone. Each has a seed, so it can be played again up to where it was, and shared.

import { keep, recall } from "../shared/storage.js";
import { placeOfGames } from "./device.js";

/**
 * @typedef {object} Solo
 * @property {string} options The words after `PLAY`.
 * @property {string} seed Empty for a daily game that the server has yet to date.
 * @property {boolean} isDaily
 * @property {string[]} guesses
 * @property {boolean} isLost
 */

const DAY = 86_400_000;
const MAX_ROWS_TO_SHARE = 10;
/** @type {Record<string, string>} */
const SQUARES = { G: "🟩", R: "🟩", Y: "🟨", X: "🟨" };

/** @type {(options: string, seed?: string) => Solo} */
export const newSolo = (options, seed = String(crypto.getRandomValues(new Uint32Array(1))[0])) => ({
  options: options.replace(/\s+/g, " ").trim(),
  seed,
  isDaily: !seed,
  guesses: [],
  isLost: false,
});

/** @returns {Solo | null} The game that a friend's link names. */
export function takeChallengeFromLink() {
  const query = new URLSearchParams(location.search);
  const game = query.get("play") ?? "";
  const seed = query.get("seed") ?? "";
  if (!/^[A-Z0-9-]{3,30}$/.test(game) || !/^\d{1,18}$/.test(seed)) return null;
  history.replaceState(null, "", location.pathname);
  return newSolo(game.replace(/-/g, " "), seed);
}

/** @type {(options: string) => Solo | null} The latest daily game of this kind that this player has begun. */
export const savedDaily = (options) => recall(placeOfGames(), `daily.${options}`, null);

/** @type {(solo: Solo, isWon: boolean) => void} */
export function saveSolo(solo, isWon) {
  keep("sessionStorage", "solo", solo);
  if (!solo.isDaily) return;
  keep(placeOfGames(), `daily.${solo.options}`, solo);
  const day = Date.parse(solo.seed.replace(/(....)(..)(..)/, "$1-$2-$3"));
  const streak = recall(placeOfGames(), "streak", { day: 0, days: 0 });
  if (isWon && day > streak.day)
    keep(placeOfGames(), "streak", { day, days: day - streak.day === DAY ? streak.days + 1 : 1 });
}

/** @type {(now: number) => number} The days in a row with a daily win, up to today or yesterday. */
export function streak(now) {
  const { day, days } = recall(placeOfGames(), "streak", { day: 0, days: 0 });
  return now - day < 2 * DAY ? days : 0;
}

/** @type {(solo: Solo, status: Status, history: string[][]) => string} It gives nothing away. */
export function resultToShare(solo, status, history) {
  const name = solo.isDaily ? solo.seed.replace(/(....)(..)(..)/, "$1-$2-$3") : "challenge";
  const row = (/** @type {string[]} */ [, hint]) =>
    Array.from({ length: Number(status.length) }, (_, place) => SQUARES[hint[place]] ?? "⬜").join("");
  return [
    `${status.game} ${name}: ${status.outcome === "WON" ? `solved in ${history.length}` : "not solved"}`,
    ...history.slice(-MAX_ROWS_TO_SHARE).map(row),
    `${location.origin}/?play=${solo.options.replace(/ /g, "-")}&seed=${solo.seed}`,
  ].join("\n");
}
