// What a player sees of a room: the round, their place in it, and the standings.

import { button, problem, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { extraGuesses, standings } from "../shared/results.js";
import { counted, dateAndTime, listed, ordinal, points } from "../shared/words.js";
import { refresh } from "./actions.js";
import { sharedComputer } from "./entrance.js";
import { groupPanels, watching } from "./group.js";
import { homework } from "./homework.js";
import {
  boardRound,
  fillIn,
  isSetAside,
  isSetter,
  roundInHand,
  showsBoard,
  showsClassmates,
  showsGame,
} from "./state.js";
import { teamCard } from "./team.js";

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
    status.running === "YES" && status.setter && !isSetter(status) && `${listed([status.setter])} set the secret`,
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
    isSetter(status) && watching(state, status),
    !showsGame(state, status) &&
      !isSetter(status) &&
      h(
        "section#summary.card",
        h("h1", "You are in, ", h("bdi", status.name)),
        h("p", whatNext(status)),
        problem(state),
      ),
    homework(state, status),
    status.group === "YES" && groupPanels(state, status, link),
    teamCard(state, status),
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
  if (status.may_start === "YES") return "Start a round when everyone is here.";
  return status.group === "YES"
    ? "Wait for the next round, or set a secret below."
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
      !(status.setter && status.players === "1") &&
      h(
        "p#rank",
        status.in_teams === "YES" ? "Your team is " : "You are ",
        h("b", ordinal(status.rank)),
        ` of ${status.players}${isRunning ? " so far" : ""}`,
      ),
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
      h("p", `${listed(itemsOf(status.winners))} won round ${status.round}.`),
    isExcused && h("p", "You are excused from this round."),
    status.void === "YES" && h("p", "This round does not count."),
    status.state === "WAITING" &&
      h("p.muted", isRunning && isRace ? "You have finished this round." : whatNext(status)),
  );
}

/** @type {(state: PlayState, status: Status) => View | null} Each name pops in when that classmate has won every game. */
export function classmates(state, status) {
  if (!showsClassmates(state) || status.state !== "PLAYING") return null;
  const rows = state.board?.round === status.round ? state.board.rows : [];
  const names = rows
    .filter(([, name, , wins]) => wins === status.games && name !== status.name)
    .map(([, name]) => name);
  return h(
    "p#classmates",
    { role: "status" },
    h("span.muted", names.length ? `${names.length} got it:` : "Nobody has got it yet."),
    names.slice(0, MAX_CLASSMATES).map((name) => h("bdi", { key: name }, name)),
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
  const label = status.round ? "Standings" : `${counted(status.here, "player")} here`;
  const opener = button(label, () => show(isOpen ? "closed" : "round"), "toggle", { "aria-expanded": isOpen });
  if (!isOpen) return h("section#board", opener);

  const rows = state.board?.round === round ? state.board.rows : [];
  const choices = h(
    "div.row",
    status.assignment !== "YES" &&
      button(`Round ${status.round}`, () => show("round"), "plain", { "aria-pressed": Boolean(round) }),
    button("All races", () => show("totals"), "plain", { "aria-pressed": !round }),
  );
  const away = Number(status.seats) - Number(status.here);
  const own = round && status.in_teams === "YES" ? ownTeam(status, rows) : status.name;
  const content = status.round
    ? [choices, standings(rows, Boolean(round) && status.ranking === "SKILL", own)]
    : [
        h(
          "ul.names",
          rows.map((row) => h("li", h("bdi", row[1]))),
        ),
        away > 0 &&
          status.private === "NO" &&
          h("p.muted", `This list also has ${away} who ${away > 1 ? "are" : "is"} not here now.`),
      ];
  return h(
    "section#board",
    opener,
    h("div.card", content, status.private === "YES" && h("p.muted", "In this room you see only yourself.")),
  );
}

/** @type {(status: Status, rows: string[][]) => string | undefined} The player's team in the round's standings. After the round it is found by its rank, since `status.team` may be a new team by then. */
const ownTeam = (status, rows) =>
  status.running === "YES" ? status.team : rows.find(([rank, , , wins]) => rank === status.rank && wins !== "0")?.[1];
