// The choices that a player or a teacher has about a game, and the words of a request that they become.

import { choice, flag } from "./controls.js";
import { h } from "./dom.js";
import { counted } from "./words.js";

/** @typedef {"length" | "rule" | "tries" | "rwxTries" | "real" | "hard"} GameField */

/** Durdle's rules for hints: the word in a request, and what it means. */
const RULES = [
  ["", "Not shown"],
  ["YELLOW", "Shown, as in Wordle"],
  ["ANYWHERE", "Shown, repeats too"],
];

/** @type {(numbers: number[]) => string[][]} */
const numbered = (numbers) => numbers.map((number) => [String(number), String(number)]);

/** @type {(game: string, form: Partial<Record<GameField, string>>, language: string | null) => string} As in `DURDLE YELLOW TRIES 6 REAL`, for words in this language. */
export function gameWords(game, { length, rule, tries, rwxTries, real, hard }, language) {
  const options =
    game === "DURDLE"
      ? [length, rule, tries && `TRIES ${tries}`, real && offersRealWords(language) && "REAL", hard && "HARD"]
      : [rwxTries && `TRIES ${rwxTries}`];
  return [game, ...options].filter(Boolean).join(" ");
}

/** @type {(state: Common<GameField>, usualLength?: string) => View} */
export const durdleChoices = (state, usualLength = "Usual") =>
  h(
    "div.row",
    choice(state, "length", "Letters", [["", usualLength], ...numbered([3, 4, 5, 6, 7, 8])]),
    choice(state, "tries", "Tries for a word", [...numbered([4, 5, 6, 8, 10]), ["", "No limit"]]),
    choice(state, "rule", "Misplaced letters", RULES),
  );

/** @type {(state: Common<GameField>) => View} */
export const rwxChoices = (state) =>
  choice(state, "rwxTries", "Tries for 3 digits", [...numbered([6, 7, 8, 10]), ["", "22, as usual"]]);

/**
 * Real words are English ones. In another language only the teacher's own words would count, and students could find
 * those by trying words for free.
 * @type {(language: string | null | undefined) => boolean}
 */
export const offersRealWords = (language) => !language || language === "en";

/** @type {(state: Common<GameField>) => View} */
export const realWords = (state) => flag(state, "real", "Real words only: a guess is English, or from the word list");

export const HARD_MODE = "Hard mode: every guess must use the letters found so far";

/** @type {(rules: {tries?: string | number | null, real?: boolean, hard?: boolean}) => string[]} */
export const houseRules = ({ tries, real, hard }) =>
  [tries ? counted(tries, "try", "tries") : "", real ? "real words" : "", hard ? "hard mode" : ""].filter(Boolean);
