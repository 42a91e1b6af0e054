// Controls whose values live in `state.form`, and the frame around a page.

import { h } from "./dom.js";
import { fillIn } from "./page.js";

/**
 * @template {Common} S
 * @typedef {keyof S["form"] & string} Field
 */

/** @type {<S extends Common>(state: S, name: Field<S>) => string} */
const valueOf = (state, name) => /** @type {Record<string, string>} */ (state.form)[name] ?? "";

/** @type {<S extends Common>(state: S, name: Field<S>) => Props} */
export const bound = (state, name) => ({
  id: name,
  value: valueOf(state, name),
  oninput: (/** @type {any} */ event) => fillIn({ [name]: event.target.value }),
});

/** Stops a phone from improving what is typed. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };

/** @type {<S extends Common>(state: S, name: Field<S>, label: string, props?: Props) => View} */
export const field = (state, name, label, props = {}) =>
  h("label.field", h("span", label), h("input", { ...VERBATIM, ...bound(state, name), ...props }));

/** @type {<S extends Common>(state: S, name: Field<S>, label: string, options: string[][], then?: () => void) => View} */
export function choice(state, name, label, options, then) {
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  return h("label.field", h("span", label), h("select", { ...bound(state, name), onchange: then }, items));
}

/** @type {(label: string, checked: boolean, set: (checked: boolean) => void) => View} */
export function checkbox(label, checked, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.checked);
  return h("label.check", h("input", { type: "checkbox", checked, onchange }), label);
}

/** @type {<S extends Common>(state: S, name: Field<S>, label: string) => View} */
export const flag = (state, name, label) =>
  checkbox(label, Boolean(valueOf(state, name)), (isOn) => fillIn({ [name]: isOn ? "yes" : "" }));

/** @type {WeakMap<EventTarget, string>} The buttons and forms whose actions have not ended, and what each offered. */
const working = new WeakMap();
/** @type {WeakSet<EventTarget>} Those whose last action returned a promise. */
const slow = new WeakSet();

/** @type {(control: Element) => string} What a press would do, as far as someone can see. */
const offerOf = (control) =>
  control instanceof HTMLButtonElement ? `${control.textContent} ${control.getAttribute("aria-expanded")}` : "";

/**
 * A control whose action returns a promise ignores presses until that has settled, or until it offers something
 * else, as when "Pause" has become "Go on". It always ignores the second click of a double click. An action that
 * should take every press returns nothing.
 * @type {(act: () => unknown) => (event: Event) => Promise<void>}
 */
const unlessWorking = (act) => async (event) => {
  const control = /** @type {Element} */ (event.currentTarget);
  event.preventDefault();
  const offer = offerOf(control);
  const isSecondClick = event instanceof MouseEvent && event.detail > 1;
  if (working.get(control) === offer || (isSecondClick && slow.has(control))) return;
  working.set(control, offer);
  try {
    const outcome = act();
    if (outcome instanceof Promise) slow.add(control);
    else slow.delete(control);
    await outcome;
  } finally {
    if (working.get(control) === offer) working.delete(control);
  }
};

/** @type {(label: Child, act: () => unknown, kind?: string, props?: Props) => View} */
export const button = (label, act, kind = "plain", props = {}) =>
  h(`button.${kind}`, { type: "button", onclick: unlessWorking(act), ...props }, label);

/** @type {<S extends Common>(state: S, name: Field<S>, label: string, then?: () => unknown) => View} A button that opens and closes something. */
export function toggle(state, name, label, then) {
  const flip = () => {
    fillIn({ [name]: valueOf(state, name) ? "" : "yes" });
    then?.();
  };
  return button(label, flip, "toggle", { "aria-expanded": Boolean(valueOf(state, name)) });
}

/** @type {(selector: string, submit: () => unknown, ...children: Child[]) => View} */
export const form = (selector, submit, ...children) =>
  h(`form${selector}`, { onsubmit: unlessWorking(submit) }, ...children);

/** @type {(label: string, headings: string[], rows: View[]) => View} */
export function table(label, headings, rows) {
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h(
    "div.scroller",
    { role: "region", "aria-label": label, tabindex: 0 },
    h("table", h("thead", head), h("tbody", rows)),
  );
}

/** @type {(title: string, close: () => void, ...children: Child[]) => View} Safari 15 has no `<dialog>`. */
export function dialog(title, close, ...children) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape") close();
    if (event.key !== "Tab") return;
    const box = /** @type {HTMLElement} */ (event.currentTarget);
    const stops = /** @type {HTMLElement[]} */ ([
      ...box.querySelectorAll("button:enabled, input, select, textarea, a, [tabindex]"),
    ]);
    if (event.shiftKey) stops.reverse();
    if (document.activeElement === stops[stops.length - 1] || document.activeElement === box) {
      event.preventDefault();
      stops[0].focus();
    }
  };
  // The box takes the focus, and no button does. So a second Enter or tap confirms nothing.
  const props = { role: "dialog", "aria-modal": true, "aria-label": title, tabindex: -1, focus: true, onkeydown };
  return h("div.backdrop", { key: title }, h("div.dialog", props, h("h2", title), ...children));
}

/** @type {(state: Common, content: View, other?: View | null) => View} A question goes above any other dialog. */
export function frame({ question, isOnline }, content, other = null) {
  const top = question
    ? dialog(
        question.title,
        () => question.answer(false),
        h("p", question.text),
        h(
          "div.row.end",
          button("Cancel", () => question.answer(false)),
          button(question.yes, () => question.answer(true), "danger"),
        ),
      )
    : other;
  const offline = h("p#offline", { role: "status" }, isOnline === false && "No connection. Trying again…");
  return h("div", offline, h("div.page", { inert: Boolean(top) }, content), top);
}

/** @type {(state: Common) => View} */
export const problem = (state) => h("p.problem", { role: "alert", reveal: state.problem }, state.problem);

/** @type {(state: Common, send: (line: string) => unknown) => View} */
export function rawPane(state, send) {
  const submit = () => {
    const line = state.form.command?.trim();
    fillIn({ command: "" });
    if (line) void send(line);
  };
  const pane = () => {
    const lines = state.log.map((line) => h("li", state.form.showsSecrets ? line.text : line.masked));
    return h(
      "div.stack",
      h("div#log", { tabindex: 0, role: "region", "aria-label": "Lines sent and received" }, h("ol", lines)),
      form(".row", submit, field(state, "command", "Command", { placeholder: "HELP" }), h("button.plain", "Send")),
      flag(state, "showsSecrets", "Show keys, secrets and guesses"),
    );
  };
  return h("section.raw", toggle(state, "showsLog", "Type commands yourself"), state.form.showsLog && pane());
}
