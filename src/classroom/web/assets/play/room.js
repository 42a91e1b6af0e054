// What a player sees of a room: the round, their place in it, and the standings.

import { button, problem, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { confirm } from "../shared/page.js";
import { extraGuesses, standings } from "../shared/results.js";
import { counted, dateAndTime, listed, ordinal, points } from "../shared/words.js";
import { refresh, send } from "./actions.js";
import { gameButtons, gameOptions, sharedComputer } from "./entrance.js";
import { homework } from "./homework.js";
import {
  boardRound,
  chosenGame,
  fillIn,
  isSetAside,
  roundInHand,
  showsBoard,
  showsClassmates,
  showsGame,
} from "./state.js";

const HOUR = 3_600_000;
const MAX_CLASSMATES = 3;

/** @type {(state: PlayState, status: Status) => View} This stays in sight, however far the page scrolls. */
export function roomBanner(state, status) {
  const { deadline, now } = state;
  const number = Number(status.games) - Number(status.games_left) + Number(status.state === "PLAYING");
  const parts = [
    status.round &&
      !isSetAside(state) &&
      `${status.title || `Round ${status.round}`}${status.running === "YES" ? "" : " is over"}`,
    status.paused === "YES" && "paused",
    status.running === "YES" && Number(status.games) > 1 && `game ${number} of ${status.games}`,
    deadline && deadline - now > HOUR && `due ${dateAndTime(deadline)}`,
  ];
  return h(
    "div",
    h("p#round", parts.filter(Boolean).join(" · ")),
    status.running === "YES" &&
      status.founders_words === "YES" &&
      h("p#foundersWords", "The group’s founder chose the words for this round."),
    h(
      "p#said",
      { role: "status" },
      status.said && [h("b", status.group === "YES" ? "Message: " : "Teacher: "), status.said],
    ),
  );
}

/** @type {(state: PlayState, status: Status, seat: OwnSeat) => View} */
export function roomPanels(state, status, seat) {
  const link = `${location.origin}/?room=${seat.code}`;
  return h(
    "div.stack",
    !showsGame(state, status) &&
      h(
        "section#summary.card",
        h("h1", "You are in, ", h("bdi", status.name)),
        h("p", whatNext(status)),
        problem(state),
      ),
    homework(state, status),
    status.may_start === "YES" && founding(state, status, link),
    board(state, status),
    toggle(state, "showsSeat", "My seat"),
    state.form.showsSeat &&
      h(
        "section.card",
        h("p", "This link gets you back in, on any device. Keep it to yourself."),
        h("code", `${link}#${seat.token}`),
        sharedComputer(state),
      ),
  );
}

/** @type {(status: Status) => string} */
function whatNext(status) {
  if (Number(status.waiting)) return "Choose what to play, below.";
  return status.may_start === "YES"
    ? "Start a round when everyone is here."
    : "The next round will appear here by itself.";
}

/** @type {(state: PlayState, status: Status) => View} The player's result in the round, and their place. */
export function summary(state, status) {
  const isExcused = roundInHand(state)?.counting === "EXCUSED";
  const isRunning = status.running === "YES";
  const isRace = status.assignment === "NO";
  const wins = Number(status.games) > 1 && `You won ${status.wins} of ${status.games} games.`;
  const score = status.mean_cost
    ? `You needed ${extraGuesses(status.mean_cost)} extra guesses a game.`
    : isRace && Number(status.wins) > 0 && `${points(status.points)} points.`;
  return h(
    "div#summary",
    isRace &&
      Number(status.wins) > 0 &&
      h("p#rank", "You are ", h("b", ordinal(status.rank)), ` of ${status.seats}${isRunning ? " so far" : ""}`),
    h("p", [wins, score].filter(Boolean).join(" ")),
    status.graded === "YES" &&
      status.void === "NO" &&
      !isExcused &&
      h(
        "p#mark",
        Number(status.games_left) > 0 ? "Your mark so far: " : "Your mark: ",
        h("b", `${Number(status.mark)}%`),
      ),
    isRace &&
      status.winners &&
      status.winners !== status.name &&
      h("p", `${listed(status.winners.split(","))} won round ${status.round}.`),
    isExcused && h("p", "You are excused from this round."),
    status.void === "YES" && h("p", "This round does not count."),
    status.state === "WAITING" &&
      h("p.muted", isRunning && isRace ? "You have finished this round." : whatNext(status)),
  );
}

/** @type {(state: PlayState, status: Status) => View | null} Each name pops in when that classmate finishes. */
export function classmates(state, status) {
  if (!showsClassmates(state) || status.state !== "PLAYING") return null;
  const rows = state.board?.round === status.round ? state.board.rows : [];
  const names = rows
    .filter(([, name, , wins]) => wins === status.games && name !== status.name)
    .map(([, name]) => name);
  return h(
    "p#classmates",
    { role: "status" },
    h("span.muted", names.length ? `${names.length} finished:` : "Nobody has finished yet."),
    names.slice(0, MAX_CLASSMATES).map((name) => h("bdi", { key: name }, name)),
  );
}

/** @type {(state: PlayState, status: Status, link: string) => View} */
function founding(state, status, link) {
  const end = async () =>
    (await confirm("End the round?", "Unfinished games will pay nothing.", "End it")) && send("END");
  if (status.running === "YES")
    return h("div.row", status.founder === "YES" && button("End the round for everyone", end));
  return h(
    "section.card",
    h("h2", "Start a round"),
    status.founder !== "YES" && h("p.note", "The founder is away, so you can start one."),
    h("p", "Friends join with the code ", h("code", status.room), ", or at ", h("code", link)),
    gameButtons(state, (game) => send(`START ${chosenGame(state, game)}`)),
    gameOptions(state),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
function board(state, status) {
  const show = (/** @type {string} */ which) => {
    fillIn({ board: which });
    void refresh();
  };
  const isOpen = showsBoard(state);
  const round = boardRound(state);
  const label = status.round ? "Standings" : `${counted(status.seats, "player")} here`;
  const opener = button(label, () => show(isOpen ? "closed" : "round"), "toggle", { "aria-expanded": isOpen });
  if (!isOpen) return h("section#board", opener);

  const rows = state.board?.round === round ? state.board.rows : [];
  const choices = h(
    "div.row",
    status.assignment !== "YES" &&
      button(`Round ${status.round}`, () => show("round"), "plain", { "aria-pressed": Boolean(round) }),
    button("All races", () => show("totals"), "plain", { "aria-pressed": !round }),
  );
  const content = status.round
    ? [choices, standings(rows, Boolean(round) && status.ranking === "SKILL", status.name)]
    : [
        h(
          "ul.names",
          rows.map((row) => h("li", h("bdi", row[1]))),
        ),
      ];
  return h(
    "section#board",
    opener,
    h("div.card", content, status.private === "YES" && h("p.muted", "In this room you see only yourself.")),
  );
}
