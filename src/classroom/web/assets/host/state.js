// The console's state. What it knows of a room comes from `STATUS`, `SEATS`, `ROUNDS`, `TEAMS` and `grid.json`.

import { endOf, fieldText, statusOf, teamsOf } from "../shared/link.js";
import { COMMON, currentState, fillIn as fillInAnyForm } from "../shared/page.js";

/**
 * @typedef {{code: string, key: string, label: string, isKeySaved: boolean}} Room
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} id
 * @property {string} fullName
 * @property {boolean} isConnected
 * @property {string} round
 * @property {boolean} isOpen
 * @property {string} stage
 * @property {number} gamesLeft
 * @property {number} guesses
 * @property {string} wins
 * @property {string} rank
 * @property {string} progress Differs after each move.
 * @property {number} movedAt When this page first saw that progress.
 * @typedef {object} Round
 * @property {string} number
 * @property {string} title
 * @property {string} state
 * @property {string} game
 * @property {string} games
 * @property {boolean} isBySkill
 * @property {boolean} isOwn
 * @property {boolean} isGraded
 * @property {string} par Empty if any win earns full marks, and in a skill round.
 * @property {number | null} opensAt Only an assignment has this.
 * @property {number | null} dueAt
 * @typedef {{counting: string, period: string, mark: string, has_played: boolean, is_handed_in: boolean,
 *   games_left: number, games_given_up: number, like_coach?: {same: number, wins: number},
 *   own_deadline?: number, seated_late_at?: number}} GridCell
 * @typedef {{name: string, full_name: string | null, id: string | null, grade: string | null,
 *   cells: GridCell[]}} SentRow
 * @typedef {SentRow & {label: string}} GridRow No two rows have the same label.
 * @typedef {{explanation: string[], games: {turns: string[][], ending: string}[]}} Work
 * @typedef {{word: string, games: number, wins: number, guesses: number}} WordResult
 * @typedef {{line: number, id: string, full_name: string, name: string, step: "add" | "keep" | "link" | "id_is_taken" | "id_differs"}} Place
 * @typedef {{line: number, cells: string[], why_not: string | null, is_unusable: boolean, notes: string[]}} FileRow
 * @typedef {{sheets: string[], separator?: string, rows: FileRow[], header_line?: number | null, roles: [number, "name" | "id" | "words" | "meanings"][],
 *   doubtful?: number, notes: string[], problem: string | null}} Reading How the server has read a file. Columns count from 0.
 * @typedef {{line: number, word: string, meaning: string | null}} ListedWord
 * @typedef {Reading & {places?: Place[], unlisted?: string[]}} ClassReading
 * @typedef {Reading & {words?: ListedWord[], has_other_letters?: boolean, language?: string, languages?: string[]}} WordReading
 * @typedef {{line: number, student: string, old: string, new: string | null, why_not: string | null, is_changed: boolean}} Cell
 * @typedef {Reading & {assignments?: {heading: string, out_of: number | null}[], cells?: Cell[], out_of?: number}} GradebookReading
 * @typedef {{name: string, fullName: string, token: string, link?: string, qr?: string[]}} Slip
 * @typedef {{round: string, summary: string[][], offers: {kind: string, name: string, why: string}[], players: string[]}} Debrief
 * @typedef {{name: string, round: string, history: string[][], review: Review}} Preview
 * @typedef {object} Own
 * @property {Room[]} rooms Those that this device remembers.
 * @property {Room | null} room
 * @property {Room | null} lostRoom The room that was open until the server stopped knowing its key.
 * @property {Status | null} status
 * @property {number | null} deadline
 * @property {Seat[]} seats
 * @property {string[]} kicked
 * @property {Round[]} rounds
 * @property {Team[]} teams
 * @property {Debrief | null} debrief That of the latest race, once the teacher has asked for it.
 * @property {Preview | null} preview The game that she is looking at before the class does.
 * @property {GridRow[] | null} grid
 * @property {string[][]} board The standings of the round whose dialog is open.
 * @property {Work | null} work That of the cell whose dialog is open.
 * @property {string[] | null} roundWords Those of the round whose dialog is open, once the teacher has asked for them.
 * @property {Partial<Record<Correction, string>> | null} beforeSaving What the last changes in that dialog replaced.
 * @property {WordResult[] | null} hardestWords
 * @property {string[] | null} secrets The running round's, once the teacher has asked for them.
 * @property {string[][] | null} history The open seat's guesses, once the teacher has asked for them.
 * @property {string[] | null} words Likewise the room's words.
 * @property {Record<string, File>} files By what each is for: `class`, `words` or `gradebook`.
 * @property {ClassReading | null} classReading
 * @property {WordReading | null} wordReading
 * @property {GradebookReading | null} gradebook
 * @property {Slip[]} slips
 * @property {Setup | null} setup Only the server's own computer gets this.
 * @property {boolean} isLocalOnly
 * @property {boolean} isBusy
 * @property {string} done What the last action achieved.
 * @typedef {"class" | "words" | "gradebook"} Purpose What a file is for.
 * @typedef {"encoding" | "sheet" | "separator" | "header_line" | "name" | "id" | "words" | "meanings" | "used" | "skipped"
 *   | "odd_rows" | "language" | "parts" | "page" | "onlyOdd"} FileChoice
 * @typedef {"tab" | "label" | "password" | "needsPassword" | "key" | "hasKey" | "showsKey" | "codeToDelete"} RoomField
 * @typedef {"kind" | "game" | "games" | GameField | "secret" | "showsSecret" | "time" | "isGraded" | "message" | "only" | "teamSize" | "otherGame"} LessonField
 * @typedef {"title" | "homeworkGame" | "homeworkGames" | "par" | "opens" | "due" | "openRound" | "showsRoundWords" | Correction} HomeworkField
 * @typedef {"newTitle" | "newOpens" | "newDue" | "newPar" | "newWords"} Correction
 * @typedef {"seat" | "newName" | "fullName" | "sameAs" | "extraTime" | "showsLink" | "showsSlips" | "isPrinting" | "guestsToKeep"} SeatField
 * @typedef {`${Purpose}-${FileChoice}` | `${Purpose}Text` | `row${number}` | "showsWords" | "hasSeenWords"} ListField
 * @typedef {"round" | "outOf" | "column" | "heading" | "columnOutOf" | "keep" | "search" | "onlyMissing" | "cellName" | "cellRound" | "ownDue"} GradeField
 * @typedef {RoomField | LessonField | HomeworkField | SeatField | ListField | GradeField} Field The name of a control.
 * @typedef {Common<Field> & Own} HostState
 * @typedef {{status: Reply, seats: Reply, kicked: Reply, rounds: Reply, teams: Reply, earlier: Move[]}} Snapshot `earlier` is from
 *   before a reload.
 * @typedef {Pick<Seat, "name" | "progress" | "movedAt">} Move
 */

/** The state of a console that has no room open. */
export const OUTSIDE = {
  room: null,
  lostRoom: null,
  status: null,
  deadline: null,
  seats: [],
  kicked: [],
  rounds: [],
  teams: [],
  debrief: null,
  preview: null,
  grid: null,
  board: [],
  work: null,
  roundWords: null,
  beforeSaving: null,
  hardestWords: null,
  secrets: null,
  history: null,
  words: null,
  files: {},
  classReading: null,
  wordReading: null,
  gradebook: null,
  slips: [],
  log: [],
  done: "",
  problem: "",
  form: /** @type {HostState["form"]} */ ({
    tab: "Lesson",
    kind: "race",
    game: "RWX",
    games: "1",
    time: "5m",
    teamSize: "4",
    rule: "YELLOW",
    homeworkGame: "RWX",
    homeworkGames: "5",
    outOf: "100",
    heading: "rwx",
  }),
};

/** @type {HostState} */
export const FIRST = { ...COMMON, ...OUTSIDE, rooms: [], setup: null, isLocalOnly: false, isBusy: false };

/** @type {() => HostState} */
export const state = currentState;

/** @type {(values: Partial<HostState["form"]>) => void} */
export const fillIn = fillInAnyForm;

/** @type {(state: HostState, snapshot: Snapshot) => HostState} */
export function reduce(state, snapshot) {
  const status = statusOf(snapshot.status);
  if (status.room !== state.room?.code) return state;
  const before = new Map([...snapshot.earlier, ...state.seats].map((seat) => [seat.name, seat]));
  const isSameRound = ["round", "running"].every((key) => status[key] === state.status?.[key]);
  // Nobody is stuck for the time that the clock stood still.
  if (status.paused === "YES" || state.status?.paused === "YES") before.clear();
  return {
    ...state,
    ...(!isSameRound && { secrets: null, debrief: null, preview: null, form: { ...state.form, only: "" } }),
    status,
    deadline: endOf(status.seconds_left, state.now, state.deadline),
    seats: snapshot.seats.rows.map((row) => seat(row, before.get(row[0]), state.now)),
    kicked: snapshot.kicked.rows.map(([name]) => name),
    rounds: snapshot.rounds.rows.map(round),
    teams: teamsOf(snapshot.teams),
  };
}

/** @type {(row: string[]) => Round} */
function round(row) {
  const [number, state, game, games, ranking, secrets, graded, opens, due, title, par] = row.map(fieldText);
  return {
    ...{ number, state, game, games, title, par },
    isBySkill: ranking === "SKILL",
    isOwn: secrets === "OWN",
    isGraded: graded === "YES",
    opensAt: Date.parse(opens) || null,
    dueAt: Date.parse(due) || null,
  };
}

/** @type {(row: string[], before: Move | undefined, now: number) => Seat} */
function seat(row, before, now) {
  const [name, connected, round, open, stage, gamesLeft, , guesses, wins, , rank, , id, fullName] = row.map(fieldText);
  const progress = [round, stage, gamesLeft, guesses, connected].join();
  return {
    ...{ name, id, fullName, round, stage, wins, rank, progress },
    ...{
      isConnected: connected === "YES",
      isOpen: open === "YES",
      gamesLeft: Number(gamesLeft),
      guesses: Number(guesses),
    },
    movedAt: before?.progress === progress ? before.movedAt : now,
  };
}

/** @type {(id: string) => boolean} A list without ids gets them made from its names, as in `ann_lee#1`. */
export const isSchools = (id) => id !== "" && !/#\d+$/.test(id);

/** @type {(rows: SentRow[]) => GridRow[]} Namesakes are told apart by the school's id, or else by their seats' names. */
export function labelled(rows) {
  const nameOf = (/** @type {SentRow} */ row) => row.full_name ?? row.name;
  const counts = new Map();
  const keys = rows.map((row) => searchTerms(nameOf(row)).sort().join());
  keys.forEach((key) => counts.set(key, 1 + (counts.get(key) ?? 0)));
  return rows.map((row, index) => {
    const hasNamesake = counts.get(keys[index]) > 1;
    const which = isSchools(row.id ?? "") ? row.id : row.name;
    return { ...row, label: hasNamesake ? `${nameOf(row)} (${which})` : nameOf(row) };
  });
}

/** @type {(text: string) => string[]} Its words, without capitals or accents: `Lee, Zoë` gives `lee` and `zoe`. */
export const searchTerms = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);

/** @type {(seat: Seat, other?: string) => string} The id for a seat that is also known by another. A school's own comes first. */
export const idOf = (seat, other = "") =>
  isSchools(other) ? other : seat.id || other || `${seat.name.toLowerCase()}#0`;

/** @type {(seat: Seat) => string} As in `AnnL (Ann Lee, 1042)`, which no namesake has. */
export const fullLabel = ({ name, fullName, id }) =>
  fullName ? `${name} (${fullName}${isSchools(id) ? `, ${id}` : ""})` : name;
