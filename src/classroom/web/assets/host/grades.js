// The Grades tab: the grid of students and rounds, and getting the results out. The server works out every
// mark in the grid, just as it does for the files.

import { button, choice, field, flag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { dateAndTime, roundName } from "../shared/words.js";
import { attempt } from "./actions.js";
import { openSeat } from "./attendance.js";
import { openCell } from "./cell.js";
import { download, request } from "./files.js";
import { gradebookCard, preview } from "./gradebook.js";
import { openRound } from "./round.js";
import { isSchools, searchTerms, state } from "./state.js";

/** @type {() => Record<string, string>} */
const grading = () => ({ round: state().form.round, out_of: state().form.outOf });

/** @type {(state: HostState) => View} */
export function gradesTab(state) {
  if (state.rounds.length === 0)
    return h(
      "section.card",
      h("h2", "No results yet"),
      h("p", "Grades appear here once you have set homework, or started a round."),
    );
  const save = (/** @type {string} */ name) => () =>
    attempt(async () =>
      download(`${state.room?.code}-${name}.csv`, await (await request(`${name}.csv`, grading())).blob()),
    );
  const rounds = state.rounds
    .filter((round) => round.state !== "VOID")
    .map((round) => [round.number, roundName(round)]);
  const downloads = h(
    "section.card",
    h("h2", "Download"),
    h(
      "div.row",
      choice(state, "round", "Grades for", [["", "The term"], ...rounds], () => state.gradebook && preview()),
      field(state, "outOf", "Out of", { type: "number", min: 1, step: "any" }),
    ),
    h(
      "div.row",
      button("Download grades", save("grades"), "primary"),
      button("All results", save("results")),
      button("Every guess", save("guesses")),
    ),
  );
  // A gradebook's table needs the whole width.
  const cards = h("div.columns", { "data-stacked": Boolean(state.gradebook) }, downloads, gradebookCard(state));
  return h("div.stack", state.grid && gridCard(state, state.grid), cards);
}

/** @type {(cell: GridCell) => boolean} Whether work that counts, or will, has not been handed in. */
export const isMissing = (cell) =>
  !cell.is_handed_in && cell.period !== "LATER" && (cell.counting === "COUNTS" || cell.counting === "NOT_YET");

/** @type {(cell: GridCell, round: Round) => [string, string]} What kind of cell it is, and its text. */
export function describe(cell, round) {
  if (cell.counting === "NEVER_OPEN") return ["none", "Not here yet"];
  if (cell.counting === "EXCUSED") return ["excused", "Excused"];
  const until = cell.own_deadline ? `, until ${dateAndTime(cell.own_deadline)}` : "";
  const gaveUp = cell.games_given_up ? `, gave up ${cell.games_given_up}` : "";
  if (cell.period === "LATER")
    return cell.own_deadline
      ? ["extended", `Not open yet, due ${dateAndTime(cell.own_deadline)}`]
      : ["none", "Not open yet"];
  if (cell.period === "OPEN" && cell.games_left > 0) {
    const progress = `${Number(round.games) - cell.games_left} of ${round.games}`;
    return [until ? "extended" : "open", `${progress}${gaveUp}${until}`];
  }
  if (cell.counting === "UNGRADED" || cell.counting === "VOID")
    return ["none", cell.has_played ? `(${Number(cell.mark)}${gaveUp})` : "–"];
  if (cell.is_handed_in) return ["mark", `${Number(cell.mark)}${gaveUp}`];
  if (cell.games_given_up === Number(round.games)) return ["missing", "Gave up"];
  if (cell.games_given_up) return ["missing", `Gave up ${cell.games_given_up} of ${round.games}`];
  return ["missing", cell.has_played ? "Unfinished" : "Missing"];
}

/** @type {Map<string, View>} Each row that is on the page, by all that it shows. */
let drawnRows = new Map();
/** @type {WeakMap<GridRow, string>} */
const contents = new WeakMap();

/** @type {(state: HostState, grid: GridRow[]) => View} */
function gridCard(state, grid) {
  const { rounds, form } = state;
  const terms = searchTerms(form.search ?? "");
  const fits = (/** @type {GridRow} */ { name, full_name: fullName, id }) => {
    const known = searchTerms(`${name} ${fullName ?? ""} ${isSchools(id ?? "") ? id : ""}`).join(" ");
    return terms.every((term) => known.includes(term));
  };
  const isShown = (/** @type {GridRow} */ row) =>
    (terms.length === 0 || fits(row)) && (!form.onlyMissing || row.cells.some(isMissing));

  // The page is drawn twice a second, and a grid can have 12,000 cells. A row that is the same view is skipped.
  const before = drawnRows;
  drawnRows = new Map();
  const rows = grid.filter(isShown).map((row) => {
    if (!contents.has(row)) contents.set(row, JSON.stringify(row));
    const content = `${rounds.length} ${contents.get(row)}`;
    const view = before.get(content) ?? studentRow(row, rounds);
    drawnRows.set(content, view);
    return view;
  });
  const headings = h(
    "tr",
    h("th", { scope: "col" }, "Student"),
    h("th", { scope: "col" }, "Term"),
    rounds.map(heading),
  );
  return h(
    "section#grid.card",
    h(
      "div.row",
      field(state, "search", "Find a student, by name or id", { type: "search" }),
      flag(state, "onlyMissing", "Only those who have not handed everything in"),
    ),
    h(
      "div.scroller",
      { role: "region", "aria-label": "Grades", tabindex: 0 },
      h("table", { style: { "--rounds": rounds.length } }, h("thead", headings), h("tbody", rows)),
    ),
    rows.length === 0 && h("p", "No student fits that."),
    h(
      "p.muted",
      "Marks are out of 100. The term’s grade is their mean, once each is due. Click a cell or a heading to change it, or to see how a mark was worked out.",
    ),
  );
}

/** @type {(round: Round) => View} */
function heading(round) {
  const isOpen = round.state === "OPEN" || round.state === "LATER";
  const note =
    round.state === "VOID" ? "left out" : !round.isGraded ? "not graded" : round.dueAt && dateAndTime(round.dueAt);
  return h(
    "th",
    { scope: "col" },
    button(h("bdi", roundName(round)), () => openRound(round), "link"),
    h("small", isOpen && round.isGraded && "due ", note || ""),
  );
}

/** @type {(row: GridRow, rounds: Round[]) => View} */
function studentRow(row, rounds) {
  const cells = rounds.map((round, index) => {
    const cell = row.cells[index];
    if (!cell) return h("td");
    const [kind, text] = describe(cell, round);
    const flags = [
      cell.seated_late_at && cell.counting !== "EXCUSED" && "came late",
      cell.like_coach && "like the coach",
    ];
    const label = [text, ...flags.filter(Boolean)].join(" ⚑ ");
    return h(
      "td",
      button(label, () => openCell(row.name, round.number), kind),
    );
  });
  return h(
    "tr",
    { key: row.name },
    h(
      "th",
      { scope: "row" },
      button(h("bdi", row.label), () => openSeat(row.name), "link"),
    ),
    h("td.term", row.grade ?? "–"),
    cells,
  );
}
