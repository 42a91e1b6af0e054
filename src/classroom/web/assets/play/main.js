// The play page. `state.js` has what it knows, `actions.js` what it does, and the rest draw it.

import { button, frame, rawPane } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, start } from "../shared/page.js";
import { recall } from "../shared/storage.js";
import { countdown } from "../shared/words.js";
import { blank, leave, link, refresh, send, switchTo } from "./actions.js";
import { endVisit, isShared, savedSeats } from "./device.js";
import { entrance } from "./entrance.js";
import { game } from "./game.js";
import { catchKey } from "./keyboard.js";
import { roomBanner, roomPanels } from "./room.js";
import { takeChallengeFromLink } from "./solo.js";
import { FIRST, reduce, showsGame, state } from "./state.js";

/** @type {(state: PlayState) => View} */
function render(state) {
  const { seat, solo, status, deadline, notice } = state;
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
  const inside = () =>
    status
      ? [showsGame(state, status) && game(state, status), seat && roomPanels(state, status, seat)]
      : h("h1", "Connecting…");
  const main = h(
    "main",
    { tabindex: -1 },
    isInside ? inside() : entrance(state),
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
if (visit?.type !== "reload") endVisit();
const solo = recall("sessionStorage", "solo", FIRST.solo);
start(
  {
    ...FIRST,
    seat: linked ?? recall("sessionStorage", "seat", FIRST.seat),
    solo: code ? null : (challenge ?? (solo?.options ? solo : null)),
    saved: savedSeats(),
    form: { ...FIRST.form, code, invitedTo: code, isShared: isShared() ? "yes" : "" },
  },
  reduce,
  render,
);
addEventListener("hashchange", () => {
  const seat = takeSeatFromLink();
  if (seat) void switchTo(seat);
});
addEventListener("storage", () => change({ saved: savedSeats() }));
// A page that is left may be frozen in the browser's cache, and come back from there without being loaded again.
addEventListener("pagehide", (event) => {
  if (!event.persisted) return;
  endVisit();
  change(blank());
});
addEventListener("pageshow", (event) => event.persisted && location.replace(location.pathname + location.search));
addEventListener("keydown", catchKey);
link.open();
poll();
