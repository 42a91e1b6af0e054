// The play page. It knows no rule: buttons send lines, and the page shows what comes back. So a
// command typed into the raw pane has just the same effect.

import { byId, countdown, counted, make } from "./dom.js";
import { Wire } from "./wire.js";

/**
 * @typedef {import("./wire.js").Reply} Reply
 * @typedef {{code: string, name: string, token: string}} Seat
 */

const MAX_LOG_LINES = 2500;
const RETRY_MILLIS = 1500;
/** After any other goodbye, connecting again is the person's decision. */
const PASSING_TROUBLES = ["", "SHUTDOWN", "SLOW"];
/** @type {Record<string, string[]>} */
const TABLES = {
  REVIEW: ["Guess", "Hint", "Secrets left", "A best guess", "Cost"],
  BOARD: ["Rank", "Name", "Points", "Wins", "Guesses"],
};

let invitation = (new URLSearchParams(location.search).get("room") ?? "").toUpperCase();
/** @type {Seat | null} */
let seat = null;
/** @type {"offline" | "playing" | "over" | "waiting"} */
let phase = "offline";
/** This one included. */
let gamesLeft = Infinity;
let endsAt = 0;
let goodbye = "";
/** @type {Wire} */
let wire;

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function input(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @returns {void} */
function connect() {
  goodbye = "";
  wire = new Wire({ line: log, reply: receive, closed });
}

/** @returns {void} */
function closed() {
  [phase, seat, endsAt] = ["offline", null, 0];
  byId("heading").textContent = "Not connected";
  if (PASSING_TROUBLES.includes(goodbye)) {
    say("The connection was lost. Trying again…", "error");
    setTimeout(connect, RETRY_MILLIS * (1 + Math.random()));
  }
  showControls();
}

/**
 * The seat lasts as long as the tab, so the next user of a shared computer does not inherit it.
 * @param {Seat | null} taken
 * @returns {void}
 */
function remember(taken) {
  seat = taken;
  if (taken) sessionStorage.setItem("seat", JSON.stringify(taken));
  else sessionStorage.removeItem("seat");
}

/** @returns {void} */
function resumeSavedSeat() {
  /** @type {Seat | null} */
  const saved = JSON.parse(sessionStorage.getItem("seat") ?? "null");
  if (saved && (!invitation || invitation === saved.code)) wire.send(`RESUME ${saved.token}`);
}

/**
 * @param {Seat} taken
 * @param {string} state
 * @returns {void}
 */
function sit(taken, state) {
  remember(taken);
  invitation = "";
  history.replaceState(null, "", "/");
  const isHost = taken.name === "HOST";
  [phase, gamesLeft] = state === "BETWEEN" ? ["over", Infinity] : ["waiting", 0];
  clearGame(isHost ? `You are hosting ${taken.code}` : `You are in, ${taken.name}`);
  if (isHost) byId("pane").setAttribute("open", "");
  if (isHost) say("Type commands below, such as START RWX TIME 3m, WHO or HELP.");
  else say(state === "BETWEEN" ? "You have games left in this round." : "Wait for the next round.");
  if (!isHost && state !== "PLAYING") wire.send("HISTORY");
}

/** What each reply does to the page, by its word. @type {Record<string, (reply: Reply) => void>} */
const HANDLERS = {
  GAME({ fields, request }) {
    if (/^LEAVE$/i.test(request)) remember(null);
    beginGame(fields);
    if (!request) resumeSavedSeat();
  },
  HINT({ fields, request }) {
    byId("tiles").append(tiles(lastWord(request), fields[0]));
    say("");
    byId("guessing").scrollIntoView({ block: "nearest" });
  },
  WIN: ({ fields: [count, points] }) => endGame(`You got it in ${guesses(count)}, for ${points} points!`),
  LOSE: ({ fields: [count, secret] }) =>
    endGame(`Game over after ${guesses(count)}.${secret === "?" ? "" : ` The secret was ${secret}.`}`),
  LIST({ fields: [name], rows, text }) {
    if (name === "HISTORY") byId("tiles").replaceChildren(...rows.map(([guess, hint]) => tiles(guess, hint)));
    if (name === "HISTORY" && rows.length && seat && phase === "waiting") phase = "over";
    if (name in TABLES) showTable(TABLES[name], rows, name === "REVIEW" ? text.replace(/ Columns:.*/, "") : "");
  },
  GUESS({ fields: [guess] }) {
    phase = "waiting";
    clearGame(`I guess ${guess}`);
    say("Answer in the raw protocol, like this: HINT RX");
  },
  SOLVED: ({ fields: [count] }) => endGame(`I got it in ${guesses(count)}.`),
  ROOM: ({ fields: [code, token] }) => sit({ code, name: "HOST", token }, "WAITING"),
  JOINED: ({ fields: [code, name, token, state] }) => sit({ code, name, token }, state),
  RESUMED: ({ fields: [code, name, state], request }) => sit({ code, name, token: lastWord(request) }, state),
  TOKEN({ fields: [name, token] }) {
    if (seat && name === "HOST") remember({ ...seat, token });
  },
  ERR({ fields: [code], text, request }) {
    if (code === "BAD_TOKEN") remember(null);
    // Shown beside the form that caused it.
    if (/^(JOIN|RESUME)/i.test(request)) notify(text, "error");
    else say(text, "error");
  },
  BYE({ fields: [reason], text }) {
    goodbye = reason;
    if (reason === "KICKED") remember(null);
    say(text, "error");
  },
  EVENT: ({ fields: [name, ...fields], text }) => EVENTS[name]?.(fields, text),
};

/** @type {Record<string, ((fields: string[], text: string) => void) | undefined>} */
const EVENTS = {
  ROUND([, ...game]) {
    beginGame(game);
    if (game[5] !== "0") wire.send("HISTORY");
  },
  TIME: ([, seconds]) => setDeadline(seconds),
  END([round, secret]) {
    [gamesLeft, endsAt] = [0, 0];
    if (phase === "playing") phase = "over";
    say(`Round ${round} is over.${secret === "?" ? "" : ` The secret was ${secret}.`}`);
  },
  SAY: (_, text) => notify(text),
};

/**
 * @param {Reply} reply
 * @returns {void}
 */
function receive(reply) {
  const [before, focused] = [phase, document.activeElement];
  HANDLERS[reply.word]?.(reply);
  showControls();
  // Keep the keyboard where the next move is, unless the person is busy elsewhere.
  const isElsewhere = focused?.closest("#pane") || (!seat && focused?.closest("#door"));
  if (isElsewhere || (phase === before && reply.word !== "GAME")) return;
  if (invitation && before === "offline") input("name").focus();
  else ["guess", "again", "review"].map(byId).find((control) => !control.closest("[hidden]"))?.focus();
}

/**
 * @param {string[]} fields Those of a `GAME` line. Only in a room does it have the last two.
 * @returns {void}
 */
function beginGame([kind, length, hints, games = "Infinity", seconds = "?"]) {
  [phase, gamesLeft] = ["playing", Number(games)];
  setDeadline(seconds);
  const isRwx = kind === "RWX";
  clearGame(isRwx ? `RWX: find ${length} different digits` : `Durdle: ${length} letters`);
  byId("legend").textContent = isRwx
    ? "R: a digit in its right place. X: a digit in a wrong place. W: none. A hint never says which digit it means."
    : `G: the right letter. ${hints === "YELLOW" ? "Y: it belongs elsewhere. " : ""}B: a wrong letter.`;
  say(Number.isFinite(gamesLeft) && gamesLeft > 1 ? `${gamesLeft} games left.` : "");
  input("guess").inputMode = isRwx ? "numeric" : "text";
  input("guess").value = "";
}

/**
 * @param {string} message
 * @returns {void}
 */
function endGame(message) {
  phase = "over";
  say(gamesLeft > 1 ? message : `${message} Wait for the next round.`);
  wire.send("HISTORY");
}

/**
 * @param {string} heading
 * @returns {void}
 */
function clearGame(heading) {
  byId("heading").textContent = heading;
  for (const id of ["legend", "tiles", "table"]) byId(id).replaceChildren();
  if (byId("notice").className) notify("");
}

/** @returns {void} */
function showControls() {
  const isAlone = phase !== "offline" && !seat;
  const visible = {
    door: isAlone,
    menu: isAlone,
    guessing: phase === "playing",
    giveup: phase === "playing",
    again: phase === "over" && gamesLeft > 1,
    review: phase === "over",
    standings: seat,
    seat,
    projector: seat?.name === "HOST",
    reconnect: phase === "offline" && !PASSING_TROUBLES.includes(goodbye),
  };
  for (const [id, isVisible] of Object.entries(visible)) byId(id).hidden = !isVisible;
  byId("place").textContent = seat ? `${seat.code} · ${seat.name}` : isAlone ? "Playing alone" : "";
  byId("own-token").textContent = seat?.token ?? "";
  byId("projector").setAttribute("href", `/room/${seat?.code}`);
  tick();
}

/**
 * A Durdle hint belongs under its letters. An RWX hint belongs to no digit, so it stands apart.
 * @param {string} guess
 * @param {string} hint
 * @returns {HTMLElement}
 */
function tiles(guess, hint) {
  const [row, isRwx] = [make("li", ""), /^\d/.test(guess)];
  [...guess].forEach((letter, place) => {
    const mark = isRwx ? "" : hint[place];
    row.append(make("span", `tile mark-${mark}`, letter, make("small", "", mark)));
  });
  if (isRwx) row.append(...[...hint].map((mark) => make("span", `tile peg mark-${mark}`, mark)));
  return row;
}

/**
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {string} caption
 * @returns {void}
 */
function showTable(headings, rows, caption) {
  const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
  const body = rows.map((row) => make("tr", "", ...headings.map((_, column) => make("td", "", row[column]))));
  byId("table").replaceChildren(make("table", "", make("caption", "", caption), head, ...body));
  if (!document.activeElement?.closest("#pane")) byId("table").scrollIntoView({ block: "nearest" });
}

/** @type {(line: string, isSent: boolean) => void} */
function log(line, isSent) {
  const lines = byId("log");
  lines.append(make("li", isSent ? "sent" : "", `${isSent ? "C" : "S"}: ${line}`));
  if (lines.childElementCount > MAX_LOG_LINES) lines.firstElementChild?.remove();
  requestAnimationFrame(() => lines.scrollTo(0, lines.scrollHeight));
}

/** @type {(id: string) => (text: string, className?: string) => void} */
const writer = (id) => (text, className = "") => void Object.assign(byId(id), { textContent: text, className });
const [say, notify] = ["status", "notice"].map(writer);
/** @type {(request: string) => string} */
const lastWord = (request) => request.split(/\s+/).pop() ?? "";
/** @type {(count: string) => string} */
const guesses = (count) => counted(Number(count), "guess", "guesses");

/** @type {(seconds: string) => void} */
function setDeadline(seconds) {
  endsAt = seconds === "?" ? 0 : Date.now() + 1000 * Number(seconds);
}

/** @returns {void} */
function tick() {
  byId("clock").textContent = endsAt ? countdown(endsAt - Date.now()) : "";
}

/** @type {(id: string) => string} Empties a field, and returns what it held. */
function take(id) {
  const { value } = input(id);
  input(id).value = "";
  return value;
}

/** @type {Record<string, () => string>} The line that each form sends. */
const FORMS = {
  join: () => `JOIN ${input("code").value} ${input("name").value}`,
  resume: () => `RESUME ${take("token")}`,
  guessing: () => `GUESS ${take("guess")}`,
  raw: () => take("command"),
};
for (const [id, request] of Object.entries(FORMS)) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    wire.send(request());
  };
}
for (const button of document.querySelectorAll("[data-send]")) {
  button.addEventListener("click", () => wire.send(button.getAttribute("data-send") ?? ""));
}
byId("durdle").onclick = () => wire.send(`PLAY DURDLE ${input("length").value} ${input("yellow").checked ? "YELLOW" : ""}`);
byId("reconnect").onclick = () => {
  connect();
  showControls();
};
input("code").value = invitation;
setInterval(tick, 200);
connect();
