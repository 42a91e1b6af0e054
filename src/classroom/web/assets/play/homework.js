// A student's own list: what is open, what is due when, and earlier results.

import { button, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { counted, dateAndTime, roundName } from "../shared/words.js";
import { openRound } from "./actions.js";
import { ownRound } from "./state.js";

/** @type {Record<string, string>} */
const NOT_COUNTED = { EXCUSED: "Excused", UNGRADED: "Just for fun", VOID: "Does not count" };

/** @type {(state: PlayState, status: Status) => View | null} It stays folded during a game. */
export function homework(state, status) {
  const rounds = state.rounds.map(ownRound);
  const isToDo = (/** @type {OwnRound} */ round) => round.period !== "CLOSED" && round.left !== "0";
  const isInHand = (/** @type {OwnRound} */ round) => round.number === status.round && status.running === "YES";
  // The game on the screen says all that there is to say about its own round, unless that has left a mark.
  const isOnScreen = (/** @type {OwnRound} */ round) =>
    round.number === status.round && (isToDo(round) ? isInHand(round) : round.counting === "UNGRADED");
  if (rounds.every(isOnScreen)) return null;

  const toDo = rounds.filter(isToDo).sort((a, b) => b.period.localeCompare(a.period) || a.due.localeCompare(b.due));
  const earlier = rounds.filter((round) => !isToDo(round)).reverse();
  const list = h(
    "div.card",
    toDo.length > 0 && [
      h("h2", "To do"),
      h(
        "ul",
        toDo.map((round) => task(round, isInHand(round))),
      ),
    ],
    earlier.length > 0 && [h("h2", "My results"), h("ul", earlier.map(result))],
  );
  if (status.state === "WAITING" && toDo.length > 0) return h("section#homework", list);
  return h("section#homework", toggle(state, "showsRounds", "My homework and results"), state.form.showsRounds && list);
}

/** @type {(round: OwnRound, isInHand: boolean) => View} */
function task(round, isInHand) {
  const done = Number(round.games) - Number(round.left);
  const about = [
    round.opens ? `Opens ${dateAndTime(Date.parse(round.opens))}` : `${done} of ${round.games} done`,
    round.due && `due ${dateAndTime(Date.parse(round.due))}`,
    NOT_COUNTED[round.counting] ?? parOf(round),
  ];
  const play = button("Play", () => openRound(round.number), "primary", { "aria-label": `Play ${roundName(round)}` });
  return item(round, about.filter(Boolean).join(" · "), round.period === "OPEN" && !isInHand && play);
}

/** @type {(round: OwnRound) => View} */
const result = (round) =>
  item(
    round,
    [`Won ${round.wins} of ${round.games}`, !NOT_COUNTED[round.counting] && parOf(round)].filter(Boolean).join(" · "),
    h("b", NOT_COUNTED[round.counting] ?? `${Number(round.mark)}%`),
  );

/** @type {(round: OwnRound) => string} */
const parOf = ({ par }) => par && `full marks within ${counted(par, "guess", "guesses")} (par)`;

/** @type {(round: OwnRound, about: string, end: View | false) => View} */
const item = (round, about, end) =>
  h("li", { key: round.number }, h("div.grow", h("b", h("bdi", roundName(round))), h("p.muted", about)), end);
