// Who is here, and how each is doing.

import { button } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { countdown, counted, ordinal, roundName } from "../shared/words.js";
import { fillIn } from "./state.js";

/** After either of these, a student may be glad of a word. */
const STUCK_GUESSES = 10;
const STUCK_MILLIS = 90_000;

/** Each has a sign as well as a colour. Those who may need the teacher come first. */
const SIGNS = {
  Stuck: "!",
  "Gave up": "✕",
  Lost: "✕",
  Playing: "●",
  Unfinished: "…",
  Done: "✓",
  Here: "●",
  Homework: "✎",
  Absent: "○",
};

/** @type {Record<string, string>} What there is to add about a student who has left after their last game. */
const ENDINGS = { DONE: "(had finished)", GAVE_UP: "(had given up)", LOST: "(had lost)" };

/** @type {(seat: Seat, state: HostState) => [keyof SIGNS, string]} A word, and what there is to add. */
export function howItGoes(seat, { now, status, rounds }) {
  if (status?.gathering === "YES" || seat.round !== status?.round) {
    const round = seat.isOpen && rounds[Number(seat.round) - 1];
    return !seat.isConnected ? ["Absent", ""] : round ? ["Homework", roundName(round)] : ["Here", ""];
  }
  const guesses = counted(seat.guesses, "guess", "guesses");
  if (!seat.isConnected && seat.stage in ENDINGS) return ["Absent", ENDINGS[seat.stage]];
  if (seat.stage === "DONE") return ["Done", `${ordinal(seat.rank)}, ${counted(seat.wins, "win")}`];
  if (seat.stage === "GAVE_UP") return ["Gave up", `after ${guesses}`];
  if (seat.stage === "LOST") return ["Lost", `after ${guesses}`];

  const hasBegun = seat.stage === "PLAYING" || seat.stage === "BETWEEN";
  const progress = [
    seat.stage === "PLAYING" && guesses,
    (seat.gamesLeft > 1 || seat.stage === "BETWEEN") && `${counted(seat.gamesLeft, "game")} left`,
  ]
    .filter(Boolean)
    .join(", ");
  if (!seat.isConnected) return ["Absent", hasBegun ? progress : ""];
  if (!seat.isOpen) return hasBegun ? ["Unfinished", progress] : ["Here", ""];
  const isIdle = status.paused !== "YES" && now - seat.movedAt > STUCK_MILLIS;
  if (isIdle) return ["Stuck", `idle ${countdown(now - seat.movedAt)}`];
  return [seat.stage === "PLAYING" && seat.guesses >= STUCK_GUESSES ? "Stuck" : "Playing", progress];
}

/** @type {(name: string) => void} */
export function openSeat(name) {
  change({ history: null, problem: "", done: "" });
  fillIn({ seat: name, newName: name, showsLink: "", extraTime: "5m" });
}

/** @type {(state: HostState, status: Status) => View} */
export function attendance(state, status) {
  const { seats, form } = state;
  if (seats.length === 0) {
    const advice =
      "Open the projector: it shows students how to join. For grades that you can hand in, seat your list under Class first.";
    return h("section#attendance.card", h("h2", "Nobody is here yet"), h("p", advice));
  }
  const order = Object.keys(SIGNS);
  const all = seats.map((seat) => ({ seat, going: howItGoes(seat, state) }));
  all.sort((a, b) => order.indexOf(a.going[0]) - order.indexOf(b.going[0]));
  const count = (/** @type {string} */ word) => all.filter(({ going }) => going[0] === word).length;
  const only = count(form.only) > 0 ? form.only : "";
  const filters = order
    .filter((word) => count(word) > 0)
    .map((word) =>
      button(`${word} ${count(word)}`, () => fillIn({ only: word === only ? "" : word }), "filter", {
        key: word,
        "aria-pressed": word === only,
      }),
    );
  const students = all
    .filter(({ going }) => !only || going[0] === only)
    .map(({ seat, going: [word, detail] }) =>
      h(
        "li",
        { key: seat.name, "data-word": word, title: seat.fullName },
        button(h("bdi", seat.name), () => openSeat(seat.name), "link"),
        h("span", h("b", h("span", { "aria-hidden": true }, `${SIGNS[word]} `), word), " ", detail),
      ),
    );
  const here = seats.filter((seat) => seat.isConnected).length;
  const heading = `${here} of ${counted(seats.length, "student")} here${status.gathering === "YES" ? " now" : ""}`;
  return h(
    "section#attendance.card",
    h("div.row.middle", h("h2.grow", heading), h("div.row", { role: "group", "aria-label": "Show only" }, filters)),
    h("ul#students", students),
  );
}
