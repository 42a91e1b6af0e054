// Looking back at a race: how it went, which games are worth showing, and stepping through one on the projector.

import { button, choice, dialog, form, problem } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { textOf } from "../shared/link.js";
import { change } from "../shared/page.js";
import { guessByGuess, reviewOf } from "../shared/review.js";
import { counted, listed } from "../shared/words.js";
import { attempt, command, demand } from "./actions.js";
import { fillIn } from "./state.js";

/** @type {Record<string, string>} By the first word of a row of `HIGHLIGHTS`. */
const KINDS = { BEST: "Best played", LUCKIEST: "Luckiest", MISTAKE: "Commonest mistake" };
const MAX_OPENERS = 3;
const NO_GAME = {
  LIMIT: "That game has too many guesses to show.",
  BAD_ARGS: "That student has no game in this round.",
  NOT_YET: "That student may still play this round.",
};

/** @type {(round: string) => Promise<void>} Asks for the round's figures and highlights. The server reviews up to 60 games for that, so it is not asked until the teacher clicks. */
const lookBack = (round) =>
  attempt(async () => {
    const [summary, board, highlights] = await Promise.all(
      ["SUMMARY", "BOARD", "HIGHLIGHTS"].map((verb) => demand(`${verb} ${round}`)),
    );
    const players = board.rows.filter(([, , , , guesses]) => guesses !== "0").map(([, name]) => name);
    const offers = highlights.rows.map(([kind, name], row) => ({ kind, name, why: textOf(highlights.lines[row + 1]) }));
    change({ debrief: { round, summary: summary.rows, offers, players: players.sort((a, b) => a.localeCompare(b)) } });
    fillIn({ otherGame: "" });
  });

/** @type {(name: string, round: string) => Promise<void>} */
const preview = (name, round) =>
  attempt(async () => {
    const [history, why] = await Promise.all(
      [`HISTORY ${name} ${round}`, `REVIEW ${name} ${round} WHY`].map((line) => demand(line, NO_GAME)),
    );
    change({ preview: { name, round, history: history.rows, review: reviewOf(why) } });
  });

/** @type {(state: HostState, status: Status) => View | null} */
export function debriefCard(state, status) {
  if (!status.round || status.running === "YES") return null;
  const { debrief } = state;
  const flip = () => (debrief ? change({ debrief: null }) : lookBack(status.round));
  return h(
    "section#debrief.card",
    button(`Look back at round ${status.round} with the class`, flip, "toggle", { "aria-expanded": Boolean(debrief) }),
    status.shown && remote(status),
    debrief && [figures(debrief.summary), offers(state, debrief)],
  );
}

/** @type {(status: Status) => View} The buttons that step through the game on the projector. A double click takes two steps. */
const remote = ({ shown, shown_guesses: step }) =>
  h(
    "div#remote.note.stack",
    h(
      "p",
      { role: "status" },
      "On the projector: ",
      h("b", h("bdi", shown)),
      step === "0" ? ", before the first guess" : `, guess ${step}`,
    ),
    h(
      "div.row",
      button("Back", () => void command("SHOW BACK")),
      button("Next guess", () => void command("SHOW NEXT"), "primary", { focus: shown }),
      button("Take the game down", () => command("SHOW OFF")),
    ),
  );

/** @type {(summary: string[][]) => View} From the rows of `SUMMARY`. */
function figures(summary) {
  const rowsOf = (/** @type {string} */ word) => summary.filter(([first]) => first === word);
  const won = rowsOf("WON").map(([, guesses, games]) => `${games} in ${counted(guesses, "guess", "guesses")}`);
  const openers = rowsOf("OPENER").map(([, guess, games]) => `${guess} (${counted(games, "game")})`);
  return h(
    "div#figures",
    h("p", h("b", "Games won: "), won.join(", ") || "none", ". ", h("b", "Not won: "), rowsOf("LOST")[0][1], "."),
    openers.length > 0 && h("p", h("b", "Commonest first guesses: "), listed(openers.slice(0, MAX_OPENERS)), "."),
  );
}

/** @type {(state: HostState, debrief: Debrief) => View} */
function offers(state, { round, offers, players }) {
  if (players.length === 0) return h("p", "Nobody made a guess, so there is no game to show.");
  const buttons = offers.map(({ kind, name, why }) =>
    button([h("b", KINDS[kind], ": ", h("bdi", name)), h("span", why)], () => preview(name, round), "kind"),
  );
  return h(
    "div.stack",
    h("div.kinds", buttons),
    form(
      ".row",
      () => preview(state.form.otherGame, round),
      choice(state, "otherGame", "Any other game", [["", "Choose one"], ...players.map((name) => [name, name])]),
      h("button.plain", { disabled: !state.form.otherGame }, "See it"),
    ),
    h("p.muted", "You see a game here first, and then decide whether the class does."),
  );
}

/** @type {(state: HostState) => View | null} */
export function previewDialog(state) {
  if (!state.preview) return null;
  const { name, round, history, review } = state.preview;
  const close = () => change({ preview: null, problem: "" });
  const show = () =>
    attempt(async () => {
      await demand(`SHOW ${name} ${round}`, NO_GAME);
      close();
    });
  return dialog(
    `The game of ${name}`,
    close,
    h("p", review.verdict),
    guessByGuess(review, history),
    problem(state),
    h("div.row.end", button("Close", close), button("Show it on the projector", show, "primary")),
  );
}
