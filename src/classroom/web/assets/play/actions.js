// What the play page does: each action sends requests, and then asks the server where things stand.

import { Link, OFFLINE, failed, oneAtATime, statusOf, teamsOf } from "../shared/link.js";
import { change, confirm, dispatch } from "../shared/page.js";
import { reviewOf } from "../shared/review.js";
import { keep } from "../shared/storage.js";
import { counted, letters, listed, mendName, ordinal, whyNot } from "../shared/words.js";
import { endVisit, forget, remember, saveRules, savedRules } from "./device.js";
import { dailySeed, gameOf, latestOf, newSolo, saveSolo, savedDaily } from "./solo.js";
import {
  FIRST,
  OUTSIDE,
  WAIT,
  boardRound,
  chosenGame,
  fillIn,
  isSetter,
  showsBoard,
  showsClassmates,
  state,
} from "./state.js";
import { countGame } from "./statistics.js";

/** For this long after a game begins or ends, a tap or an Enter was meant for what was there before. */
const DOUBLE_TAP_MILLIS = 600;
/** The friend who set the secret watches this many games at most. */
const MAX_WATCHED = 8;

/** @type {Record<string, string>} The reasons for a goodbye after which a seat is not taken again. */
const GOODBYES = {
  KICKED: "Your teacher has removed this seat.",
  DELETED: "This room has been deleted.",
  REPLACED: "Your seat is now open somewhere else, or you have been given a new link.",
};

export const OTHER_SCRIPT = "Check your keyboard’s language.";

export const link = new Link({ greeted, unasked });

/** Ways in that got no reply. The network may yet deliver each, which takes the seat from this tab. */
let strays = 0;
const STRAY_MILLIS = 120_000;

/** @returns {void} */
function noteStray() {
  strays += 1;
  setTimeout(() => (strays = Math.max(0, strays - 1)), STRAY_MILLIS);
}

/** @returns {Promise<void>} */
async function greeted() {
  void link.ask("WATCH", true);
  void link.ask("STATUS", true).then((reply) => failed(reply) || change({ language: statusOf(reply).language }));
  const { seat, lostSeat, solo } = state();
  if (state().joining) return enterRoom();
  if (seat || lostSeat) return resume(/** @type {OwnSeat} */ (seat ?? lostSeat));
  if (solo) await playAlone(solo);
}

/** @type {(line: Reply) => void} */
function unasked({ word, fields: [kind, , name] }) {
  const { seat } = state();
  if (kind === "CONCEDE") change({ teamNotice: `${listed([name])} wants to give up. If you agree, press “Give up”.` });
  if (word === "EVENT") return void refresh();
  if (!seat || !GOODBYES[kind]) return;
  if (kind === "REPLACED" && strays > 0) {
    // The link connects again by itself, and then takes the seat back.
    strays -= 1;
    return;
  }
  // A seat that is open elsewhere stays on offer on this device, but is no longer this tab's.
  if (kind === "REPLACED") keep("sessionStorage", "seat", null);
  else forget(seat);
  change({ ...blank(), notice: GOODBYES[kind] });
}

export const refresh = oneAtATime(async () => {
  if (!state().seat && !state().solo) return;
  const { pending: settles, solo: soloAsked } = state();
  const [status, history] = await Promise.all([link.ask("STATUS", true), link.ask("HISTORY", true)]);
  // The answer may be about a game that has been left since.
  if (failed(status) || failed(history) || state().solo !== soloAsked) return;
  dispatch({ status, history, settles });

  const { seat, solo, status: told } = state();
  if (solo && told?.seed) {
    const guesses = state().history.map(([word]) => word);
    const played = { ...solo, seed: told.seed, guesses, isLost: told.outcome === "LOST" };
    if (latestOf(played) !== played) return void playAlone(played);
    change({ solo: played });
    saveSolo(played);
    if (told.outcome) countGame(played, told);
  }
  if (state().isQueued && !state().pending) {
    change({ isQueued: false });
    void guess();
  }
  const name = told?.name;
  if (seat && name && name !== seat.name) {
    change({ seat: { ...seat, name }, notice: `Your name is now ${name}.` });
    remember({ ...seat, name });
  }
  if (showsBoard(state()) || showsClassmates(state())) void refreshBoard();
  if (seat && state().status?.group === "NO") void refreshRounds();
  if (seat && state().form.showsTeams) void refreshTeams();
  if (told && isSetter(told)) void refreshWatched();
  if (told?.secrets === "SHARED" && told.running === "NO" && told.game === "DURDLE" && Number(told.games) > 1)
    void refreshMeanings();
});

/** The status has the meaning of the player's last secret. The projector's board has those of the others too. */
const refreshMeanings = oneAtATime(async () => {
  const { status, raceMeanings } = state();
  if (!status || raceMeanings?.round === status.round) return;
  const board = await fetch(`/room/${status.room}/board.json`)
    .then((response) => response.json())
    .catch(() => null);
  const race = board?.round;
  if (race && !race.running && state().status?.room === status.room)
    change({ raceMeanings: { round: String(race.number), list: race.meanings } });
});

const refreshTeams = oneAtATime(async () => {
  const teams = await link.ask("TEAMS", true);
  if (!failed(teams) && state().seat) change({ teams: teamsOf(teams) });
});

const refreshWatched = oneAtATime(async () => {
  const round = state().status?.round;
  const board = await link.ask(`BOARD ${round}`, true);
  const others = board.rows.filter(([, name]) => name !== state().status?.name);
  // A row's fifth field is its number of guesses. Those who have guessed come first, so absent friends take no place.
  const rows = others.sort((a, b) => Number(a[4] === "0") - Number(b[4] === "0"));
  const names = rows.slice(0, Math.min(MAX_WATCHED, Number(state().status?.players))).map(([, name]) => name);
  const games = await Promise.all(names.sort().map((name) => link.ask(`HISTORY ${name} ${round}`, true)));
  if ([board, ...games].some(failed) || state().status?.round !== round) return;
  change({ watched: names.map((name, index) => ({ name, history: games[index].rows })) });
});

const refreshRounds = oneAtATime(async () => {
  const { seat } = state();
  const rounds = await link.ask("MYROUNDS", true);
  if (!failed(rounds) && state().seat?.token === seat?.token) change({ rounds: rounds.rows });
});

const refreshBoard = oneAtATime(async () => {
  const round = boardRound(state());
  const board = await link.ask(`BOARD ${round}`, true);
  if (!failed(board) && state().seat) change({ board: { rows: board.rows, round } });
});

/** @type {(request: string, refusals?: Record<string, string>) => Promise<Reply>} */
async function act(request, refusals) {
  change({ problem: "", notice: "" });
  const reply = await link.ask(request);
  note(request, reply);
  await refresh();
  if (failed(reply)) change({ problem: whyNot(reply, refusals) });
  return reply;
}

/** @type {(request: string, reply: Reply) => void} Follows a reply that moves this tab, even one typed raw. */
function note(request, { word, fields: [code, name, token] }) {
  const verb = request.trim().split(/\s+/)[0].toUpperCase();
  if (word === "JOINED" || word === "GROUP") sit({ code, name, token });
  if (word === "RESUMED" && name !== "HOST")
    sit({ ...(state().seat ?? { isFromSlip: true }), code, name, token: request.trim().split(/\s+/)[1] });
  if (word !== "GAME") return;
  if (verb === "LEAVE") clear();
  if (verb === "PLAY") change({ solo: newSolo(request.replace(/^\s*play|daily|seed\s+\d+/gi, "")), lostSeat: null });
}

/** @type {(seat: OwnSeat) => void} */
function sit(seat) {
  change(state().seat?.token === seat.token ? { seat } : { ...OUTSIDE, seat });
  keep("sessionStorage", "solo", null);
  remember(seat);
}

/** @returns {void} Nothing of the last player stays, on the page or in the browser. */
function clear() {
  const { seat } = state();
  if (seat) {
    forget(seat);
    endVisit();
  }
  keep("sessionStorage", "solo", null);
  change(blank());
}

/** @returns {object} A page on which nobody has done anything. */
export const blank = () => ({
  ...OUTSIDE,
  log: [],
  form: { ...FIRST.form, ...savedRules(), isShared: state().form.isShared },
});

/** @type {(seat: OwnSeat) => Promise<void>} */
export async function resume(seat) {
  change(state().lostSeat ? { ...OUTSIDE, seat } : { seat });
  const request = `RESUME ${seat.token}`;
  const wasOnline = Boolean(state().isOnline);
  const reply = await link.ask(request);
  if (reply.word === "LOST") {
    if (wasOnline) noteStray();
    return;
  }
  // The seat stays saved even if it is unknown, since the server may only have the wrong file. It is tried again after a restart.
  if (failed(reply))
    return change({
      ...OUTSIDE,
      lostSeat: seat,
      notice: whyNot(reply, {
        BAD_TOKEN:
          "This server does not know that seat. The link may be mistyped, or the seat or its room has been removed. Ask your teacher for a new link.",
      }),
    });
  if (reply.fields[1] === "HOST") {
    await link.ask("LEAVE");
    return change({ ...OUTSIDE, problem: "That is a host’s key. Use it in the teacher’s console." });
  }
  note(request, reply);
  await refresh();
}

/** @type {(seat: OwnSeat) => Promise<void>} Leaves any other seat first. */
export async function switchTo(seat) {
  const wasSeated = Boolean(state().seat);
  keep("sessionStorage", "seat", null);
  change(blank());
  if (wasSeated) await link.ask("LEAVE", true);
  await resume(seat);
}

/** @returns {Promise<void>} */
export function join() {
  const { code = "", name = "" } = state().form;
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if (!state().joining) change({ joining: `REJOIN ${ticket} ${code.replace(/\s/g, "")} ${mendName(name)}` });
  return enterRoom();
}

/** @returns {Promise<void>} If the reply is lost, this is tried again, and the ticket gets the same seat. */
async function enterRoom() {
  const reply = await act(state().joining, {
    NAME_TAKEN: "Someone here has that name. If it is you, ask your teacher for your link.",
    LOST: "",
    BAD_ARGS: "Type the room’s code and your name.",
  });
  if (reply.word === "LOST") noteStray();
  else change({ joining: "" });
}

/** @type {(round: string) => Promise<void>} */
export async function openRound(round) {
  await act(`OPEN ${round}`, { NO_ROUND: "That is not open any more." });
  fillIn({ showsRounds: "" });
}

/** @returns {Promise<void>} */
export async function foundGroup() {
  const { founder = "", password = "" } = state().form;
  const reply = await act(`GROUP ${mendName(founder)} ${password}`, { BAD_ARGS: "Type your name." });
  fillIn({
    needsPassword: reply.fields[0] === "BAD_PASSWORD" ? "yes" : "",
    password: reply.word === "GROUP" ? "" : password,
  });
}

/** @type {(game: string) => Promise<void>} */
export function playNew(game) {
  saveRules();
  return playAlone(newSolo(chosenGame(state(), game)));
}

/** @type {(game: string) => Promise<void>} Everyone's daily word has the usual length. */
export function playDaily(game) {
  saveRules();
  return playAlone(newSolo(chosenGame(state(), game, { length: "" }), dailySeed(Date.now())));
}

/** @type {(isHard: boolean) => Promise<void>} Before the first guess, this starts the same game again. */
export async function switchHardMode(isHard) {
  const { solo } = state();
  fillIn({ hard: isHard ? "yes" : "" });
  saveRules();
  if (solo) await playAlone({ ...solo, options: solo.options.replace(" HARD", "") + (isHard ? " HARD" : "") });
}

/** @type {(asked: Solo) => Promise<void>} Starts a game, and makes again the moves that it has had. */
export async function playAlone(asked) {
  const solo = latestOf(asked);
  change({ solo, lostSeat: null, problem: "", notice: "", review: null });
  // These all go at once, so that no look at the game comes between them.
  const started = link.ask(`PLAY ${solo.options} SEED ${solo.seed}`);
  solo.guesses.forEach((word) => void link.ask(`GUESS ${word}`, true));
  if (solo.isLost) void link.ask("GIVEUP", true);
  if ((await started).word === "ERR") {
    keep("sessionStorage", "solo", null);
    return change({ ...OUTSIDE, problem: "There is no such game here. Try another number of letters." });
  }
  await refresh();
}

/** @type {(request: string) => Promise<unknown>} */
export const send = (request) => act(request, { BAD_ARGS: "That cannot be done with these choices." });

/** @type {(team: string) => Promise<boolean>} */
export async function chooseTeam(team) {
  const isFriendly = state().status?.friendly_names === "YES";
  const reply = await act(`TEAM ${team}`, {
    BAD_NAME: `Type a table’s number${isFriendly ? ", from 1 to 99" : ", or a name of up to 20 letters or digits"}.`,
    IN_ROUND: "A team round has begun. Only your teacher can move you now.",
    LIMIT: "You have changed teams too often. Ask your teacher.",
  });
  return !failed(reply);
}

/** @returns {Promise<void>} Starts a group's round on a secret that this player has typed. */
export async function setSecret() {
  const secret = state().form.ownSecret.replace(/\s/g, "");
  const game = chosenGame(state(), /\d/.test(secret) ? "RWX" : "DURDLE", { length: "" });
  const reply = await act(`START ${game} SECRET ${secret}`, {
    BAD_ARGS: "A secret is 3 different digits, or a word of the letters a to z.",
    NOT_A_WORD: "That is not in my dictionary. Choose another word, or switch off real words under “More rules”.",
    IN_ROUND: "Someone else has just started a round.",
  });
  if (!failed(reply)) fillIn({ ownSecret: "", showsSecret: "" });
}

/** @returns {Promise<void>} */
export async function guess() {
  const { form, status, history, game, isOnline } = state();
  const word = (form.guess ?? "").normalize();
  if (!word || status?.state !== "PLAYING") return;
  if (state().pending) return change({ isQueued: true });
  const needed = counted(status.length, status.game === "DURDLE" ? "letter" : "digit");
  if (letters(word).length < Number(status.length)) return change({ problem: `It needs ${needed}.` });
  if (history.some(([earlier]) => earlier === word))
    return change({ problem: `${status.in_teams === "YES" ? "Your team has" : "You have"} tried ${word} already.` });
  if (!isOnline) return change({ problem: OFFLINE });

  // The request goes first, so that any snapshot which settles the guess was asked for after it.
  const acted = act(`GUESS ${word}`, {
    // The length has been checked already.
    BAD_GUESS: OTHER_SCRIPT,
    NOT_A_WORD: "Not in my dictionary. Try another.",
    NOT_YOUR_TURN: WAIT,
  });
  fillIn({ guess: "" });
  const pending = { guess: word, game, turn: history.length };
  change({ pending });
  // After a lost link the guess stays pending, until `HISTORY` shows whether it counted.
  const reply = await acted;
  if (reply.fields[0] === "MUST_USE") change({ problem: mustUse(reply) });
  if (reply.word === "LOST") change({ problem: "", pending: { ...pending, wasCutOff: true } });
  // The last guess of a make-up takes the seat straight back to the running round.
  if (!failed(reply) && state().seat && state().game !== game) {
    change({ notice: `You ${reply.word === "WIN" ? "won" : "finished"} your last game of round ${status.round}.` });
  }
}

/** @type {(refusal: Reply) => string} */
function mustUse({ fields: [, letter, place, times] }) {
  if (place !== "?") return `Hard mode: the ${ordinal(place)} letter must be ${letter}.`;
  return `Hard mode: your guess must use the letter ${letter}${times === "1" ? "" : ` ${times} times`}.`;
}

/** @returns {boolean} */
const isDoubleTap = () => Date.now() - state().changedAt < DOUBLE_TAP_MILLIS;

/** @returns {Promise<void>} */
export async function again() {
  if (isDoubleTap()) return;
  const { solo } = state();
  await (solo ? playAlone(newSolo(solo.options)) : act("AGAIN Y"));
}

/** @returns {Promise<void>} */
export async function giveUp() {
  const { game, seat, status } = state();
  const cost = !seat
    ? "You will see the secret."
    : status?.in_teams === "YES"
      ? "It counts as a lost game for your whole team, so a teammate has to agree."
      : "It counts as a lost game, and you cannot take it back.";
  if (isDoubleTap() || !(await confirm("Give up this game?", cost, "Give up")) || state().game !== game) return;
  const reply = await act("GIVEUP", { NEEDS_TEAMMATE: "" });
  if (reply.fields[0] === "NEEDS_TEAMMATE")
    change({ teamNotice: "Your team has been asked. A teammate must give up too." });
}

/** @returns {Promise<void>} */
export async function review() {
  const { game } = state();
  const reply = await act("REVIEW WHY");
  if (reply.word !== "LIST" || state().game !== game) return;
  // The review fills the screen, so the browser's Back button has to close it, and not leave the page.
  window.history.pushState(null, "");
  change({ review: reviewOf(reply) });
}

/** @returns {Promise<void>} */
export async function leave() {
  const { seat, solo, status, history } = state();
  if (!seat) {
    const isKept = solo?.isDaily && solo.seed === dailySeed(Date.now()) && savedDaily(gameOf(solo.options));
    if (solo && status?.state === "PLAYING" && history.length > 0 && !isKept) {
      if (!(await confirm("Leave this game?", "It counts as lost, and you cannot come back to it.", "Leave it")))
        return;
      countGame(solo, status);
    }
    return clear();
  }
  const back =
    status?.founder === "YES"
      ? "After a minute, the others can start rounds without you."
      : "To get back in, you need your personal link.";
  if (!(await confirm("Leave this room?", `Your results stay, but this device forgets your seat. ${back}`, "Leave")))
    return;
  await link.ask("LEAVE", true);
  clear();
}
