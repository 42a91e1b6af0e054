// The standings after a race. Rows never shrink to fit: with too many, the rest take turns.

import { h } from "../shared/dom.js";
import { extraGuesses } from "../shared/results.js";
import { points } from "../shared/words.js";

const TURN_MILLIS = 5000;

/** @type {<T>(items: T[], size: number, now: number) => {start: number, shown: T[]}} The page whose turn it is. */
export function pageOf(items, size, now) {
  const start = (Math.floor(now / TURN_MILLIS) % (Math.ceil(items.length / size) || 1)) * size;
  return { start, shown: items.slice(start, start + size) };
}

/** @type {(round: Race) => View} A private room has this in place of the standings. */
export function progress(round) {
  return h(
    "div#progress",
    h("p", `${round.finished} of ${round.present} finished`),
    h("div", { style: { "--share": round.finished / (round.present || 1) } }),
  );
}

/** @type {(board: Board, round: Race, now: number) => View} */
export function standings(board, round, now) {
  const { players } = round;
  const most = 10 - (board.said ? 3 : 0) - (round.meanings.length > 0 ? 3 : 0);
  // A small class gets fewer rows, and so larger ones.
  const isSplit = round.number === 1;
  const rows = Math.min(
    most,
    Math.max(4, players.length > 8 && isSplit ? Math.ceil(players.length / 2) : players.length),
  );
  const totals = board.players.slice(0, rows);
  /** @type {(title: string, shown: Player[], isBySkill?: boolean) => View} */
  const column = (title, shown, isBySkill = Boolean(round.skill)) => {
    const headings = h(
      "p.headings",
      h("span.name", round.in_teams && shown !== totals ? "Team" : "Name"),
      isBySkill && h("span.wins", "Wins"),
      h("span.score", isBySkill ? "Extra guesses" : "Points"),
    );
    return h(
      "section.board",
      h("h2", title),
      headings,
      h(
        "ol",
        { style: { "--rows": rows, "--most": most, "--room": isBySkill ? "11em" : "14em" } },
        shown.map((player) => row(player, isBySkill)),
      ),
    );
  };
  /** @type {(first: number, size: number) => [string, Player[]]} The page of the rest whose turn it is. */
  const turn = (first, size) => {
    const { start, shown } = pageOf(players.slice(first), size, now);
    return [`${first + start + 1}–${first + start + shown.length} of ${players.length}`, shown];
  };

  const title = `Round ${round.number}`;
  if (players.length <= rows) {
    return h("div#boards", column(title, players), !isSplit && column("All races", totals, false));
  }
  if (isSplit) return h("div#boards", column(title, players.slice(0, rows)), column(...turn(rows, rows)));
  // The totals take the second column, so all but the first three take turns in the first.
  const [range, others] = turn(3, rows - 3);
  return h(
    "div#boards",
    column(`${title} · ${range}`, [...players.slice(0, 3), ...others]),
    column("All races", totals, false),
  );
}

/** @type {(player: Player, isBySkill: boolean) => View} */
function row({ rank, name, wins, stage, ...score }, isBySkill) {
  return h(
    "li",
    // Only the round's own standings have stages, and only its winner is picked out.
    {
      "data-leader": Boolean(stage) && rank === 1 && wins > 0,
      key: name,
      "data-done": stage === "DONE",
    },
    h("span.rank", wins ? rank : "–"),
    h("bdi.name", { style: { "--letters": name.length } }, name),
    h("span.stage", stage === "DONE" && "✓"),
    isBySkill && h("span.wins", wins),
    h("span.score", isBySkill ? extraGuesses(score.mean_cost) : points(score.points)),
  );
}
