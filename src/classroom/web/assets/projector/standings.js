// The players on the projector. Rows never shrink to fit: with too many, the rest take turns.

import { h } from "../shared/dom.js";
import { extraGuesses } from "../shared/results.js";
import { points } from "../shared/words.js";

const TURN_MILLIS = 5000;

/** @type {(round: Race) => View} For a private room. */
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
  const most = (round.running ? 15 : 10) - (board.said ? 3 : 0);
  // A small class gets fewer rows, and so larger ones.
  const isSplit = round.running || round.number === 1;
  const rows = Math.min(
    most,
    Math.max(4, players.length > 8 && isSplit ? Math.ceil(players.length / 2) : players.length),
  );
  /** @type {(title: string, shown: Player[], isBySkill?: boolean) => View} */
  const column = (title, shown, isBySkill = Boolean(round.skill)) => {
    const headings = h(
      "p.headings",
      h("span.name", "Name"),
      isBySkill && h("span.wins", "Wins"),
      h("span.score", isBySkill ? "Extra guesses" : "Points"),
    );
    return h(
      "section.board",
      h("h2", title),
      headings,
      h(
        "ol",
        { style: { "--rows": rows, "--most": most } },
        shown.map((player) => row(player, isBySkill)),
      ),
    );
  };
  /** @type {(first: number, size: number) => [string, Player[]]} The page of the rest whose turn it is. */
  const turn = (first, size) => {
    const start = first + (Math.floor(now / TURN_MILLIS) % Math.ceil((players.length - first) / size)) * size;
    const shown = players.slice(start, start + size);
    return [`${start + 1}–${start + shown.length} of ${players.length}`, shown];
  };

  const title = `Round ${round.number}`;
  if (players.length <= rows) {
    return h(
      "div#boards",
      column(title, players),
      !isSplit && column("All races", board.players.slice(0, rows), false),
    );
  }
  if (isSplit) return h("div#boards", column(title, players.slice(0, rows)), column(...turn(rows, rows)));
  // The totals take the second column, so all but the first three take turns in the first.
  const [range, others] = turn(3, rows - 3);
  return h(
    "div#boards",
    column(`${title} · ${range}`, [...players.slice(0, 3), ...others]),
    column("All races", board.players.slice(0, rows), false),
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
