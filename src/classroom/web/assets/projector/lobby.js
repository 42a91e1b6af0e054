// While the class gathers: who is here, in which team, and how the games are played.

import { h } from "../shared/dom.js";
import { tiles } from "./tiles.js";

/** Columns and rows for the names. The first that has room for everyone is used, or else the last. */
const NAME_GRIDS = [
  [2, 4],
  [3, 6],
  [3, 10],
  [4, 12],
];
/** Likewise for teams, with the number of lines for members on each card. */
const TEAM_GRIDS = [
  [2, 2, 6],
  [3, 3, 5],
  [4, 3, 5],
  [4, 4, 3],
];

/** @type {(board: Board) => View} */
export function lobby(board) {
  if (board.teams.length > 0) return h("div#lobby", teamCards(board));
  return h("div#lobby", names(board), !board.said && rules());
}

/** @type {(grids: number[][], count: number) => number[]} */
const gridFor = (grids, count) => grids.find(([columns, rows]) => columns * rows >= count) ?? grids[grids.length - 1];

/**
 * As many views as there is space for. If that is not all of them, the last place says how many more there are.
 * @type {(views: View[], space: number, count?: number) => View[]}
 */
function atMost(views, space, count = views.length) {
  const shown = views.slice(0, count > space ? space - 1 : space);
  return count > shown.length ? [...shown, h("li.more", { key: "" }, `and ${count - shown.length} more`)] : shown;
}

/** @type {(name: string) => View} */
const nameItem = (name) => h("li", { key: name }, h("bdi.name", { style: { "--letters": name.length } }, name));

/** @type {(board: Board) => View} The latest to come are first, since they are the ones who are looking. */
function names({ here }) {
  const [columns, rows] = gridFor(NAME_GRIDS, here.length);
  const items = atMost(here.map(nameItem).reverse(), columns * rows);
  return h("ul#names", { style: { "--columns": columns, "--rows": rows } }, items);
}

/** @type {(board: Board) => View} */
function teamCards({ teams, team_count: count, teamless }) {
  const all = teamless.length > 0 ? [{ name: "No team yet", members: teamless }, ...teams] : teams;
  const [columns, rows, lines] = gridFor(TEAM_GRIDS, all.length);
  const cards = all.map(({ name, members }) =>
    h(
      "li",
      { key: name },
      h("h2", h("bdi.name", { style: { "--letters": name.length } }, name)),
      h("ul", atMost(members.map(nameItem), lines)),
    ),
  );
  const style = { "--columns": columns, "--rows": rows, "--lines": lines };
  return h("ul#teams", { style }, atMost(cards, columns * rows, all.length + count - teams.length));
}

/** @type {() => View} */
const rules = () =>
  h(
    "div#rules",
    h(
      "section",
      h("h2", "Find 3 digits. Say they are 123:"),
      h("p", tiles("139"), " gets ", tiles("RX", "RX")),
      h("p", "R: one digit is in its place. X: one is in a wrong place."),
    ),
    h(
      "section",
      h("h2", "Find a word. Say it is trick:"),
      h("p", tiles("crate", "YGBYB")),
      h("p", "Green is in its place. Yellow belongs somewhere else."),
    ),
  );
