// The play page's state. What it knows of a game comes from `STATUS` and `HISTORY` alone.

import { endOf, fieldText, statusOf } from "../shared/link.js";
import { gameWords } from "../shared/options.js";
import { COMMON, currentState, fillIn as fillInAnyForm } from "../shared/page.js";

/**
 * @typedef {{code: string, name: string, token: string, isFromSlip?: boolean}} OwnSeat
 * @typedef {{guess: string, game: string, turn: number, wasCutOff?: boolean}} Pending
 * @typedef {{rows: string[][], round: string}} ShownBoard `round` is empty for the totals.
 * @typedef {Record<"number" | "period" | "title" | "due" | "game" | "games" | "left" | "wins" | "mark" | "counting" | "opens" | "par", string>} OwnRound
 * @typedef {object} Own
 * @property {OwnSeat | null} seat The seat that this tab is in, or is getting back to.
 * @property {OwnSeat | null} lostSeat The seat that it was in until the server stopped knowing it.
 * @property {Solo | null} solo The game that this tab plays alone.
 * @property {OwnSeat[]} saved Seats that this device remembers.
 * @property {Status | null} status
 * @property {string[][]} history
 * @property {string[][]} rounds The rows of `MYROUNDS`.
 * @property {number | null} deadline
 * @property {string} game Differs from one game to the next.
 * @property {boolean} isQueued Enter was pressed while the guess before was on its way.
 * @property {number} startedAt When this tab saw a race start.
 * @property {number} changedAt When a game last began or ended.
 * @property {Pending | null} pending A guess of which it is not yet known whether it counted.
 * @property {string} joining A `REJOIN` that has had no answer yet.
 * @property {string} offer What the last guess would pay, or has paid.
 * @property {string} crossed The digits that the player has crossed out.
 * @property {{game: string, digits: string} | null} crossedOut Those digits with their game, as the tab has saved them.
 * @property {string | null} language The language of the server's words, which is empty for a to z. `null` until it is known.
 * @property {{round: string, list: Meaning[]} | null} raceMeanings Those of all the secrets of a race that has ended.
 * @property {Review | null} review
 * @property {ShownBoard | null} board
 * @property {Team[]} teams Those that the player can choose from.
 * @property {number | null} waitUntil Until then the next guess is a teammate's.
 * @property {string} teamNotice Says that someone in the team wants to give up. The team's next move clears it.
 * @property {{name: string, history: string[][]}[]} watched The others' games, for the friend who set the secret.
 * @property {string} notice
 * @typedef {"code" | "invitedTo" | "name" | "token" | "hasToken" | "founder" | "password" | "needsPassword" | "isShared" | "isSomeoneElse" | "panel" | "showsOptions"} EntranceField
 * @typedef {"showsTeams" | "teamName" | "inTeams" | "ownSecret" | "showsSecret"} TogetherField
 * @typedef {EntranceField | TogetherField | "guess" | "isCrossing" | "ownKeyboard" | GameField | "board" | "showsRules" | "showsShare" | "showsRounds" | "showsSeat"} Field The name of a control.
 * @typedef {Common<Field> & Own} PlayState
 * @typedef {{status: Reply, history: Reply, settles: Pending | null}} Snapshot `settles` is the guess
 *   that was pending when these were asked for.
 */

/** A problem that goes by itself once the player may guess again. */
export const WAIT = "You guessed last. Give a teammate a chance.";

/** What there is to forget when a player leaves. */
export const OUTSIDE = {
  seat: null,
  lostSeat: null,
  solo: null,
  isQueued: false,
  startedAt: 0,
  status: null,
  history: [],
  rounds: [],
  deadline: null,
  game: "",
  pending: null,
  offer: "",
  crossed: "",
  crossedOut: null,
  raceMeanings: null,
  review: null,
  board: null,
  teams: [],
  waitUntil: null,
  teamNotice: "",
  watched: [],
  notice: "",
  problem: "",
};

/** @type {PlayState} */
export const FIRST = {
  ...COMMON,
  ...OUTSIDE,
  form: /** @type {PlayState["form"]} */ ({ rule: "YELLOW", tries: "6", real: "yes" }),
  language: null,
  saved: [],
  changedAt: 0,
  joining: "",
};

/** @type {() => PlayState} */
export const state = currentState;

/** @type {(values: Partial<PlayState["form"]>) => void} */
export const fillIn = fillInAnyForm;

/** @type {(state: PlayState, snapshot: Snapshot) => PlayState} */
export function reduce(state, snapshot) {
  const status = statusOf(snapshot.status);
  const history = snapshot.history.rows;
  // A reply that was on its way when the player left or came in is about the wrong place.
  if (state.seat ? status.role !== "PLAYER" : status.role !== "ALONE" || !state.solo) return state;

  const isPlaying = status.state === "PLAYING";
  const game = isPlaying || !state.seat || status.round !== state.status?.round ? gameKey(state, status) : state.game;
  const next = {
    ...state,
    status,
    history,
    game,
    offer: status.offer || state.offer,
    deadline: endOf(status.seconds_left, state.now, state.deadline),
    waitUntil: endOf(status.wait, state.now, state.waitUntil),
  };
  const crossed = state.crossedOut?.game === game ? state.crossedOut.digits : "";
  if (game !== state.game) Object.assign(next, { crossed, review: null, problem: "", isQueued: false });
  const isNewRace = isPlaying && status.assignment === "NO" && status.round !== state.status?.round;
  if (isNewRace && state.status) next.startedAt = state.now;
  const hasBegunOrEnded = game !== state.game || status.state !== state.status?.state;
  if (hasBegunOrEnded) next.changedAt = state.now;

  if (hasBegunOrEnded || history.length !== state.history.length) next.teamNotice = "";
  if (state.problem === WAIT && !status.wait) next.problem = "";

  if (status.round !== state.status?.round)
    Object.assign(next, { watched: [], form: { ...state.form, board: "", showsRounds: "" } });
  if (state.status && game !== state.game) next.form = { ...next.form, guess: "", showsShare: "" };

  const { pending } = state;
  if (pending && snapshot.settles === pending) {
    // A teammate's guess may have got in before it.
    const hasCounted = game === pending.game && history.slice(pending.turn).some(([word]) => word === pending.guess);
    next.pending = null;
    if (!hasCounted && isPlaying && game === pending.game) {
      Object.assign(next, { form: { ...next.form, guess: pending.guess }, isQueued: false });
      if (pending.wasCutOff) next.problem = "That guess did not get through. Send it again.";
    }
  }
  return next;
}

/** @type {(state: PlayState, game: string, changes?: Partial<Record<GameField, string>>) => string} The words after `PLAY` or `START`. */
export const chosenGame = (state, game, changes = {}) => gameWords(game, { ...state.form, ...changes }, state.language);

/** @type {(state: PlayState, status: Status) => string} */
const gameKey = (state, status) =>
  state.seat ? `${status.room}/${status.round}/${status.games_left}` : `${status.game}/${status.seed}`;

/** @type {(state: PlayState) => boolean} Standings open by themselves for someone who waits in a small room. */
export function showsBoard({ form, status, seat }) {
  if (!seat || !status) return false;
  return form.board
    ? form.board !== "closed"
    : status.state === "WAITING" &&
        Number(status.seats) <= 40 &&
        !Number(status.waiting) &&
        status.assignment !== "YES";
}

/** @type {(row: string[]) => OwnRound} From a row of `MYROUNDS`. */
export function ownRound(row) {
  const [number, period, title, due, game, games, left, wins, , mark, counting, opens, par] = row.map(fieldText);
  return { number, period, title, due, game, games, left, wins, mark, counting, opens, par };
}

/** @type {(state: PlayState) => OwnRound | undefined} The round that the status is about. */
export const roundInHand = ({ rounds, status }) => rounds.map(ownRound).find(({ number }) => number === status?.round);

/** @type {(state: PlayState) => boolean} The player was taken out of their homework, but it is open again or opens later. */
export const isSetAside = (state) =>
  state.status?.running === "NO" &&
  state.status.assignment === "YES" &&
  (roundInHand(state)?.period ?? "CLOSED") !== "CLOSED";

/** @type {(state: PlayState, status: Status) => boolean} Not to a newcomer, and not last week's race. */
export const showsGame = (state, status) =>
  Boolean(status.guesses) &&
  !isSetter(status) &&
  !isSetAside(state) &&
  (status.running === "YES" || status.gathering !== "YES" || status.assignment === "YES" || status.group === "YES");

/** @type {(state: PlayState) => boolean} In a small room, a player sees who else has got it. */
export const showsClassmates = ({ status }) =>
  status?.running === "YES" &&
  status.assignment === "NO" &&
  status.in_teams === "NO" &&
  status.private === "NO" &&
  Number(status.seats) <= 60;

/** @type {(state: PlayState) => string} The round whose standings are wanted, or nothing for the totals. Homework has none. */
export const boardRound = ({ form, status }) =>
  form.board === "totals" || status?.assignment === "YES" ? "" : (status?.round ?? "");

/** @type {(status: Status) => boolean} The player set the secret of the latest round, and so sits it out. */
export const isSetter = ({ setter, name }) => Boolean(setter) && setter === name;
