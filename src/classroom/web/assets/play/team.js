// Teams, as a player sees them: choosing one, who is in it, and whose turn it is.

import { button, field, form, toggle } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { itemsOf } from "../shared/link.js";
import { listed, mendName } from "../shared/words.js";
import { chooseTeam, refresh } from "./actions.js";
import { fillIn } from "./state.js";

const MAX_TEAMS = 40;
const MAX_MEMBERS = 8;

/** @type {(names: string[]) => string} As in `Ann, Bo and Cy`, or in a large team `Ann, Bo and 12 more`. */
const some = (names) =>
  listed(names.length > MAX_MEMBERS ? [...names.slice(0, MAX_MEMBERS), `${names.length - MAX_MEMBERS} more`] : names);

/** @type {(status: Status) => Child[]} As in `Otters: you, Bo and Cy`. */
export const roster = ({ team, teammates }) => [h("b", h("bdi", team)), ": ", some(["you", ...itemsOf(teammates)])];

/** @type {(state: PlayState, status: Status) => View | null} The player's team, and a way to choose another. It is hidden while a race runs. */
export function teamCard(state, status) {
  if (status.running === "YES" && status.assignment === "NO") return null;
  const mayChoose = status.private === "NO";
  const opener = toggle(state, "showsTeams", status.team ? "Change my team" : "Pick a team", refresh);
  return h(
    `section#team${status.team || state.form.showsTeams ? ".card" : ""}`,
    status.team && h("p", "Your team is ", ...roster(status), "."),
    mayChoose && opener,
    mayChoose && state.form.showsTeams && choices(state, status),
  );
}

/** @type {(state: PlayState, status: Status) => View} */
function choices(state, status) {
  const others = state.teams.filter(({ name }) => name !== status.team).slice(0, MAX_TEAMS);
  const found = () => {
    const typed = mendName(state.form.teamName ?? "");
    // "3", "table 3" and "Table3" must all be the same team.
    return choose(typed.replace(/^(table_?)?(\d+)$/i, "Table$2"));
  };
  const choose = async (/** @type {string} */ team) => {
    if (await chooseTeam(team)) fillIn({ showsTeams: "", teamName: "" });
  };
  const label = `Your table’s number${status.friendly_names === "YES" ? "" : ", or a name for a new team"}`;
  return h(
    "div.stack",
    others.map(({ name, members }) =>
      button([h("b", h("bdi", name)), h("span", some(members))], () => choose(name), "pick", { key: name }),
    ),
    form(".row", found, field(state, "teamName", label, { required: true }), h("button.plain", "Join it")),
  );
}

/** @type {(state: PlayState) => View | null} Tells whoever made the team's last guess how long to wait. */
export function turnNotice({ waitUntil, now }) {
  if (!waitUntil || waitUntil <= now) return null;
  const seconds = h("span", { "aria-hidden": true }, ` (${Math.ceil((waitUntil - now) / 1000)} s)`);
  return h("p#wait", { role: "status" }, "Let a teammate guess", seconds);
}
