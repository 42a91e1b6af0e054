// One student in one round: their games, more time, and excusing them.

import { button, choice, dialog, form, problem } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { guessRow } from "../shared/results.js";
import { dateAndTime, roundName } from "../shared/words.js";
import { attempt } from "./actions.js";
import { request } from "./files.js";
import { recount } from "./gradebook.js";
import { describe } from "./grid.js";
import { fillIn, state } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").Round} Round
 * @typedef {import("./state.js").GridCell} GridCell
 * @typedef {import("../shared/dom.js").View} View
 */

const MINUTES = [
  ["15", "15 minutes"],
  ["60", "1 hour"],
  ["1440", "1 day"],
  ["4320", "3 days"],
  ["10080", "1 week"],
];
const MAX_GAMES_SHOWN = 50;

/** @type {Record<string, string>} */
const COUNTING = {
  COUNTS: "It is in their grade.",
  NOT_YET: "It enters their grade once it is due.",
  EXCUSED: "It is not in their grade.",
  UNGRADED: "This round is in nobody’s grade.",
  VOID: "This round is left out.",
  NEVER_OPEN: "It was over before they came, so it is not in their grade. A make-up would put it there.",
};

/** @type {(name: string, round: string) => Promise<void>} */
export function openCell(name, round) {
  change({ games: null });
  fillIn({ cellName: name, cellRound: round, extraTime: "4320" });
  return attempt(async () => {
    const games = await (await request("games.json", { round, name })).json();
    if (state().form.cellName === name && state().form.cellRound === round) change({ games });
  });
}

/** @type {(state: State) => View | null} */
export function cellDialog(state) {
  const row = state.grid?.find(({ name }) => name === state.form.cellName);
  const round = state.rounds[Number(state.form.cellRound) - 1];
  const cell = row?.cells[Number(state.form.cellRound) - 1];
  if (!row || !round || !cell) return null;
  const close = () => fillIn({ cellName: "" });
  const isExcused = cell.counting === "EXCUSED";
  const excuse = () => recount(`${isExcused ? "UNEXCUSE" : "EXCUSE"} ${row.name} ${round.number}`);
  const takeBack = () => recount(`DUE ${round.number} NONE ${row.name}`);
  return dialog(
    `${row.full_name ?? row.name}: ${roundName(round)}`,
    close,
    h("p#standing", h("b", describe(cell, round)[1]), `. ${COUNTING[cell.counting]}`),
    cell.seated_late_at &&
      h("p.note", `They got their seat shortly before the deadline, on ${dateAndTime(cell.seated_late_at)}.`),
    problem(state),
    round.isOwn && round.state !== "VOID" && cell.games_left > 0 && moreTime(state, row.name, round, cell),
    h(
      "div.row",
      cell.own_deadline && button("Take the extra time back", takeBack),
      cell.counting !== "NEVER_OPEN" &&
        cell.counting !== "VOID" &&
        button(isExcused ? "Count it again" : "Excuse them", excuse),
      h("span.grow"),
      button("Close", close, "primary"),
    ),
    games(state),
  );
}

/** @type {(state: State, name: string, round: Round, cell: GridCell) => View} */
function moreTime(state, name, round, cell) {
  const minutes = Number(state.form.extraTime);
  const deadline = cell.period !== "CLOSED" && (cell.own_deadline ?? round.dueAt);
  const when = deadline ? new Date(deadline + minutes * 60_000).toISOString() : `${minutes}m`;
  return form(
    ".row",
    () => recount(`DUE ${round.number} ${when} ${name}`),
    choice(state, "extraTime", deadline ? "More time" : "A make-up, open from now for", MINUTES),
    h("button.plain", "Give it"),
  );
}

/** @type {(state: State) => View | null} */
function games({ games }) {
  if (!games) return null;
  if (games.length === 0) return h("p.muted", "They have made no guess.");
  const shown = games.slice(0, MAX_GAMES_SHOWN).map(({ turns, is_won: isWon }, index) =>
    h(
      "div.stack",
      h("h3", `Game ${index + 1}: ${isWon === null ? "unfinished" : isWon ? "won" : "lost"}`),
      h(
        "ol.guesses",
        turns.map(([guess, hint]) => guessRow(guess, hint)),
      ),
    ),
  );
  const rest = games.length > MAX_GAMES_SHOWN && h("p.muted", "The later games are in “Every guess”.");
  return h("div#games.stack", { tabindex: 0, role: "region", "aria-label": "Their games" }, shown, rest);
}
