// A group of friends: starting rounds, setting a secret for the others and watching them, and the running score.

import { button, field, flag, form, problem } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { confirm } from "../shared/page.js";
import { guessRow } from "../shared/results.js";
import { counted } from "../shared/words.js";
import { send, setSecret } from "./actions.js";
import { gameButtons, gameOptions } from "./entrance.js";
import { chosenGame, isSetter } from "./state.js";

/** @type {(state: PlayState, status: Status, link: string) => View} `link` is the one that friends join by. */
export function groupPanels(state, status, link) {
  if (status.running === "YES") return whileRunning(status);
  const cards = [status.may_start === "YES" && starting(state, status, link), setting(state, status)];
  // Friends who are taking turns to set the secret find that card first.
  return h("div.stack", score(status), status.setter ? cards.reverse() : cards);
}

/** @type {(state: PlayState, status: Status) => View} */
const setting = (state, status) =>
  h(
    "section#setting.card",
    { key: "setting" },
    h("h2", "Set a secret for the others"),
    h(
      "p.muted",
      "You sit the round out, and watch their guesses. If they run out of tries or give up, the round is yours.",
    ),
    form(
      ".row",
      setSecret,
      field(state, "ownSecret", "Word or 3 digits", {
        required: true,
        type: state.form.showsSecret ? "text" : "password",
        autocomplete: "new-password",
      }),
      flag(state, "showsSecret", "Show"),
      h("button.plain", "Set it"),
    ),
    // Whoever may start a round has these options in that card.
    status.may_start !== "YES" && gameOptions(state),
  );

/** @type {(status: Status) => View} */
function whileRunning(status) {
  const mayStart = status.may_start === "YES";
  const end = async () =>
    (await confirm("End the round?", "Unfinished games will pay nothing.", "End it")) && send("END");
  return h(
    "div.row",
    mayStart && status.paused === "YES" && button("Go on with the round", () => send("UNPAUSE"), "primary"),
    (mayStart || isSetter(status)) && button("End the round for everyone", end),
  );
}

/** @type {(state: PlayState, status: Status, link: string) => View} */
function starting(state, status, link) {
  const start = (/** @type {string} */ game) =>
    send(`START ${chosenGame(state, game)}${state.form.inTeams ? " TEAMS" : ""}`);
  return h(
    "section.card",
    h("h2", "Start a round"),
    status.founder !== "YES" && h("p.note", "The founder is away, so you can start one."),
    h("p", "Friends join with the code ", h("code", status.room), ", or at ", h("code", link)),
    gameButtons(state, start),
    flag(state, "inTeams", "In teams: share a board, and take turns"),
    gameOptions(state),
  );
}

/** @type {(status: Status) => View | null} */
function score(status) {
  if (!status.round || !status.score) return null;
  const items = itemsOf(status.score)
    .map((item) => item.split(":"))
    .map(([name, won]) => h("li", { key: name }, h("bdi", name), " ", h("b", won)));
  return h("section#score.card", h("h2", "Rounds won"), h("ul.names", items));
}

/** @type {(state: PlayState, status: Status) => View} What the friend who set the secret sees in place of a game. */
export function watching(state, status) {
  const games = state.watched.map(({ name, history }) => {
    const rows = history.map(([guess, hint]) => guessRow(guess, hint));
    return h(
      "div.stack",
      { key: name },
      h("h2", h("bdi", name), h("span.muted", ` ${counted(rows.length, "guess", "guesses")}`)),
      h("ol.guesses", { "aria-live": "polite" }, rows),
    );
  });
  const unseen = Number(status.players) - games.length;
  const ending = status.winners ? "Your secret was found" : "Nobody found your secret";
  return h(
    "section#watching.card",
    h("h1", status.running === "YES" ? "You set the secret" : ending),
    status.players === "0" && h("p", "Friends join with the code ", h("code", status.room), "."),
    games,
    status.private === "YES" && games.length === 0 && h("p", "This group is private, so their guesses are hidden."),
    games.length > 0 && unseen > 0 && h("p.muted", `And ${unseen} more.`),
    problem(state),
  );
}
