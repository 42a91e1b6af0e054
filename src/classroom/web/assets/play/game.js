// The game in hand. It fills the screen: the guesses scroll, and the keyboard or the result stays below them.

import { button, problem, toggle } from "../shared/controls.js";
import { copyText, h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { guessRow } from "../shared/results.js";
import { counted, parRule, points } from "../shared/words.js";
import { again, giveUp, review } from "./actions.js";
import { entryRow, keyboard } from "./keyboard.js";
import { classmates, summary } from "./room.js";
import { resultToShare, streak } from "./solo.js";
import { fillIn } from "./state.js";
import { howToPlay, reviewPicture } from "./teaching.js";

const CHEERS = ["Wow, first try!", "Brilliant!", "Superb!", "Great!", "Nice one!", "Well done!"];
const PIECES_OF_CONFETTI = 24;

/** @type {(state: PlayState, status: Status) => View} */
export function game(state, status) {
  const { history, pending, crossed, solo } = state;
  const isPlaying = status.state === "PLAYING";
  const rows = history.map(([guessed, hint]) => guessRow(guessed, hint, crossed));
  if (pending && history.length === pending.turn) rows.push(guessRow(pending.guess));

  const task = status.game === "DURDLE" ? `Find the word of ${counted(status.length, "letter")}` : "Find the 3 digits";
  const showsRules = isPlaying && (rows.length === 0 || state.form.showsRules);
  const board = h(
    "div#sheet",
    { tabindex: 0, role: "region", "aria-label": "The game" },
    h("ol#guesses.guesses", { key: state.game, "aria-label": "Your guesses", "aria-live": "polite" }, rows),
    isPlaying && entryRow(state, status),
    showsRules && status.mark_offer && h("p#par.note", parRule(status.par)),
    showsRules && howToPlay(status),
    !isPlaying && state.review && reviewPicture(state.review, status),
    h("div", { reveal: !isPlaying && !state.review }),
    solo && state.form.showsShare && h("pre#share", { reveal: true }, resultToShare(solo, status, history)),
  );
  return h(
    "section#game",
    { "data-playing": isPlaying },
    h("div.row.middle", h("h1.grow", task), isPlaying && button("Give up", giveUp, "link")),
    classmates(state, status),
    board,
    problem(state),
    isPlaying ? controls(state, status) : ending(state, status),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
function controls(state, status) {
  const marks = status.mark_offer === "100" ? "full marks" : `${status.mark_offer}% of this game’s marks`;
  const offer =
    status.ranking === "SKILL"
      ? "This round goes by skill, not points."
      : ["A win now: ", h("b", status.mark_offer ? marks : `${points(status.offer)} points`)];
  return h(
    "div#controls",
    h(
      "div.row.middle",
      h("p#offer.muted.grow", offer),
      state.history.length > 0 && toggle(state, "showsRules", "Rules"),
    ),
    status.paused === "YES"
      ? h("p#paused.note", { role: "status" }, "Paused. Look up for a moment.")
      : keyboard(state, status),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
function ending(state, status) {
  const { solo, history } = state;
  const isWon = status.outcome === "WON";
  const cheer = CHEERS[history.length - 1] ?? "You did it!";
  const headline = isWon ? cheer : status.outcome === "LOST" ? "Game over" : "The round has ended";
  const won = `You got it in ${counted(status.guesses, "guess", "guesses")}!`;
  const pay = state.offer && status.ranking !== "SKILL" && solo && ` That is ${points(state.offer)} points.`;
  const secret = status.secret
    ? ["The secret was ", h("code", status.secret), "."]
    : status.running === "YES" && "You will see the secret when the round ends.";
  const days = solo?.isDaily && streak(state.now);
  const canReview = history.length > 0 && !state.review && Boolean(status.secret);
  const share = () => {
    fillIn({ showsShare: "yes" });
    change({ notice: copyText("share") ? "Copied. Paste it to a friend, who can try the same secret." : "" });
  };
  const confetti = Array.from({ length: PIECES_OF_CONFETTI }, (_, index) => h("i", { style: { "--index": index } }));
  return h(
    "div#ending.stack",
    // The focus goes here and not to a button, so that a second Enter cannot skip the result.
    h(
      "div#result",
      { tabindex: -1, focus: true, "data-won": isWon },
      isWon && h("div.confetti", { "aria-hidden": true }, confetti),
      h("h2", headline),
      h("p", isWon ? [won, pay] : secret),
      Boolean(days) && h("p#streak", `Your streak: ${counted(Number(days), "day")}. There is a new one tomorrow.`),
      state.seat && summary(state, status),
    ),
    h(
      "div.row",
      status.state === "BETWEEN" && button(state.seat ? "Next game" : "Play again", again, "primary"),
      canReview && button("How did I do?", review),
      solo && status.seed && button("Share", share),
    ),
  );
}
