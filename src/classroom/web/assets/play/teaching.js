// What the page teaches: a worked example before a game, and a picture of the game after it.

import { h } from "../shared/dom.js";
import { MARKS, guessRow } from "../shared/results.js";
import { counted } from "../shared/words.js";

/** @type {(status: Status) => View} */
export function howToPlay(status) {
  if (status.game !== "DURDLE") {
    return h(
      "div.example",
      h("p", "The digits are all different, and the first may be 0. Say they are ", h("code", "123"), ":"),
      h("ol.guesses", guessRow("139", "RX")),
      h("p", "The 1 is in place, and the 3 is misplaced. A hint never says which digit it means."),
    );
  }
  const hasYellow = status.yellow === "YES";
  const legend = hasYellow
    ? `${MARKS.G[0]} is right, ${MARKS.Y[0]} belongs elsewhere, and ${MARKS.B[0]} is not needed.`
    : `${MARKS.G[0]} is right. ${MARKS.B[0]} only means “not in this place”: the c and the t are in the word too.`;
  return h(
    "div.example",
    h("p", "Guess any letters. Say the word is ", h("code", "trick"), ":"),
    h("ol.guesses", guessRow("crate", hasYellow ? "YGBYB" : "BGBBB")),
    h("p", legend),
  );
}

/** @type {(count: string) => number} */
const about = (count) => Math.max(1, Math.round(Number(count)));

/** @type {(row: string[]) => string} How good the guess was, going by what the player knew. From a row of `REVIEW ALL`. */
function thinking([guess, , , best, cost, before, usually, bestUsually]) {
  if (Number(before) === 1 && best === guess) return "✓ Only one secret was left, and you found it.";
  if (Number(before) === 1) return `Only ${best} fitted your hints.`;
  if (Number(cost) === 0 || best === guess) return "✓ Good thinking: no guess was better.";
  const leavesFewer = about(bestUsually) < about(usually);
  if (leavesFewer)
    return `${best} was better. It usually leaves ${about(bestUsually)}, and yours usually leaves ${about(usually)}.`;
  return cost === "?" ? "✓ Good thinking." : `Close. ${best} would have finished a little sooner, on average.`;
}

/** @type {(row: string[], isWin: boolean) => string} How the hint happened to fall. */
function luck([, , left, , , before, usually], isWin) {
  if (isWin) return Number(before) > 1 ? `Lucky! It was 1 chance in ${before}.` : "";
  if (Number(left) * 2 < Number(usually)) return `A lucky hint: this guess usually leaves ${about(usually)}.`;
  return Number(left) > Number(usually) * 1.3 + 1
    ? `An unlucky hint: this guess usually leaves ${about(usually)}.`
    : "";
}

/** @type {(rows: string[][], status: Status) => View} */
export function reviewPicture(rows, status) {
  const things = status.game === "DURDLE" ? "word" : "secret";
  if (rows[0][2] === "?") {
    const text = "This word is not in my own list, so I cannot say which guesses were best.";
    return h("section#review.example", { reveal: true }, h("p", text));
  }
  const steps = rows.map((row, index) => {
    const [guess, hint, left, , , before] = row;
    const isWin = status.outcome === "WON" && index === rows.length - 1;
    return h(
      "li",
      h("ol.guesses", guessRow(guess, hint)),
      // A square root keeps the last few in sight.
      h("span.funnel", h("span", { style: { "--share": Math.sqrt(Number(left) / Number(rows[0][5])) } })),
      !isWin && h("p", h("b", `${counted(before, things)} fitted before, and ${left} after.`)),
      h("p", thinking(row)),
      h("p.muted", luck(row, isWin)),
    );
  });
  return h("section#review.stack", h("h2", { reveal: true }, "Thinking, and luck"), h("ol", steps));
}
