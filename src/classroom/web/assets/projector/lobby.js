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
  const teams = teamsHere(board);
  if (teams.length > 0) return h("div#lobby", teamCards(board, teams));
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

/** @type {(board: Board) => Team[]} Teams last from one lesson to the next, so absent members are left out. */
function teamsHere({ teams, here }) {
  const isHere = new Set(here);
  return teams
    .map(({ name, members }) => ({ name, members: members.filter((member) => isHere.has(member)) }))
    .filter(({ members }) => members.length > 0);
}

/** @type {(board: Board, teams: Team[]) => View} */
function teamCards(board, teams) {
  // The server lists only so many teams. If it has left some out, it is not known who has none.
  const unlisted = board.team_count - board.teams.length;
  const placed = new Set(teams.flatMap(({ members }) => members));
  const others = unlisted > 0 ? [] : board.here.filter((name) => !placed.has(name));
  const all = others.length > 0 ? [{ name: "No team yet", members: others }, ...teams] : teams;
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
  return h("ul#teams", { style }, atMost(cards, columns * rows, all.length + unlisted));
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
