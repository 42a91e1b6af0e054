// The Grades tab: the grid, and getting the results out.

import { button, choice, field } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { roundName } from "../shared/words.js";
import { attempt } from "./actions.js";
import { download, request } from "./files.js";
import { gradebookCard, preview } from "./gradebook.js";
import { gridCard } from "./grid.js";
import { state } from "./state.js";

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
  return h("div.stack", state.grid && gridCard(state, state.grid), h("div.columns", downloads, gradebookCard(state)));
}
