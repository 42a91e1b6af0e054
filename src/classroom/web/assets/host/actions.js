// The console's connection: opening a room, keeping up with it, and sending it commands.

import { Link, failed, logLines, oneAtATime, parseReply } from "../shared/link.js";
import { addToLog, change, confirm, dispatch } from "../shared/page.js";
import { keep, recall } from "../shared/storage.js";
import { whyNot } from "../shared/words.js";
import { request } from "./files.js";
import { OUTSIDE, fillIn, labelled, state } from "./state.js";

const MAX_ROOMS = 50;
/** A larger class's grid is asked for less often. */
const MILLIS_FOR_A_STUDENT = 5;
/** Her next action waits for this one, so a dead connection must not hold it up for long. */
const MILLIS_FOR_COMMANDS = 15_000;

const NEEDS_PASSWORD =
  "Opening a room from here takes the server’s host password. Whoever runs the server has it: unless they chose one, rwx prints it when it starts.";

export const link = new Link({ greeted, unasked });

/** @returns {void} */
function greeted() {
  void link.ask("WATCH", true);
  const room = state().room ?? state().lostRoom;
  if (room) void openRoom(room);
}

/** @type {(line: Reply) => void} */
function unasked({ word, fields: [kind] }) {
  const { room } = state();
  if (word === "EVENT") void refresh();
  if (word !== "BYE" || !room) return;
  if (kind === "DELETED") forgetRoom(room, "The room has been deleted.");
  if (kind === "REPLACED")
    close({ problem: "The room’s key was replaced somewhere else, or it is open in too many tabs." });
}

export const refresh = oneAtATime(async () => {
  const { room } = state();
  if (!room) return;
  const questions = ["STATUS", "SEATS", "SEATS KICKED", "ROUNDS", "TEAMS"];
  const replies = await Promise.all(questions.map((line) => link.ask(line, true)));
  if (replies.some(failed) || state().room?.code !== room.code) return;
  const [status, seats, kicked, rounds, teams] = replies;
  dispatch({ status, seats, kicked, rounds, teams, earlier: recall("sessionStorage", "moves", []) });
  const moves = state().seats.map(({ name, progress, movedAt }) => ({ name, progress, movedAt }));
  keep("sessionStorage", "moves", moves);
  const label = state().status?.room_title;
  if (label && label !== room.label) remember({ ...(state().room ?? room), label });

  const { form, history } = state();
  if (form.tab === "Grades" || form.tab === "Homework") void refreshGrid();
  // Only a race's dialog has standings.
  const openRound = state().rounds[Number(form.openRound) - 1];
  if (openRound && !openRound.opensAt) change({ board: (await link.ask(`BOARD ${form.openRound}`, true)).rows });
  if (history) {
    const reply = await link.ask(`HISTORY ${form.seat}`, true);
    if (state().history && state().form.seat === form.seat) change({ history: reply.rows });
  }
});

export const refreshGrid = oneAtATime(async () => {
  const code = state().room?.code;
  if (!code) return;
  // Whatever went wrong, the next change asks again.
  const grid = await request("grid.json")
    .then((response) => response.json())
    .catch(() => null);
  if (grid && state().room?.code === code) change({ grid: labelled(grid) });
  await new Promise((resolve) => setTimeout(resolve, MILLIS_FOR_A_STUDENT * (grid?.length ?? 0)));
});

/** @returns {void} Another tab may have been told to forget this room. */
export function followOtherTabs() {
  const { room } = state();
  const rooms = savedRooms();
  change({ rooms });
  if (room && !rooms.some(({ code }) => code === room.code)) {
    keep("sessionStorage", `slips.${room.code}`, null);
    void closeRoom();
  }
}

let lastAction = Promise.resolve();

/**
 * Runs one of the teacher's actions, after those that she began earlier. The action returns what it achieved.
 * @type {(action: () => Promise<string | void>) => Promise<void>}
 */
export function attempt(action) {
  const code = state().room?.code;
  change({ problem: "", done: "" });
  lastAction = lastAction.then(async () => {
    // It was meant for a room that she has left since.
    if (state().room?.code !== code) return;
    change({ isBusy: true });
    const outcome = await action().then(
      (done) => (done ? { done } : {}),
      (error) => ({ problem: error.message }),
    );
    await refresh();
    change({ ...outcome, isBusy: false });
  });
  return lastAction;
}

/**
 * Shows something that the class should not see, or hides it again. Hiding waits for no other action.
 * @type {(key: "secrets" | "words" | "hardestWords", ask: () => Promise<unknown>) => Promise<void>}
 */
export async function showOrHide(key, ask) {
  if (state()[key]) change({ [key]: null });
  else await attempt(async () => change({ [key]: await ask() }));
}

/** @type {(request: string, refusals?: Record<string, string>) => Promise<Reply>} Throws if it is refused. */
export async function demand(request, refusals) {
  const reply = await link.ask(request);
  if (failed(reply)) throw new Error(whyNot(reply, refusals));
  return reply;
}

/**
 * Sends several commands as one request, so that all of them take effect or none. It throws if one is refused.
 * @type {(commands: string[], refusals?: Record<string, string>) => Promise<Reply[]>}
 */
export async function demandAll(commands, refusals) {
  const body = new Blob([commands.join("\n")]);
  const answer = await (await request("commands", {}, body, MILLIS_FOR_COMMANDS)).text();
  const lines = answer.split("\r\n").filter(Boolean);
  addToLog(commands.flatMap((line, index) => logLines(line, lines.slice(index, index + 1))));
  const replies = lines.map(parseReply);
  if (replies.some(failed)) throw new Error(whyNot(replies[0], refusals));
  return replies;
}

/** @type {(request: string, done?: string, refusals?: Record<string, string>) => Promise<void>} */
export const command = (request, done = "", refusals = {}) => attempt(() => demand(request, refusals).then(() => done));

/** @type {(line: string) => Promise<void>} The raw pane shows the reply, whatever it is. */
export async function sendRaw(line) {
  const { word, fields } = await link.ask(line);
  const { room } = state();
  if (room && word === "TOKEN" && fields[0] === "HOST") remember({ ...room, key: fields[1], isKeySaved: false });
  if (word === "GAME") close({});
  await refresh();
}

/** @type {() => Room[]} */
export const savedRooms = () => recall("localStorage", "rooms", state()?.rooms ?? []);

/** @type {(rooms: Room[]) => void} */
function saveRooms(rooms) {
  keep("localStorage", "rooms", rooms.slice(0, MAX_ROOMS));
  change({ rooms });
}

/** @type {(room: Room) => void} */
export function remember(room) {
  saveRooms([room, ...savedRooms().filter(({ code }) => code !== room.code)]);
  keep("sessionStorage", "room", room);
  change({ room });
}

/** @type {(said: {done?: string, problem?: string}) => void} */
function close(said) {
  keep("sessionStorage", "room", null);
  keep("sessionStorage", "moves", null);
  change({ ...OUTSIDE, ...said });
}

/** @type {(room: Room, done: string) => void} The host password goes too, since students may use this computer next. */
export function forgetRoom(room, done) {
  keep("localStorage", "password", null);
  saveRooms(savedRooms().filter(({ code }) => code !== room.code));
  keep("sessionStorage", `slips.${room.code}`, null);
  close({ done });
}

/** @returns {Promise<void>} */
export async function closeRoom() {
  close({});
  await link.ask("LEAVE", true);
}

/** @returns {Promise<void>} */
export const createRoom = () =>
  attempt(async () => {
    const { label = "", password: typed = "" } = state().form;
    const password = typed.trim() || recall("localStorage", "password", "");
    const title = encodeURIComponent(label.trim());
    const reply = await link.ask(title ? `NEWROOM ${title} ${password}` : `HOST ${password}`);
    if (reply.fields[0] === "BAD_PASSWORD") fillIn({ needsPassword: "yes" });
    if (failed(reply))
      throw new Error(
        whyNot(reply, { BAD_PASSWORD: typed ? "That is not this server’s host password." : NEEDS_PASSWORD }),
      );
    if (password) keep("localStorage", "password", password);
    change({ ...OUTSIDE });
    remember({ code: reply.fields[0], key: reply.fields[1], label: label.trim(), isKeySaved: false });
  });

/** @type {(room: Room) => Promise<void>} A refused key stays saved, since the server may only have the wrong file. */
export async function openRoom(room) {
  const reply = await link.ask(`RESUME ${room.key}`);
  if (reply.word === "LOST") return;
  if (failed(reply)) {
    const unknown =
      "This server does not know that key. It may have been replaced, or the server may have been started on another data file.";
    const lostRoom = state().room ?? state().lostRoom;
    return change({ room: null, lostRoom, problem: whyNot(reply, { BAD_TOKEN: unknown, BAD_ARGS: unknown }) });
  }
  const [code, name] = reply.fields;
  if (name !== "HOST") {
    await link.ask("LEAVE", true);
    return change({ problem: "That is a player’s token, not a host’s key." });
  }
  if ((state().room ?? state().lostRoom)?.code !== code) change({ ...OUTSIDE });
  // What went wrong while the link was down is still for her to read.
  if (state().lostRoom) change({ lostRoom: null, problem: "" });
  change({ slips: recall("sessionStorage", `slips.${code}`, state().slips) });
  remember({ ...room, code, label: room.label || (savedRooms().find((saved) => saved.code === code)?.label ?? "") });
  await refresh();
}

/** @type {(room: Room) => Promise<void>} */
export async function replaceKey(room) {
  if (!(await confirm("Replace the key?", "The old key stops working, on every device.", "Replace it"))) return;
  await attempt(async () => {
    const reply = await demand("TOKEN HOST");
    fillIn({ showsKey: "", hasKey: "" });
    remember({ ...room, key: reply.fields[1], isKeySaved: false });
  });
}
