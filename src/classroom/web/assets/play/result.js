// What takes the keyboard's place when a game is over: the result, and what to do next.

import { button } from "../shared/controls.js";
import { copyText, h } from "../shared/dom.js";
import { meaningList } from "../shared/meanings.js";
import { change } from "../shared/page.js";
import { counted, letters, points } from "../shared/words.js";
import { again, review } from "./actions.js";
import { summary } from "./room.js";
import { fillIn } from "./state.js";
import { streak } from "./statistics.js";

const CHEERS = ["Wow, first try!", "Brilliant!", "Superb!", "Great!", "Nice one!", "Well done!"];
const PIECES_OF_CONFETTI = 24;

/** @type {(state: PlayState, status: Status) => View} */
export function ending(state, status) {
  const { solo, history } = state;
  const isWon = status.outcome === "WON";
  const days = solo?.isDaily && streak(state.now);
  const canReview = history.length > 0 && Boolean(status.secret);
  const own = status.meaning ? [{ word: status.secret, text: status.meaning }] : [];
  const meanings =
    state.raceMeanings?.round === status.round && state.raceMeanings.list.length > 0 ? state.raceMeanings.list : own;
  const share = () => {
    fillIn({ showsShare: "yes" });
    change({ notice: copyText("share") ? "Copied. Paste it to a friend, who can try the same secret." : "" });
  };
  return h(
    "div#ending.stack",
    // The focus goes here and not to a button, so that a second Enter cannot skip the result.
    h(
      "div#result",
      { tabindex: -1, focus: true, "data-won": isWon },
      isWon ? win(state, status) : loss(state, status),
      meanings.length > 0 && meaningList(meanings, { tabindex: 0 }),
      solo?.isDaily &&
        h("p#streak", days ? `Your streak: ${counted(days, "day")}. ` : "", "There is a new one tomorrow."),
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

/** @type {(state: PlayState, status: Status) => View} */
function win({ history, offer, solo }, status) {
  const confetti = Array.from({ length: PIECES_OF_CONFETTI }, (_, index) => h("i", { style: { "--index": index } }));
  const wasLastTry = status.guesses === status.tries && history.length > 1;
  return h(
    "div",
    h("div.confetti", { "aria-hidden": true }, confetti),
    h("h2", wasLastTry ? "Phew, just in time!" : (CHEERS[history.length - 1] ?? "You did it!")),
    h(
      "p",
      `${status.in_teams === "YES" ? "Your team" : "You"} got it in ${counted(status.guesses, "guess", "guesses")}!`,
      solo && offer && ` That is ${points(offer)} points.`,
    ),
  );
}

/** @type {(state: PlayState, status: Status) => View} A game that was lost, given up, or cut short by its round's end. */
function loss({ history }, status) {
  const [placed, found, length] = [status.placed, status.found, status.length].map(Number);
  const all = counted(length, status.game === "DURDLE" ? "letter" : "digit");
  const isOutOfTries = status.guesses === status.tries;
  const isClose = found === length || (placed > 0 && placed + 1 >= length);
  const headline = isOutOfTries ? (isClose ? "So close!" : "Good try!") : "Game over";
  const closeness =
    placed === length
      ? "You had each letter in place, but in different guesses."
      : placed === found
        ? `You had ${placed} of the ${all} in place.`
        : `You had found ${found} of the ${all}${placed ? `, with ${placed} in place` : ""}.`;
  // The secret's tiles turn over one by one. Those that the player had in place are green.
  const tiles = letters(status.secret ?? "").map((letter, place) => {
    const wasGreen = history.some(([, hint]) => hint[place] === "G");
    return h("span.tile", { "data-mark": wasGreen && "G", style: { "--index": place } }, letter);
  });
  return h(
    "div",
    h("h2", status.outcome === "LOST" ? headline : "The round has ended"),
    status.secret
      ? [
          h("p", "The secret was", h("span.unseen", ` ${status.secret}.`)),
          h("span#secret.tiles", { "aria-hidden": true, dir: "auto", style: { "--length": length } }, tiles),
        ]
      : status.running === "YES" && h("p", "You will see the secret when the round ends."),
    found > 0 && h("p#closeness", closeness),
  );
}
