// The play page. `state.js` has what it knows, `actions.js` what it does, and the rest draw it.

import { button, frame, rawPane } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, start } from "../shared/page.js";
import { keep, recall } from "../shared/storage.js";
import { countdown } from "../shared/words.js";
import { blank, leave, link, playAlone, refresh, send, switchTo } from "./actions.js";
import { endVisit, isShared, savedRules, savedSeats } from "./device.js";
import { entrance } from "./entrance.js";
import { game } from "./game.js";
import { catchKey, setRow } from "./keyboard.js";
import { reviewScreen } from "./review.js";
import { roomBanner, roomPanels } from "./room.js";
import { latestOf, takeChallengeFromLink } from "./solo.js";
import { FIRST, reduce, showsGame, state } from "./state.js";
import { statisticsCard } from "./statistics.js";

/** @type {(state: PlayState) => View} */
function render(state) {
  const { seat, solo, status, deadline } = state;
  const notice = state.teamNotice || state.notice;
  const isInside = Boolean(seat || solo);
  const left = deadline && (status?.paused === "YES" ? 1000 * Number(status.seconds_left) : deadline - state.now);
  const bar = h(
    "div.bar",
    h("span.logo", "rwx"),
    h(
      "span#place.grow",
      seat
        ? [h("bdi", seat.name), seat.code && ` · ${seat.code}`]
        : solo && (solo.isDaily ? "Today’s puzzle" : "Playing alone"),
    ),
    left !== null &&
      h("b#clock", { role: "timer", "aria-label": "Time left", "data-urgent": left < 15_000 }, countdown(left)),
    isInside ? button(seat ? "Leave" : "Menu", leave) : h("a.button", { href: "/host" }, "For teachers"),
  );
  const main = h(
    "main",
    // A new key begins the screen at its top.
    { tabindex: -1, key: state.review ? "review" : "game" },
    isInside ? inside(state) : entrance(state),
    h("div", { key: "commands" }, rawPane(state, send)),
  );
  const header = h(
    "header",
    bar,
    seat && status && roomBanner(state, status),
    notice && h("p#notice", { role: "status" }, notice),
  );
  // These lie over the game, and let every tap through.
  const lastSeconds =
    left !== null && left > 0 && left <= 5000 && status?.state === "PLAYING" && Math.ceil(left / 1000);
  const splash = state.now - state.startedAt < 1000 ? "Go!" : lastSeconds;
  return frame(
    state,
    h("div#screen", header, main, splash && h("div#splash", { key: splash, "aria-hidden": true, "data-text": splash })),
  );
}

/** @type {(state: PlayState) => Child} What a player sees in a room, or in a game played alone. */
function inside(state) {
  const { seat, status, review, history } = state;
  if (!status) return h("h1", "Connecting…");
  if (review && status.state !== "PLAYING") return reviewScreen(review, history);
  const below = seat
    ? roomPanels(state, status, seat)
    : status.outcome && statisticsCard(status.game, state.now, status.outcome === "WON" ? history.length : 0);
  return [showsGame(state, status) && game(state, status), below];
}

/** @returns {OwnSeat | null} A personal link has its token in the fragment. */
function takeSeatFromLink() {
  const token = location.hash.slice(1).replace(/\W/g, "");
  if (!token) return null;
  // Whoever had this tab before must not come back, even if this link is refused.
  endVisit();
  history.replaceState(null, "", location.pathname + location.search);
  return { code: "", name: "", token, isFromSlip: true };
}

/** @returns {void} Other players' wins change a place without any event. A larger room is asked less often. */
function poll() {
  if (state().seat && !document.hidden) void refresh();
  setTimeout(poll, Math.max(2000, 20 * Number(state().status?.seats ?? 0)));
}

const code = (new URLSearchParams(location.search).get("room") ?? "").toUpperCase();
const linked = takeSeatFromLink();
const challenge = takeChallengeFromLink();
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
// A tab keeps its storage through a visit to another site, and someone else may be at the computer by now.
const isReload = visit?.type === "reload";
if (!isReload) endVisit();
// Someone who has just followed an invitation sees that, and not the game that they were playing alone.
const solo = code && !isReload ? null : recall("sessionStorage", "solo", FIRST.solo);
keep("sessionStorage", "solo", solo);
start(
  {
    ...FIRST,
    seat: linked ?? recall("sessionStorage", "seat", FIRST.seat),
    solo: linked ? null : (challenge ?? (solo?.seed ? solo : null)),
    crossedOut: recall("sessionStorage", "crossed", FIRST.crossedOut),
    saved: savedSeats(),
    form: { ...FIRST.form, ...savedRules(), code, invitedTo: code, isShared: isShared() ? "yes" : "" },
  },
  reduce,
  render,
);
addEventListener("hashchange", () => {
  const seat = takeSeatFromLink();
  if (seat) void switchTo(seat);
});
addEventListener("storage", () => {
  change({ saved: savedSeats() });
  // The daily game has moved on in another tab.
  const { solo } = state();
  if (solo && latestOf(solo) !== solo) void playAlone(solo);
});
// A page that is left may be frozen in the browser's cache, and come back from there without being loaded again.
addEventListener("pagehide", (event) => {
  if (!event.persisted) return;
  endVisit();
  change(blank());
});
addEventListener("pageshow", (event) => event.persisted && location.replace(location.pathname + location.search));
addEventListener("popstate", () => change({ review: null }));
addEventListener("keydown", catchKey);
// A letter that was typed with a dead key is complete only now, and no further `input` event follows.
addEventListener("compositionend", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "guess") setRow(target.value);
});
link.open();
poll();
