// The teacher's console. `state.js` has what it knows, and `actions.js` its connection. Each tab has a
// file with its controls and what they do.

import { button, frame, problem, rawPane } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { change, start } from "../shared/page.js";
import { recall } from "../shared/storage.js";
import { closeRoom, followOtherTabs, link, refresh, savedRooms, sendRaw } from "./actions.js";
import { cellDialog } from "./cell.js";
import { classTab } from "./class.js";
import { previewDialog } from "./debrief.js";
import { gradesTab } from "./grades.js";
import { home, saveKeyFirst } from "./home.js";
import { homeworkTab } from "./homework.js";
import { lessonTab } from "./lesson.js";
import { roundDialog } from "./round.js";
import { seatDialog } from "./seat.js";
import { settingsTab } from "./settings.js";
import { followSetup } from "./setup.js";
import { printedSlips } from "./slips.js";
import { FIRST, fillIn, reduce } from "./state.js";
import { wordsTab } from "./words.js";

/** @type {Record<string, (state: HostState, status: Status) => View>} */
const TABS = {
  Lesson: lessonTab,
  Homework: homeworkTab,
  Grades: gradesTab,
  Class: classTab,
  Words: wordsTab,
  Room: settingsTab,
};

/** @type {(tab: string) => void} Whatever was revealed on one tab is hidden again. */
function openTab(tab) {
  fillIn({ tab, showsKey: "", showsSlips: "", showsSecret: "", showsWords: "" });
  change({ problem: "", done: "", words: null, secrets: null });
  void refresh();
}

/** @type {(state: HostState) => View} */
function render(state) {
  const { room, status, form } = state;
  const isReady = room?.isKeySaved && status;
  const dialog = isReady
    ? (seatDialog(state) ?? cellDialog(state) ?? roundDialog(state) ?? previewDialog(state))
    : null;
  const bar = h(
    "div.bar",
    h("span.logo", "rwx"),
    h("h1.grow", room ? [room.label && h("bdi", `${room.label} · `), h("code#code", room.code)] : "Teacher’s console"),
    isReady && h("a.button", { href: `/room/${room.code}`, target: "_blank" }, "Open the projector"),
    room && button("My rooms", closeRoom),
  );
  const tabs = Object.keys(TABS).map((tab) =>
    button(tab, () => openTab(tab), "tab", { "aria-current": tab === form.tab ? "page" : undefined }),
  );
  const content = !room
    ? home(state)
    : !room.isKeySaved
      ? saveKeyFirst(state, room)
      : status
        ? TABS[form.tab](state, status)
        : h("p", "Opening the room…");
  const messages = h("div#messages", !dialog && problem(state), h("p.done", { role: "status" }, !dialog && state.done));
  const main = h(
    "main",
    { tabindex: -1, "aria-busy": state.isBusy },
    messages,
    h("div", { key: room && form.tab }, content),
    isReady && rawPane(state, sendRaw),
  );
  const page = h("div", h("header", bar, isReady && h("nav", { "aria-label": "Sections" }, tabs)), main);
  return h("div", h("div.screen", frame(state, page, dialog)), printedSlips(state));
}

const ownRoom = recall("sessionStorage", "room", FIRST.room);
// A tab that was asleep has missed being told that its room was forgotten.
const isForgotten = recall("localStorage", "rooms", [ownRoom]).every((room) => room?.code !== ownRoom?.code);
start({ ...FIRST, rooms: savedRooms(), room: isForgotten ? null : ownRoom }, reduce, render);
addEventListener("storage", followOtherTabs);
link.open();
void followSetup();
