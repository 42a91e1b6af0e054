// One student in one round: their mark and games, more time, and excusing them.

import { button, choice, dialog, field, form, problem } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { guessRow } from "../shared/results.js";
import { dateAndTime, roundName } from "../shared/words.js";
import { attempt } from "./actions.js";
import { request } from "./files.js";
import { recount } from "./gradebook.js";
import { describe } from "./grades.js";
import { moment } from "./homework.js";
import { fillIn, state } from "./state.js";

const A_DATE = "date";
const SPANS = [
  ["15m", "15 minutes"],
  ["1h", "1 hour"],
  ["1d", "1 day"],
  ["3d", "3 days"],
  ["7d", "1 week"],
  [A_DATE, "Until a date"],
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
  change({ work: null });
  fillIn({ cellName: name, cellRound: round, extraTime: "3d", ownDue: "" });
  return attempt(async () => {
    const work = await (await request("games.json", { round, name })).json();
    if (state().form.cellName === name && state().form.cellRound === round) change({ work });
  });
}

/** @type {(state: HostState) => View | null} */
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
    `${row.label}: ${roundName(round)}`,
    close,
    h("p#standing", h("b", describe(cell, round)[1]), `. ${COUNTING[cell.counting]}`),
    cell.seated_late_at &&
      h("p.note", `They got their seat shortly before the deadline, on ${dateAndTime(cell.seated_late_at)}.`),
    cell.like_coach && likeCoach(cell.like_coach),
    cell.own_deadline &&
      h(
        "p#ownDeadline",
        `Their own deadline is ${dateAndTime(cell.own_deadline)}.`,
        round.opensAt && ` The class’s is ${dateAndTime(round.dueAt ?? 0)}.`,
      ),
    problem(state),
    round.isOwn && round.state !== "VOID" && cell.games_left > 0 && moreTime(state, row.name, round),
    h(
      "div.row",
      cell.own_deadline && button("Take the extra time back", takeBack),
      cell.counting !== "NEVER_OPEN" &&
        cell.counting !== "VOID" &&
        button(isExcused ? "Count it again" : "Excuse them", excuse),
      h("span.grow"),
      button("Close", close, "primary"),
    ),
    state.work && cell.has_played && explanation(state.work, cell),
    state.work && games(state.work),
  );
}

/** @type {(likeness: {same: number, wins: number}) => View} */
const likeCoach = ({ same, wins }) =>
  h(
    "p#likeCoach.note",
    `In ${same} of ${wins} wins, every guess was the one that rwx’s own coach makes. Good players seldom match it so `,
    "closely, so they may have copied from a second connection. This is no proof, and the mark is unchanged. ",
    "Ask them to explain a game.",
  );

/** @type {(state: HostState, name: string, round: Round) => View | null} */
function moreTime(state, name, round) {
  const { extraTime, ownDue } = state.form;
  const isOver = round.state === "ENDED";
  if (!isOver && !round.dueAt) return null;
  const give = async () => {
    // With the zone, the server counts days by the calendar that she sees.
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
    if (extraTime !== A_DATE) return recount(`DUE ${round.number} +${extraTime} ${name} ${zone}`);
    const isLess = !isOver && Date.parse(ownDue) < (round.dueAt ?? 0);
    const text = `The class has until ${dateAndTime(round.dueAt ?? 0)}.`;
    if (isLess && !(await confirm("Give them less time than the class?", text, "Give them less"))) return;
    await recount(`DUE ${round.number} ${moment(ownDue)} ${name}`, {
      BAD_ARGS: "Their deadline has to be after the opening, and in the next 365 days.",
    });
  };
  return form(
    "#moreTime.row",
    give,
    choice(state, "extraTime", isOver ? "A make-up, open from now for" : "More time than the class has", SPANS),
    extraTime === A_DATE && field(state, "ownDue", "Their deadline", { type: "datetime-local", required: true }),
    h("button.plain", "Give it"),
  );
}

/** @type {(work: Work, cell: GridCell) => View} */
const explanation = ({ explanation }, cell) =>
  h(
    "div#explanation.stack",
    h("h3", cell.period !== "CLOSED" && cell.games_left > 0 ? "The mark so far" : "How the mark was worked out"),
    h(
      "ul",
      explanation.map((line) => h("li", line)),
    ),
  );

/** @type {(work: Work) => View} */
function games({ games }) {
  if (games.length === 0) return h("p.muted", "They have made no guess.");
  const shown = games.slice(0, MAX_GAMES_SHOWN).map(({ turns, ending }, index) =>
    h(
      "div.stack",
      h("h3", `Game ${index + 1}: ${ending}`),
      h(
        "ol.guesses",
        turns.map(([guess, hint]) => guessRow(guess, hint)),
      ),
    ),
  );
  const rest = games.length > MAX_GAMES_SHOWN && h("p.muted", "The later games are in “Every guess”.");
  return h("div#games.stack", { tabindex: 0, role: "region", "aria-label": "Their games" }, shown, rest);
}
