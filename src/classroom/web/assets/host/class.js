// The Class tab: seating a class list, and the seats that were removed.

import { bound, button, field } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, confirm } from "../shared/page.js";
import { keep, recall } from "../shared/storage.js";
import { counted } from "../shared/words.js";
import { attempt, demand, demandAll } from "./actions.js";
import { choices, listSource, request } from "./files.js";
import { fileControls, fileTable, remarks } from "./reading.js";
import { addSlips, makeSlips, replaceSlips, slipsCard } from "./slips.js";
import { fillIn, fullLabel, idOf, isSchools, state } from "./state.js";

/** @type {(state: HostState) => View} */
export function classTab(state) {
  const source = h(
    "section.card",
    h("h2", "Seat your class list"),
    h(
      "p.muted",
      "One name a line, or the file that your school’s system exports. You see how it was read before anything changes. Reading a list again adds newcomers, and removes nobody.",
    ),
    listSource(state, "class", "Ann Lee\nBo Li", read),
  );
  const columns = h("div.columns", source, h("div.stack", slipsCard(state), upkeep(state)));
  return h("div.stack", state.classReading && reading(state, state.classReading), columns);
}

/** What the teacher can choose for a row that has no seat, besides the name of a seat that is the same person's. */
const NEW_SEAT = "+";
const LEAVE_ALONE = "-";

/** @returns {Promise<void>} */
const read = () =>
  attempt(async () => {
    try {
      /** @type {ClassReading} */
      const classReading = await (await request("class-list", choices("class"), state().files.class)).json();
      // What she has chosen for a student holds while she changes other rows.
      const { classReading: before, form } = state();
      const earlier = new Map(before?.places?.map((place) => [JSON.stringify(place), form[`row${place.line}`]]));
      const chosen = (/** @type {Place} */ place) =>
        earlier.get(JSON.stringify(place)) ?? (place.step === "add" ? NEW_SEAT : LEAVE_ALONE);
      fillIn(Object.fromEntries((classReading.places ?? []).map((place) => [`row${place.line}`, chosen(place)])));
      change({ classReading });
    } catch (error) {
      change({ classReading: null });
      throw error;
    }
  });

/** @type {(state: HostState, place: Place) => string | null} The request for a row, unless it is left alone. */
function requestFor({ form, seats }, { line, id, full_name: fullName, name, step }) {
  const chosen = form[`row${line}`];
  if (step === "link") return `LINK ${name} ${id} ${fullName}`;
  if (step === "keep" || chosen === NEW_SEAT) return `SEAT ${id} ${fullName}`;
  const same = seats.find((seat) => seat.name === chosen);
  if (!same) return null;
  return `LINK ${same.name} ${idOf(same, step === "id_is_taken" ? "" : id)} ${fullName}`;
}

/** @type {Set<string>} Seats that were asked for. If the reply was lost, so was the token. */
const unanswered = new Set(recall("sessionStorage", "unanswered", []));

/** @type {(places: Place[]) => Promise<void>} */
const seat = (places) =>
  attempt(async () => {
    const rows = places.flatMap((place) => {
      const line = requestFor(state(), place);
      const isNew = state().form[`row${place.line}`] === NEW_SEAT;
      return line ? [{ line, isNew, fullName: place.full_name, key: `${state().room?.code} ${place.id}` }] : [];
    });
    const save = () => keep("sessionStorage", "unanswered", [...unanswered]);
    const earlier = new Set(unanswered);
    rows.filter(({ isNew }) => isNew).forEach(({ key }) => unanswered.add(key));
    save();
    const replies = await demandAll([...rows.map(({ line }) => line), "LOCK"]);
    const seated = rows.flatMap(({ fullName, key }, index) => {
      const { word, fields } = replies[index];
      return word === "SEAT" ? [{ name: fields[0], token: fields[1], fullName, key }] : [];
    });
    const made = seated.filter(({ token }) => token !== "?");
    const lost = seated.filter(({ token, key }) => token === "?" && earlier.has(key));
    addSlips(made.map(({ name, fullName, token }) => ({ name, fullName, token })));
    if (lost.length > 0) await makeSlips(lost);
    rows.forEach(({ key }) => unanswered.delete(key));
    save();
    change({ classReading: null });
    fillIn({ classText: "" });
    return `${counted(made.length + lost.length, "new seat")}. The room is now locked, so students come in with their slips.`;
  });

/** @type {(state: HostState, reading: ClassReading) => View} */
function reading(state, reading) {
  const { problem, places = [], unlisted = [] } = reading;
  const chosen = places.map(({ line }) => state.form[`row${line}`]);
  const added = chosen.filter((choice) => choice === NEW_SEAT).length;
  const free = state.seats.filter(({ name }) => unlisted.includes(name) && !chosen.includes(name));
  const outcomes = new Map(places.map((place) => [place.line, outcome(state, place, free)]));
  /** @type {Importing} */
  const importing = { purpose: "class", reading, reread: read, outcomes };
  return h(
    "section#reading.card",
    { reveal: true },
    h("h2", problem ? "This list needs your help" : `${counted(places.length, "student")} in this list`),
    remarks(reading),
    fileControls(state, importing),
    fileTable(state, importing),
    h(
      "div.row",
      !problem &&
        button(added ? `Seat ${counted(added, "student")}` : "Apply this list", () => seat(places), "primary"),
      button("Cancel", () => change({ classReading: null })),
    ),
  );
}

/** A longer menu in every row would be of no use, and slow. */
const MAX_SEATS_OFFERED = 50;

/** @type {(state: HostState, place: Place, free: Seat[]) => Outcome} */
const outcome = (state, place, free) => ({
  view: () => placeView(state, place, free),
  needsLook: place.step === "id_is_taken" || place.step === "id_differs",
});

/** @type {(state: HostState, place: Place, free: Seat[]) => View} */
function placeView(state, { line, id, full_name: fullName, name, step }, free) {
  const chosen = state.form[`row${line}`];
  const same = state.seats.find((seat) => seat.name === chosen);
  const offered = [...(same ? [same] : []), ...free.slice(0, MAX_SEATS_OFFERED)];
  const label = (/** @type {Seat} */ seat) =>
    offered.some((other) => other !== seat && other.fullName === seat.fullName)
      ? fullLabel(seat)
      : seat.fullName || seat.name;
  const options = [
    ...(step === "id_is_taken" ? [] : [[NEW_SEAT, "New"]]),
    [LEAVE_ALONE, "Leave out"],
    ...offered.map((seat) => [seat.name, `Same person as ${label(seat)}`]),
  ];
  const menu = () =>
    h(
      "select",
      { ...bound(state, `row${line}`), "aria-label": `Seat for ${fullName}` },
      options.map(([value, text]) => h("option", { key: value, value }, text)),
    );
  const hasSeat = step === "keep" || step === "link";
  const hasMenu = !hasSeat && (step !== "add" || free.length > 0 || Boolean(same));
  const publicName = same?.name ?? (hasSeat || chosen === NEW_SEAT ? name : "");
  const details = [isSchools(id) && `id ${id}`, publicName && `the class sees ${publicName}`, hasSeat && "has a seat"];
  return h("div", h("b", h("bdi", fullName)), h("small", details.filter(Boolean).join(", ")), hasMenu && menu());
}

/**
 * Asks the server how many seats the command would remove, and lets the teacher decide by that number.
 * @type {(request: string, kind: string, explanation: string, afterwards: string) => Promise<void>}
 */
async function removeSeats(request, kind, explanation, afterwards) {
  let count = 0;
  await attempt(async () => {
    count = Number((await demand(`${request} PREVIEW`)).fields[1]);
    return count ? "" : `There is no ${kind} to remove.`;
  });
  const title = `Remove ${counted(count, kind)}, and keep ${state().seats.length - count}?`;
  if (!count || !(await confirm(title, explanation, "Remove them"))) return;
  await attempt(async () => `${counted((await demand(request)).fields[1], "seat")} removed.${afterwards}`);
}

/** With more guests connected than this, some of them may be a program's. */
const USUAL_CLASS = 40;

/** @type {(state: HostState) => View | null} */
function upkeep(state) {
  const { seats, kicked } = state;
  if (seats.length + kicked.length === 0) return null;
  const prune = () =>
    removeSeats(
      "PRUNE",
      "unused seat",
      "They are not connected, are not from a class list and never made a guess. This cannot be undone.",
      "",
    );
  const isCrowded = seats.filter(({ isConnected, id }) => isConnected && !id).length > USUAL_CLASS;
  const keep = isCrowded && /^\d+$/.test(state.form.guestsToKeep ?? "") ? state.form.guestsToKeep : "";
  const clear = () =>
    removeSeats(
      keep ? `PRUNE ALL KEEP ${keep}` : "PRUNE ALL",
      "guest",
      `This is for a room that strangers have filled, and it locks the room. Everyone from a class list or with a win in graded work stays. Guests who are connected now stay too, up to ${keep || "1,000"} of them, the earliest first. You can bring a seat back afterwards.`,
      " The room is now locked.",
    );
  const restore = (/** @type {string} */ name) =>
    attempt(async () => {
      const taken = "Another seat has that name or that student’s id now. Rename or remove that one first.";
      const { fields } = await demand(`UNKICK ${name}`, { NAME_TAKEN: taken });
      addSlips([{ name, fullName: "", token: fields[1] }]);
      return `${name} is back with their results, and needs the new slip.`;
    });
  const removed = kicked.map((name) =>
    h(
      "li.row.middle",
      { key: name },
      h("bdi.grow", name),
      button("Bring back", () => restore(name), "plain", { "aria-label": `Bring back ${name}` }),
    ),
  );
  return h(
    "section.card",
    h("h2", counted(seats.length, "seat")),
    h("p.muted", "For one student, click their name under Lesson."),
    h(
      "div.row",
      button("New slips for everyone", () => replaceSlips(seats)),
      button("Remove unused seats", prune),
      button("Remove guests", clear),
    ),
    isCrowded &&
      field(state, "guestsToKeep", "Connected guests to keep, in order of arrival", {
        type: "number",
        min: 0,
        placeholder: "1000",
      }),
    kicked.length > 0 && [h("h3", "Removed"), h("ul.stack", removed)],
  );
}
