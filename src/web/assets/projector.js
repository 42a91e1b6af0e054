// The projector page. It polls, so it needs nothing special to recover from a restart.

import { byId, countdown, counted, make } from "./dom.js";

/**
 * @typedef {{rank: number, name: string, points: number, wins: number, done?: boolean,
 *   mean_cost?: string}} Player
 * @typedef {{number: number, game: string, length: number, games: number, running: boolean,
 *   ends_at: number | null, secrets: string[] | null, histogram: number[] | null,
 *   skill: Player[] | null}} Round
 * @typedef {{locked: boolean, players: Player[], round: Round | null}} Board
 */

const POLL_MILLIS = 400;
const RETRY_MILLIS = 1500;
const PAGE_MILLIS = 5000;
const MAX_SECRETS_SHOWN = 6;
const MIN_BARS = 8;

/** @type {Board | null} */
let board = null;
/** @type {number[] | null} How many secrets perfect play finds with 1, 2, ... guesses. */
let perfect = null;
let version = "";
/** The server's clock, less ours. */
let clockOffset = 0;
let page = 0;

/** @returns {Promise<void>} */
async function poll() {
  let trouble = "";
  try {
    const response = await fetch(`/room/${byId("code").textContent}/board.json`, {
      cache: "no-store",
      headers: { "If-None-Match": version },
      signal: AbortSignal.timeout(8000),
    });
    if (response.ok) {
      board = await response.json();
      version = response.headers.get("ETag") ?? "";
      draw();
    } else if (response.status !== 304) {
      throw new Error(response.statusText);
    }
    clockOffset = Number(response.headers.get("X-Server-Time")) - Date.now();
  } catch {
    trouble = "No answer from the room. Trying again…";
    version = "";
  }
  byId("trouble").textContent = trouble;
  tick();
  setTimeout(poll, trouble ? RETRY_MILLIS : POLL_MILLIS);
}

/** @returns {void} */
function tick() {
  const endsAt = board?.round?.ends_at;
  const left = (endsAt ?? Infinity) - Date.now() - clockOffset;
  byId("clock").textContent = endsAt ? countdown(left) : "";
  byId("clock").classList.toggle("urgent", left <= 10_000);
}

/** @returns {void} */
function draw() {
  if (!board) return;
  const { locked, players, round } = board;
  byId("locked").hidden = !locked;
  document.getElementById("join")?.toggleAttribute("hidden", locked);
  document.getElementById("resume")?.toggleAttribute("hidden", !locked);
  [byId("title").textContent, byId("subtitle").textContent] = headings(players, round);
  byId("result").hidden = !round || round.running;
  if (round?.histogram) drawResult(round, round.histogram);
  drawPlayers(round?.skill ?? players, round);
}

/**
 * @param {Player[]} players
 * @param {Round | null} round
 * @returns {[string, string]}
 */
function headings(players, round) {
  if (!round) {
    return players.length
      ? [counted(players.length, "player", "players"), "Waiting for the first round"]
      : ["Nobody is here yet", "Scan the QR code, or type the lines beside it"];
  }
  const order = round.skill ? "ranked by wins, then mean cost" : "total points";
  if (!round.running) return [`Round ${round.number} is over`, `${counted(players.length, "player", "players")} · ${order}`];
  const game = round.game === "RWX" ? "RWX" : `Durdle, ${round.length} letters`;
  const games = round.games > 1 ? `${round.games} games each · ` : "";
  const done = players.filter((player) => player.done).length;
  return [`Round ${round.number} · ${game}`, `${games}${done} of ${players.length} done · ${order}`];
}

/**
 * @param {Round} round
 * @param {number[]} wins
 * @returns {void}
 */
function drawResult(round, wins) {
  const secrets = round.secrets ?? [];
  const shown = secrets.slice(0, MAX_SECRETS_SHOWN).join(" ") + (secrets.length > MAX_SECRETS_SHOWN ? " …" : "");
  const reveal = byId("reveal");
  reveal.hidden = secrets.length === 0;
  reveal.style.setProperty("--letters", String(Math.min(shown.length || 1, 16)));
  reveal.replaceChildren(make("h2", "", secrets.length > 1 ? "The secrets were" : "The secret was"), make("p", "", shown));

  if (round.game === "RWX" && !perfect) void loadPerfectPlay();
  const ideal = round.game === "RWX" ? (perfect ?? []) : [];
  byId("perfect-key").hidden = ideal.length === 0;
  const [ours, theirs] = [wins, ideal].map(shares);
  const tallest = Math.max(...ours, ...theirs) || 1;
  /** @type {(kind: string, share: number, label: number) => HTMLElement} */
  const bar = (kind, share, label) => {
    const element = make("div", `bar ${kind}`, make("span", "", label ? String(label) : ""));
    element.style.height = `${(100 * share) / tallest}%`;
    return element;
  };
  const bins = wins.map((count, index) => {
    const bars = make("div", "bars", bar("class", ours[index], count));
    if (ideal.length) bars.append(bar("perfect", theirs[index] ?? 0, 0));
    return make("div", "bin", bars, `${index + 1}${index === wins.length - 1 ? "+" : ""}`);
  });
  const longest = wins.map(Boolean).lastIndexOf(true) + 1;
  byId("histogram").replaceChildren(...bins.slice(0, Math.max(MIN_BARS, longest)));
}

/**
 * @param {number[]} counts
 * @returns {number[]}
 */
function shares(counts) {
  const total = counts.reduce((sum, count) => sum + count, 0) || 1;
  return counts.map((count) => count / total);
}

/** @returns {Promise<void>} */
async function loadPerfectPlay() {
  perfect = [];
  try {
    perfect = await (await fetch("/perfect.json")).json();
    draw();
  } catch {
    perfect = null;
  }
}

/**
 * Text never shrinks to fit. With too many players, the leaders keep the first column and the
 * others take turns in the rest.
 * @param {Player[]} players
 * @param {Round | null} round
 * @returns {void}
 */
function drawPlayers(players, round) {
  const maxRows = round && !round.running ? 10 : 15;
  const isFew = players.length <= maxRows * 0.6;
  const columns = isFew ? 1 : round ? 2 : Math.min(4, Math.max(2, Math.ceil(players.length / maxRows)));
  const rows = isFew ? maxRows * 0.6 : Math.min(maxRows, Math.max(10, Math.ceil(players.length / columns)));
  const pinned = round && !isFew ? rows : 0;
  const perPage = rows * columns - pinned;
  const pages = Math.max(1, Math.ceil((players.length - pinned) / perPage));
  const start = pinned + (page % pages) * perPage;
  const end = Math.min(players.length, start + perPage);

  const list = byId("players");
  list.className = isFew ? "few" : "";
  list.style.setProperty("--rows", String(rows));
  list.style.setProperty("--columns", String(columns));
  list.replaceChildren(...[...players.slice(0, pinned), ...players.slice(start, end)].map((p) => row(p, round)));
  byId("paging").textContent = pages > 1 ? `${start + 1}–${end} of ${players.length}` : "";
}

/**
 * @param {Player} player
 * @param {Round | null} round
 * @returns {HTMLElement}
 */
function row(player, round) {
  const name = make("bdi", "name", player.name);
  if (!round) return make("li", "", name);
  const score = round.skill ? `${player.wins} · ${player.mean_cost ?? "–"}` : player.points.toFixed(2);
  return make(
    "li",
    player.rank === 1 && player.wins ? "leader" : "",
    make("span", "rank", player.wins ? String(player.rank) : "–"),
    name,
    make("span", "done", player.done ? "✓" : ""),
    make("span", "score", score),
  );
}

setInterval(tick, 200);
setInterval(() => {
  page += 1;
  draw();
}, PAGE_MILLIS);
void poll();
