// The line protocol over a WebSocket. It pairs replies with requests, gathers lists, notices a link
// that has died in silence, and connects again. It also logs the lines for the raw pane.

import { addToLog, change, currentState } from "./page.js";

/**
 * @typedef {object} Reply A server's line or a whole list. Its word is `LOST` if the link went first.
 * @property {string} word
 * @property {string[]} fields
 * @property {string[][]} rows
 * @property {string[]} lines As they came, for the raw pane. Only these have the text for people.
 * @typedef {{name: string, members: string[]}} Team
 * @typedef {{request: string, isQuiet: boolean, resolve: (reply: Reply) => void}} Awaited
 */

/** @type {Reply} */
const LOST = { word: "LOST", fields: [], rows: [], lines: [] };

/** A problem that goes by itself once the link is back. */
export const OFFLINE = "There is no connection just now. Your guess is still here.";

// These count checks, not time, because a tab that has slept has had no chance to hear anything.
const CHECK_MILLIS = 1000;
const CHECKS_BEFORE_PING = 2;
const CHECKS_FOR_A_REPLY = 4;
/** The server may take its time over these, to slow down those who guess at codes. */
const SLOW_REQUEST = /^((RE)?JOIN|RESUME|HOST|NEWROOM|GROUP|REVIEW|SUGGEST)\b/i;
const CHECKS_FOR_A_SLOW_REPLY = 8;
/** `DELETE` goes through the whole data file before it answers, and `HIGHLIGHTS` reviews a whole class's games. */
const LONG_JOB = /^(DELETE|HIGHLIGHTS)\b/i;
const CHECKS_FOR_A_LONG_JOB = 300;
const MAX_RETRY_MILLIS = 4000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Awaited[]} */
  #awaited = [];
  /** @type {Reply | null} A list whose rows are still coming. */
  #list = null;
  #isGreeted = false;
  #silentChecks = 0;
  #failures = 0;
  #listener;

  /** @param {{greeted: () => void, unasked: (line: Reply) => void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @returns {void} */
  open() {
    this.#connect();
    setInterval(() => this.#check(), CHECK_MILLIS);
    // A locked phone leaves a socket that looks open.
    document.addEventListener("visibilitychange", () => this.#ping());
    addEventListener("online", () => this.#ping());
  }

  /**
   * @param {string} request
   * @param {boolean} isQuiet Keeps the page's own upkeep out of the log.
   * @returns {Promise<Reply>}
   */
  ask(request, isQuiet = false) {
    if (!this.#socket || !this.#isGreeted) return Promise.resolve(LOST);
    if (this.#awaited.length === 0) this.#silentChecks = 0;
    this.#socket.send(request);
    return new Promise((resolve) => this.#awaited.push({ request, isQuiet, resolve }));
  }

  /** @returns {void} */
  #connect() {
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = () => this.#drop();
    this.#silentChecks = 0;
  }

  /** @returns {void} */
  #ping() {
    if (this.#awaited.length === 0 && !document.hidden) void this.ask("PING", true);
  }

  /** @returns {void} */
  #check() {
    if (!this.#socket) return;
    this.#silentChecks += 1;
    const oldest = this.#awaited[0];
    if (oldest || !this.#isGreeted) {
      if (this.#silentChecks > checksFor(oldest?.request ?? "")) this.#drop();
    } else if (this.#silentChecks >= CHECKS_BEFORE_PING) {
      this.#ping();
    }
  }

  /** @returns {void} */
  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    [this.#socket, this.#list, this.#isGreeted] = [null, null, false];
    change({ isOnline: false });
    this.#awaited.splice(0).forEach(({ resolve }) => resolve(LOST));
    // At random, so that a whole class does not come back in the same instant.
    const wait = Math.min(MAX_RETRY_MILLIS, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    setTimeout(() => this.#connect(), wait);
  }

  /** @param {string} line @returns {void} */
  #receive(line) {
    this.#silentChecks = 0;
    const reply = this.#list ?? parseReply(line);
    if (this.#list) reply.rows.push(words(line));
    reply.lines.push(line);
    this.#list = reply.word === "LIST" && reply.rows.length < Number(reply.fields[1]) ? reply : null;
    if (this.#list) return;

    if (reply.word === "EVENT" || reply.word === "BYE") {
      if (reply.fields[0] !== "CHANGED") addToLog(logLines("", reply.lines));
      this.#listener.unasked(reply);
    } else if (!this.#isGreeted) {
      [this.#isGreeted, this.#failures] = [true, 0];
      change({ isOnline: true, ...(currentState().problem === OFFLINE && { problem: "" }) });
      this.#listener.greeted();
    } else {
      const awaited = this.#awaited.shift();
      if (awaited && !awaited.isQuiet) addToLog(logLines(awaited.request, reply.lines));
      awaited?.resolve(reply);
    }
  }
}

/** @type {(request: string) => number} How long a reply may take before the link counts as dead. */
function checksFor(request) {
  if (LONG_JOB.test(request)) return CHECKS_FOR_A_LONG_JOB;
  return SLOW_REQUEST.test(request) ? CHECKS_FOR_A_SLOW_REPLY : CHECKS_FOR_A_REPLY;
}

/** @type {(text: string) => string[]} */
const words = (text) => text.trim().split(/\s+/);

/** @type {(line: string) => Reply} */
export function parseReply(line) {
  const [head] = line.split(" - ");
  const [word, ...fields] = words(head);
  return { word, fields, rows: [], lines: [] };
}

/** @type {(line: string) => string} A line's text for people. A page may show it, but must not go by it. */
export const textOf = (line) => line.slice(line.indexOf(" - ") + " - ".length);

/** @type {(reply: Reply) => boolean} */
export const failed = (reply) => reply.word === "ERR" || reply.word === "LOST";

/** @type {(field: string) => string} A field's text, which is empty for `?`. */
export const fieldText = (field) => (field === "?" ? "" : decodeURIComponent(field));

/** @type {(reply: Reply) => Status} */
export const statusOf = (reply) => Object.fromEntries(reply.rows.map(([key, value]) => [key, fieldText(value)]));

/** @type {(list: string | undefined) => string[]} The items of a value of the status such as `Ann,Bo`. */
export const itemsOf = (list) => (list ? list.split(",") : []);

/** @type {(seconds: string | undefined, now: number, before: number | null) => number | null} When a countdown of the status ends. */
export function endOf(seconds, now, before) {
  if (!seconds) return null;
  const told = now + 1000 * Number(seconds);
  // Seconds are rounded, so following each report would make the clock stutter.
  return before && Math.abs(told - before) < 2000 ? before : told;
}

/** @type {(reply: Reply) => Team[]} From the reply to `TEAMS`, in which a team's rows are together. */
export function teamsOf({ rows }) {
  /** @type {Team[]} */
  const teams = [];
  for (const [name, member] of rows) {
    if (teams[teams.length - 1]?.name !== name) teams.push({ name, members: [] });
    teams[teams.length - 1].members.push(member);
  }
  return teams;
}

/**
 * Wraps a refresh so that it never runs twice at once, and always runs once after the last call.
 * @type {(refresh: () => Promise<void>) => () => Promise<void>}
 */
export function oneAtATime(refresh) {
  let last = Promise.resolve();
  let isQueued = false;
  return () => {
    if (!isQueued) {
      isQueued = true;
      last = last.then(() => {
        isQueued = false;
        return refresh();
      });
    }
    return last;
  };
}

const MASK = "••••";
/** Each pattern's first group stays, and the rest of its match is hidden. */
const SECRETS = [
  /^(\s*(?:HOST|RESUME|REJOIN|(?:GROUP|NEWROOM)\s+\S+|WORDS\s+(?:ADD|DEFINE)|CHANGE\s.*?\bLIST)\s+)\S.*/i,
  /(\bSECRET\s+)\S+/i,
  /()\b[0-9A-Z]{20}\b/gi,
];
/** The rows of these lists are a student's guesses, or the coming secrets. */
const HIDDEN_LIST = /^\s*(REVIEW\s+\S+\s+\d|HISTORY\s+\S|WORDS|SECRETS)/i;

/**
 * A request and its reply, for the raw pane. The teacher's screen may be mirrored, so each line also has a form with
 * keys, secrets and guesses masked, which the pane shows until it is asked for them.
 * @type {(request: string, lines: string[]) => LogLine[]}
 */
export function logLines(request, lines) {
  /** @type {(line: string, patterns: RegExp[]) => string} */
  const mask = (line, patterns) => patterns.reduce((text, pattern) => text.replace(pattern, `$1${MASK}`), line);
  const received = lines.map((line, index) => ({
    text: `S: ${line}`,
    masked: `S: ${index > 0 && HIDDEN_LIST.test(request) ? MASK : mask(line, SECRETS.slice(-1))}`,
  }));
  return request ? [{ text: `C: ${request}`, masked: `C: ${mask(request, SECRETS)}` }, ...received] : received;
}
