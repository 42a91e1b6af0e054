// Games played alone. Each has a seed, so it can be played again up to where it was, and shared.
//
// The seed of a daily game is the date on the player's own calendar, such as 20310309.

import { keep, recall } from "../shared/storage.js";
import { placeOfGames } from "./device.js";

/**
 * @typedef {object} Solo
 * @property {string} options The words after `PLAY`.
 * @property {string} seed
 * @property {boolean} isDaily
 * @property {string[]} guesses
 * @property {boolean} isLost
 */

const MAX_ROWS_TO_SHARE = 10;
/** @type {Record<string, string>} */
const SQUARES = { G: "🟩", R: "🟩", Y: "🟨", X: "🟨" };

/** @type {(now: number) => string} */
export function dailySeed(now) {
  const date = new Date(now);
  return String(date.getFullYear() * 10_000 + (date.getMonth() + 1) * 100 + date.getDate());
}

/** @type {(seed: string) => string} As in `2031-03-09`. */
export const dateOf = (seed) => seed.replace(/(....)(..)(..)/, "$1-$2-$3");

/** @type {(options: string) => string} `RWX` or `DURDLE`. */
export const gameOf = (options) => options.split(" ")[0];

/** @type {(options: string, seed?: string) => Solo} A game with today's seed is the player's daily game, even if it came from a friend's link. */
export function newSolo(options, seed = String(crypto.getRandomValues(new Uint32Array(1))[0])) {
  const words = options.replace(/\s+/g, " ").trim().toUpperCase();
  // Another length of word has another secret. The other options leave it as it is.
  const hasLength = /\d/.test(words.replace(/TRIES \d+/, ""));
  return { options: words, seed, isDaily: seed === dailySeed(Date.now()) && !hasLength, guesses: [], isLost: false };
}

/** @returns {Solo | null} The game that a friend's link names. */
export function takeChallengeFromLink() {
  const query = new URLSearchParams(location.search);
  const game = query.get("play") ?? "";
  const seed = query.get("seed") ?? "";
  if (!/^[A-Z0-9-]{3,60}$/.test(game) || !/^\d{1,18}$/.test(seed)) return null;
  history.replaceState(null, "", location.pathname);
  return newSolo(game.replace(/-/g, " "), seed);
}

/** @type {(game: string) => Solo | null} The latest daily game of RWX or Durdle that this player has begun. */
export const savedDaily = (game) => recall(placeOfGames(), `daily.${game}`, null);

/**
 * A daily game can be open in several tabs. If the saved one has a move that this one lacks, the saved one counts, and
 * is returned. Otherwise this one is.
 * @type {(solo: Solo) => Solo}
 */
export function latestOf(solo) {
  const saved = solo.isDaily ? savedDaily(gameOf(solo.options)) : null;
  if (saved?.seed !== solo.seed) return solo;
  const hasOtherGuess = saved.guesses.some((guess, turn) => guess !== solo.guesses[turn]);
  const hasEndedHere = solo.isLost && solo.guesses.length === saved.guesses.length;
  return hasOtherGuess || (saved.isLost && !hasEndedHere) ? saved : solo;
}

/** @type {(solo: Solo) => void} Yesterday's game, in a tab that was left open, does not replace today's. */
export function saveSolo(solo) {
  keep("sessionStorage", "solo", solo);
  const game = gameOf(solo.options);
  const isToday = solo.seed === dailySeed(Date.now());
  if (solo.isDaily && (isToday || solo.seed >= (savedDaily(game)?.seed ?? "")))
    keep(placeOfGames(), `daily.${game}`, solo);
}

/** @type {(solo: Solo, status: Status, history: string[][]) => string} It gives nothing away. */
export function resultToShare(solo, status, history) {
  const name = solo.isDaily ? dateOf(solo.seed) : "challenge";
  const result = status.outcome === "WON" ? `solved in ${history.length}` : "not solved";
  const rules = [
    status.tries && status.outcome === "WON" && ` of ${status.tries}`,
    status.hard === "YES" && ", in hard mode",
  ];
  const row = (/** @type {string[]} */ [, hint]) =>
    Array.from({ length: Number(status.length) }, (_, place) => SQUARES[hint[place]] ?? "⬜").join("");
  return [
    `${status.game} ${name}: ${result}${rules.filter(Boolean).join("")}`,
    ...history.slice(-MAX_ROWS_TO_SHARE).map(row),
    `${location.origin}/?play=${solo.options.replace(/ /g, "-")}&seed=${solo.seed}`,
  ].join("\n");
}
