// One student: their guesses, and all that can be done to their seat.

import { button, choice, dialog, field, form, problem } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { guessRow } from "../shared/results.js";
import { mendName } from "../shared/words.js";
import { attempt, command, demand, demandAll, refresh } from "./actions.js";
import { howItGoes } from "./attendance.js";
import { followSeat, wayBackIn } from "./slips.js";
import { fillIn, fullLabel, idOf } from "./state.js";
import { teamChoice } from "./teams.js";

const EXTRA = [
  ["1m", "1 minute"],
  ["5m", "5 minutes"],
  ["15m", "15 minutes"],
];

/** @returns {void} */
function close() {
  change({ history: null, problem: "" });
  fillIn({ seat: "", fullName: "", sameAs: "" });
}

/** @type {(state: HostState) => View | null} */
export function seatDialog(state) {
  const seat = state.seats.find(({ name }) => name === state.form.seat);
  if (!seat) return null;
  const rename = () =>
    attempt(async () => {
      const name = mendName(state.form.newName);
      await demand(`RENAME ${seat.name} ${name}`);
      followSeat(seat.name, name);
      close();
      return `${seat.name} is now ${name}.`;
    });
  const remove = async () => {
    const text = "All their results leave the standings and the grades. You can bring them back under Class.";
    if (!(await confirm(`Remove ${seat.name}?`, text, "Remove"))) return;
    await attempt(async () => {
      await demand(`KICK ${seat.name}`);
      followSeat(seat.name, null);
      close();
    });
  };
  return dialog(
    fullLabel(seat),
    close,
    h("p", howItGoes(seat, state).filter(Boolean).join(": ")),
    guesses(state),
    problem(state),
    h("p.done", { role: "status" }, state.done),
    teamChoice(state, seat),
    wayBackIn(state, seat),
    extraTime(state, seat),
    form(
      ".row",
      rename,
      field(state, "newName", "Name that the class sees", { required: true }),
      h("button.plain", "Rename"),
    ),
    identity(state, seat),
    h("div.row", button("Remove", remove), h("span.grow"), button("Close", close, "primary")),
  );
}

/** @type {(state: HostState) => View} */
function guesses({ history }) {
  const flip = () => {
    change({ history: history ? null : [] });
    void refresh();
  };
  const rows = history?.map(([guess, hint]) => guessRow(guess, hint));
  return h(
    "div.stack",
    button("Show their guesses on this screen", flip, "toggle", { "aria-expanded": Boolean(history) }),
    rows &&
      (rows.length
        ? h("ol.guesses", { tabindex: 0, "aria-label": "Their guesses" }, rows)
        : h("p.muted", "No guess yet.")),
  );
}

/** @type {(state: HostState, seat: Seat) => View} */
function extraTime(state, seat) {
  const round = state.rounds.find(({ state, isOwn, dueAt }) => state === "RUNNING" && isOwn && dueAt);
  if (!round) return h("p.muted", "For more time or a make-up, click this student’s cell under Grades.");
  const extend = () =>
    command(
      `EXTEND ${state.form.extraTime} ${seat.name} ${round.number}`,
      `${seat.name} has that much longer than the class.`,
    );
  return form(
    ".row",
    extend,
    choice(state, "extraTime", "More time than the class has", EXTRA),
    h("button.plain", "Give it"),
  );
}

/** @type {(state: HostState, seat: Seat) => View} Correcting a full name, and mending a student who has two seats. */
function identity(state, seat) {
  const correct = () =>
    attempt(async () => {
      await demand(`LINK ${seat.name} ${idOf(seat)} ${state.form.fullName}`);
      fillIn({ fullName: "" });
      return "The full name is changed.";
    });
  const merge = async () => {
    const kept = state.seats.find(({ name }) => name === state.form.sameAs);
    if (!kept) return;
    const fullName = seat.fullName || kept.fullName || kept.name;
    const text = `${kept.name} keeps the seat, its link and its results, as “${fullName}”. The seat ${seat.name} is removed, and its results leave the grades.`;
    if (!(await confirm(`Are ${seat.name} and ${kept.name} one person?`, text, `Keep ${kept.name}`))) return;
    await attempt(async () => {
      await demandAll([`KICK ${seat.name}`, `LINK ${kept.name} ${idOf(kept, seat.id)} ${fullName}`]);
      followSeat(seat.name, null);
      close();
      return `${fullName} now has one seat, ${kept.name}.`;
    });
  };
  const others = state.seats.filter((other) => other !== seat).map((other) => [other.name, fullLabel(other)]);
  return h(
    "div.stack",
    form(
      ".row",
      correct,
      field(state, "fullName", "Full name, which only you see", { required: true, placeholder: seat.fullName }),
      h("button.plain", "Correct it"),
    ),
    others.length > 0 &&
      form(
        ".row",
        merge,
        choice(state, "sameAs", "Same person as", [["", "Nobody"], ...others]),
        h("button.plain", { disabled: !state.form.sameAs }, "Make them one"),
      ),
  );
}
