// One round, for the whole class: its settings, whether it counts, and how it went.

import { button, checkbox, dialog, problem, table } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { standings } from "../shared/results.js";
import { counted, gameName, listed, roundName } from "../shared/words.js";
import { refresh, showOrHide } from "./actions.js";
import { UNTOUCHED, corrections, unsaved } from "./correcting.js";
import { request } from "./files.js";
import { recount } from "./gradebook.js";
import { isMissing } from "./grades.js";
import { TOO_MANY_OPEN, stateInWords } from "./homework.js";
import { fillIn } from "./state.js";

/** @type {(round: Round) => void} */
export function openRound({ number }) {
  change({ board: [], hardestWords: null, roundWords: null, beforeSaving: null, problem: "", done: "" });
  fillIn({ openRound: number, showsRoundWords: "", ...UNTOUCHED });
  void refresh();
}

/** @type {(state: HostState, round: Round) => {done: number, missing: string[], unfinished: string[]}} */
export function handedIn({ grid }, round) {
  const cells = (grid ?? []).flatMap(({ label, cells }) => {
    const cell = cells[Number(round.number) - 1];
    return cell ? [{ label, cell }] : [];
  });
  const done = cells.filter(({ cell }) => cell.is_handed_in);
  return {
    done: done.length,
    missing: cells
      .filter(({ cell }) => isMissing(cell))
      .map(({ label, cell }) => (cell.games_given_up ? `${label} (gave up)` : label)),
    unfinished: done.filter(({ cell }) => cell.games_left > 0).map(({ label }) => label),
  };
}

/** @type {(state: HostState) => View | null} */
export function roundDialog(state) {
  const round = state.rounds[Number(state.form.openRound) - 1];
  if (!round) return null;
  const { number } = round;
  const close = async () => {
    const isSaved = Object.keys(unsaved(state, round)).length === 0;
    if (isSaved || (await confirm("Discard your changes?", "They have not been saved.", "Discard them")))
      fillIn({ openRound: "" });
  };
  const { missing, unfinished } = handedIn(state, round);
  const strike = async () => {
    const text = "Nobody can play it, and it leaves the grades. “Count it again” puts everything back as it was.";
    if (await confirm(`Leave “${roundName(round)}” out?`, text, "Leave it out")) await recount(`VOID ${number}`);
  };
  return dialog(
    roundName(round),
    close,
    h(
      "p",
      `Round ${number}: ${gameName(round.game)}, ${counted(round.games, "game")} each${round.isBySkill ? ", by skill" : ""}.`,
      round.opensAt && h("b#state", ` ${stateInWords(round)}.`),
    ),
    problem(state),
    h("p.done", { role: "status" }, state.done),
    round.state !== "LATER" &&
      missing.length > 0 &&
      h("p#missing.note", `Not handed in (${missing.length}): ${listed(missing)}`),
    unfinished.length > 0 &&
      h("p#unfinished", `Handed in with games left (${unfinished.length}): ${listed(unfinished)}`),
    corrections(state, round),
    checkbox("It counts for grades", round.isGraded, (isOn) =>
      recount(`GRADED ${number} ${isOn ? "YES" : "NO"}`, { BAD_ARGS: "A team round cannot count for grades." }),
    ),
    round.game === "DURDLE" && hardestWords(state, round),
    !round.opensAt && standings(state.board, round.isBySkill),
    h(
      "div.row",
      round.state === "VOID"
        ? button("Count it again", () => recount(`UNVOID ${number}`, { LIMIT: TOO_MANY_OPEN }))
        : round.state !== "RUNNING" && button("Leave out", strike),
      h("span.grow"),
      button("Close", close, "primary"),
    ),
  );
}

/** @type {(state: HostState, round: Round) => View} */
function hardestWords({ hardestWords }, round) {
  const ask = async () => (await request("games.json", { round: round.number })).json();
  const flip = () => showOrHide("hardestWords", ask);
  const rows = hardestWords?.map(({ word, games, wins, guesses }) =>
    h(
      "tr",
      h("td", h("code", word)),
      h("td", `${wins} of ${games}`),
      h("td", wins ? (guesses / wins).toFixed(1) : "–"),
    ),
  );
  return h(
    "div#hardest.stack.limited",
    button("Show the hardest words on this screen", flip, "toggle", { "aria-expanded": Boolean(rows) }),
    rows && table("The hardest words", ["Word", "Found", "Guesses needed"], rows),
  );
}
