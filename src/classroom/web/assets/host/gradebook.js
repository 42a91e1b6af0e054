// Filling one column of the school's own gradebook file. The teacher sees every cell before she gets it.

import { button, choice, field, flag } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";
import { counted } from "../shared/words.js";
import { attempt, command } from "./actions.js";
import { choices, download, filePicker, request } from "./files.js";
import { fileControls, fileTable, remarks } from "./reading.js";
import { fillIn, state } from "./state.js";

/** No heading is a line end, so this cannot be one of the file's columns. */
const NEW_COLUMN = "\n";

/** @type {(route: string) => Promise<Response>} */
function send(route) {
  const { form, files } = state();
  const column = form.column === NEW_COLUMN ? form.heading : form.column;
  const query = {
    ...choices("gradebook"),
    column,
    round: form.round,
    out_of: form.columnOutOf,
    keep: form.keep && "true",
  };
  return request(route, query, files.gradebook);
}

/** @returns {Promise<void>} */
export const preview = () =>
  attempt(async () => {
    try {
      change({ gradebook: await (await send("gradebook")).json() });
    } catch (error) {
      change({ gradebook: null });
      throw error;
    }
  });

/** @type {(request: string, refusals?: Record<string, string>) => Promise<void>} For a change in what counts. */
export const recount = (request, refusals) => command(request, "", refusals).then(followWithPreview);

/** @returns {Promise<void>} A preview that is open has to follow a change in the grades. */
export async function followWithPreview() {
  if (state().gradebook && !state().problem) await preview();
}

/** @type {(values: Partial<HostState["form"]>) => () => Promise<void>} */
const previewWith = (values) => () => {
  fillIn(values);
  return preview();
};

/** @returns {Promise<void>} */
const save = () =>
  attempt(async () => {
    const { gradebook: shown, files } = state();
    /** @type {GradebookReading} */
    const gradebook = await (await send("gradebook")).json();
    change({ gradebook });
    if (JSON.stringify(gradebook.cells) !== JSON.stringify(shown?.cells))
      throw new Error("Some grades have changed since you looked. Look at them again, and then download.");
    const name = gradebook.sheets.length > 0 ? files.gradebook.name.replace(/(\.\w+)?$/, ".csv") : files.gradebook.name;
    download(`filled-${name}`, await (await send("filled-gradebook")).blob());
    return "The filled file is in your downloads.";
  });

/** @type {(state: HostState) => View} */
export const gradebookCard = (state) =>
  h(
    "section#gradebook.card",
    h("h2", "Fill in your school’s gradebook"),
    h(
      "p.muted",
      "Export the class’s grades from Canvas, Brightspace, Moodle or the like. You get that file back with one column filled, to import there.",
    ),
    filePicker(
      "gradebook",
      "The exported file: CSV or a workbook, up to 1 MB",
      previewWith({ column: "", columnOutOf: "", keep: "" }),
    ),
    state.gradebook && reading(state, state.gradebook),
  );

/** @type {(state: HostState, reading: GradebookReading) => View} */
function reading(state, reading) {
  const { form, files } = state;
  const { assignments, cells } = reading;
  const stated = assignments?.find(({ heading }) => heading === form.column)?.out_of;
  const columns = [
    ["", "Choose one"],
    ...(assignments ?? []).map(({ heading }) => [heading, heading]),
    [NEW_COLUMN, "A new column"],
  ];
  const outOf = stated ? { value: String(stated), readonly: true } : { placeholder: String(reading.out_of ?? "") };
  /** @type {Importing} */
  const importing = {
    purpose: "gradebook",
    reading,
    reread: preview,
    outcomes: new Map(cells?.map((cell) => [cell.line, outcome(cell)])),
  };
  return h(
    "div.stack",
    { reveal: true },
    assignments &&
      h(
        "div.row",
        choice(state, "column", `Column of ${files.gradebook.name}`, columns, previewWith({ columnOutOf: "" })),
        form.column === NEW_COLUMN && field(state, "heading", "Its heading", { onchange: preview }),
        form.column &&
          field(state, "columnOutOf", "Out of", { type: "number", min: 0, step: "any", onchange: preview, ...outOf }),
      ),
    form.column &&
      form.column !== NEW_COLUMN &&
      h("div", { onchange: preview }, flag(state, "keep", "Fill only the empty cells")),
    remarks(reading),
    fileControls(state, importing),
    cells && h("h3", summary(cells)),
    fileTable(state, importing),
    cells && h("div.row", button("Download the filled file", save, "primary")),
  );
}

/** @type {(cell: Cell) => Outcome} */
function outcome({ student, old, new: grade, why_not: whyNot, is_changed: isChanged }) {
  const text = whyNot ? `Left alone. ${whyNot}` : isChanged ? `${grade}, in place of ${old}` : grade;
  return { view: () => h("div", h("b", h("bdi", student)), `: ${text}`), needsLook: Boolean(whyNot) || isChanged };
}

/** @type {(cells: Cell[]) => string} */
function summary(cells) {
  const leftAlone = cells.filter((cell) => cell.why_not).length;
  const changed = cells.filter((cell) => cell.is_changed).length;
  return `${counted(cells.length - leftAlone, "grade")} to write, ${changed} in place of another number. ${counted(leftAlone, "row")} left alone.`;
}
