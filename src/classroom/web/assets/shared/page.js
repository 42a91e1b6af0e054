// The loop of every page. A message goes through `reduce` to make the next state, and `render` draws
// that state. Nothing is kept in the document.

import { patch } from "./dom.js";

/**
 * @typedef {{title: string, text: string, yes: string, answer: (isYes: boolean) => void}} Question
 * @typedef {{text: string, masked: string}} LogLine
 * @typedef {"command" | "showsLog" | "showsSecrets"} SharedField The fields of the raw pane.
 */

/**
 * @template {string} [Field=never] The names of the page's own controls.
 * @typedef {object} Common What the state of every page has.
 * @property {number} now
 * @property {Record<Field | SharedField, string>} form What has been typed or chosen. A control that is untouched may be missing.
 * @property {Question | null} question
 * @property {string} problem Why the last thing that was tried did not work.
 * @property {boolean | null} isOnline `null` until the first try has had its outcome.
 * @property {LogLine[]} log
 */

/** @type {Common<any>} */
export const COMMON = {
  now: Date.now(),
  form: /** @type {any} */ ({}),
  question: null,
  problem: "",
  isOnline: null,
  log: [],
};

const MAX_LOG_LINES = 300;
const TICK_MILLIS = 500;

/** @type {any} */
let state;
/** @type {(state: any, message: any) => any} */
let reducePage;
/** @type {(state: any) => View} */
let render;
/** @type {View[]} */
let drawn = [];
let isDrawDue = false;
/** @type {Element | null} Where the focus goes back to when a dialog closes. */
let opener = null;

/** @type {<S extends Common, M>(first: S, reduce: (state: S, message: M) => S, view: (state: S) => View) => void} */
export function start(first, reduce, view) {
  state = first;
  reducePage = reduce;
  render = view;
  draw();
  setInterval(() => change({}), TICK_MILLIS);
}

/** @type {() => any} */
export const currentState = () => state;

/** @type {(message: object) => void} */
export const dispatch = (message) => advance(reducePage({ ...state, now: Date.now() }, message));

/** @type {(part: object) => void} For what needs no reducing. */
export const change = (part) => advance({ ...state, ...part, now: Date.now() });

/**
 * This draws at once, because a handler holds the state that it was drawn with. An Enter that comes
 * right after the last letter must not send the text from before it.
 * @type {(values: object) => void}
 */
export function fillIn(values) {
  change({ form: { ...state.form, ...values } });
  draw();
}

/** @type {(lines: LogLine[]) => void} */
export const addToLog = (lines) => change({ log: [...state.log, ...lines].slice(-MAX_LOG_LINES) });

/** @type {(title: string, text: string, yes: string) => Promise<boolean>} */
export function confirm(title, text, yes) {
  return new Promise((resolve) => {
    /** @type {(isYes: boolean) => void} */
    const answer = (isYes) => {
      change({ question: null });
      resolve(isYes);
    };
    change({ question: { title, text, yes, answer } });
  });
}

/** @type {(next: object) => void} A burst of messages is drawn once. */
function advance(next) {
  state = next;
  if (!isDrawDue) setTimeout(() => isDrawDue && draw());
  isDrawDue = true;
}

/** @returns {void} */
function draw() {
  isDrawDue = false;
  const root = /** @type {Element} */ (document.getElementById("app"));
  const hadDialog = root.querySelector("[aria-modal]");
  if (!hadDialog) opener = document.activeElement;

  const views = [render(state)];
  /** @type {(() => void)[]} */
  const effects = [];
  patch(root, drawn, views, effects);
  drawn = views;
  if (hadDialog && !root.querySelector("[aria-modal]") && opener instanceof HTMLElement) opener.focus();
  effects.forEach((effect) => effect());
  // Someone on a keyboard goes on from the top of the content when their control has gone.
  if (opener && !opener.isConnected && document.activeElement === document.body)
    root.querySelector("main")?.focus({ preventScroll: true });
}
