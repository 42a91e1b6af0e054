// The first three places, which have the screen to themselves before the table comes.

import { h } from "../shared/dom.js";
import { extraGuesses } from "../shared/results.js";
import { points } from "../shared/words.js";

/** @type {(round: Race) => View} Those who tie share a step. */
export function podium({ players, skill }) {
  const step = (/** @type {number} */ place) => {
    const sharers = players.filter(({ rank, wins }) => rank === place && wins > 0);
    if (sharers.length === 0) return h("div");
    const names = sharers.map(({ name }) => name);
    const score = skill ? `${extraGuesses(sharers[0].mean_cost)} extra guesses` : points(Math.round(sharers[0].points));
    const style = {
      "--place": place,
      "--letters": Math.max(...names.map((name) => name.length)),
      "--names": names.length,
    };
    return h(
      "div",
      { style },
      h(
        "p.who",
        names.map((name) => h("bdi", `${name} `)),
      ),
      h("p.step", h("b", place), score),
    );
  };
  return h("div#podium", [2, 1, 3].map(step));
}
