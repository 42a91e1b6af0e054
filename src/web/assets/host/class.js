// The Class tab: seating a class list, and the seats that were removed.

import { button, choice, flag, table } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm, fillIn } from "../shared/page.js";
import { counted } from "../shared/words.js";
import { attempt, demand } from "./actions.js";
import { listSource, notes, request } from "./files.js";
import { collectSlips, replaceSlips, slipsCard } from "./slips.js";
import { state } from "./state.js";

/**
 * @typedef {import("./state.js").State} State
 * @typedef {import("./state.js").ClassReading} Reading
 * @typedef {import("../shared/dom.js").View} View
 */

/** @type {(state: State) => View} */
export function classTab(state) {
  const source = h(
    "section.card",
    h("h2", "Seat your class list"),
    h("p.muted", "One name a line, or the file that your school’s system exports. You see how it was read before anything changes. Reading a list again adds newcomers, and removes nobody."),
    listSource(state, "class", "Ann Lee\nBo Li", readAfresh),
  );
  const others = h("div.stack", slipsCard(state), state.classReading && reading(state, state.classReading), upkeep(state));
  return h("div.columns", source, others);
}

/** @returns {Promise<void>} */
function readAfresh() {
  fillIn({ names1: "", names2: "", idColumn: "", headerLine: "", wholeLines: "" });
  return read();
}

/** @returns {Promise<void>} */
const read = () =>
  attempt(async () => {
    const { form, files } = state();
    const columns = { names: [form.names1, form.names1 && form.names2].filter(Boolean).join(), id: form.idColumn };
    const query = { header_line: form.headerLine, ...(form.wholeLines ? { lines: "true" } : columns) };
    try {
      change({ classReading: await (await request("class-list", query, files.class)).json() });
    } catch (error) {
      change({ classReading: null });
      throw error;
    }
  });

/** @type {(places: import("./state.js").Place[]) => Promise<void>} */
const seat = (places) =>
  attempt(async () => {
    const added = await collectSlips(
      places.map(async ({ id, full_name: fullName, name, needs_link: needsLink }) => {
        const { word, fields } = await demand(`${needsLink ? `LINK ${name}` : "SEAT"} ${id} ${fullName}`);
        return word === "SEAT" && fields[1] !== "?" ? { name: fields[0], fullName, token: fields[1] } : null;
      }),
    );
    await demand("LOCK");
    change({ classReading: null });
    fillIn({ classText: "" });
    return `${counted(added, "new seat")}. The room is now locked, so students come in with their slips.`;
  });

/** @type {(state: State, reading: Reading) => View} */
function reading(state, { columns, problem, places = [], notes: said = [] }) {
  const options = columns.map((label, index) => [String(index + 1), `${index + 1}: ${label}`]);
  const auto = ["", "Work it out"];
  const lines = [auto, ["0", "There are none"], ...["1", "2", "3", "4", "5"].map((line) => [line, `On line ${line}`])];
  const rows = places.map((place) => h("tr", h("td.name", h("bdi", place.full_name)), h("td.name", place.id), h("td", h("bdi", place.name)), h("td", place.is_new ? "New" : "Has one")));
  const added = places.filter((place) => place.is_new).length;
  return h(
    "section#reading.card",
    { reveal: true },
    h("h2", problem ? "This list needs your help" : `${counted(places.length, "student")} in this list`),
    problem ? h("p.note", `It could not be read: ${problem}. Choose its columns here, or correct the file.`) : notes(said),
    h(
      "div.row",
      choice(state, "names1", "Names", [auto, ...options], read),
      state.form.names1 && choice(state, "names2", "and last names", [["", "No second column"], ...options], read),
      choice(state, "idColumn", "Ids", [auto, ["none", "There are none"], ...options], read),
      choice(state, "headerLine", "Headings", lines, read),
    ),
    h("div", { onchange: read }, flag(state, "wholeLines", "Each whole line is one name, commas and all")),
    !problem && h("div.limited", table("The list as it was read", ["Full name", "Id", "The class sees", "Seat"], rows)),
    h(
      "div.row",
      !problem && button(added ? `Seat ${counted(added, "student")}` : "Apply this list", () => seat(places), "primary"),
      button("Cancel", () => change({ classReading: null })),
    ),
  );
}

/** @type {(state: State) => View | null} */
function upkeep({ seats, kicked }) {
  if (seats.length + kicked.length === 0) return null;
  const prune = async () => {
    const text = "This removes, for good, each seat that is not connected, is not from a class list and never made a guess.";
    if (!(await confirm("Remove unused seats?", text, "Remove them"))) return;
    await attempt(async () => `${counted((await demand("PRUNE")).fields[1], "seat")} removed.`);
  };
  const restore = (/** @type {string} */ name) =>
    attempt(async () => {
      const taken = "Another seat has that name or that student’s id now. Rename or remove that one first.";
      await collectSlips([demand(`UNKICK ${name}`, { NAME_TAKEN: taken }).then(({ fields }) => ({ name, fullName: "", token: fields[1] }))]);
      return `${name} is back with their results, and needs the new slip.`;
    });
  const removed = kicked.map((name) => h("li.row.middle", h("bdi.grow", name), button("Bring back", () => restore(name), "plain", { "aria-label": `Bring back ${name}` })));
  return h(
    "section.card",
    h("h2", counted(seats.length, "seat")),
    h("p.muted", "For one student, click their name under Lesson."),
    h("div.row", button("New slips for everyone", () => replaceSlips(seats)), button("Remove unused seats", prune)),
    kicked.length > 0 && [h("h3", "Removed"), h("ul.stack", removed)],
  );
}
