// What this browser remembers about a player: their games and their seats.
//
// A device of the player's own keeps their games for good. A computer that is marked as shared keeps them only
// in the tab, where they last through a reload and go when the page is left.
//
// The tab's own seat comes back after a reload without a question. Seats that the device has saved are only
// offered, since the next person may be somebody else. A seat from a personal link is never saved, and a shared
// computer saves none.

import { change, confirm } from "../shared/page.js";
import { keep, namesIn, recall } from "../shared/storage.js";
import { listed } from "../shared/words.js";
import { state } from "./state.js";

const MAX_SAVED_SEATS = 8;

/** @type {() => boolean} */
export const isShared = () => recall("localStorage", "shared", false);

/** @type {() => StoragePlace} Where the daily games, the statistics and the chosen rules are. */
export const placeOfGames = () => (isShared() ? "sessionStorage" : "localStorage");

/** @type {(place: StoragePlace) => string[]} */
const gamesIn = (place) => namesIn(place).filter((name) => /^(streak|rules|daily\..*|statistics\..*)$/.test(name));

/** @type {(shared: boolean) => void} The games of whoever is at the computer move along. */
function markShared(shared) {
  const before = placeOfGames();
  keep("localStorage", "shared", shared || null);
  for (const name of gamesIn(before)) {
    const value = recall(before, name, null);
    keep(before, name, null);
    keep(placeOfGames(), name, value);
  }
}

/** @returns {void} For when somebody else may be at the computer from now on. */
export function endVisit() {
  keep("sessionStorage", "seat", null);
  keep("sessionStorage", "crossed", null);
  if (!isShared()) return;
  for (const place of /** @type {StoragePlace[]} */ (["sessionStorage", "localStorage"]))
    ["solo", "seats", ...gamesIn(place)].forEach((name) => keep(place, name, null));
}

/** @type {() => Partial<Record<GameField, string>>} What the player chose for their last game. */
export const savedRules = () => recall(placeOfGames(), "rules", {});

/** @returns {void} */
export function saveRules() {
  const { length, rule, tries, rwxTries, real, hard } = state().form;
  keep(placeOfGames(), "rules", { length, rule, tries, rwxTries, real, hard });
}

/** @type {(digits: string) => void} The tab keeps them through a reload. */
export function setCrossed(digits) {
  const crossedOut = { game: state().game, digits };
  keep("sessionStorage", "crossed", crossedOut);
  change({ crossedOut, crossed: digits });
}

/** @type {() => OwnSeat[]} */
export const savedSeats = () => recall("localStorage", "seats", []);

/** @type {(saved: OwnSeat[]) => void} */
function save(saved) {
  keep("localStorage", "seats", saved.length ? saved.slice(0, MAX_SAVED_SEATS) : null);
  change({ saved });
}

/** @type {(seat: OwnSeat) => OwnSeat[]} A seat is the same after it has got a new name or a new token. */
const others = (seat) =>
  savedSeats().filter(({ code, name, token }) => token !== seat.token && !(code === seat.code && name === seat.name));

/** @type {(seat: OwnSeat) => void} Someone with a slip can always come back, so the device need not know them. */
export function remember(seat) {
  keep("sessionStorage", "seat", seat);
  save(isShared() || seat.isFromSlip ? others(seat) : [seat, ...others(seat)]);
}

/** @type {(seat: OwnSeat) => void} */
export function forget(seat) {
  keep("sessionStorage", "seat", null);
  save(others(seat));
}

/** @type {(shared: boolean) => Promise<void>} */
export async function setShared(shared) {
  const { seat } = state();
  const names = (seat ? others(seat) : savedSeats()).map(({ name }) => name);
  const cost = "A shared computer offers nobody’s seat. To get back in, they will need their personal link.";
  if (shared && names.length && !(await confirm(`Forget ${listed(names)} on this device?`, cost, "Forget"))) return;
  markShared(shared);
  if (shared) save([]);
  change({ form: { ...state().form, isShared: shared ? "yes" : "" } });
  if (!seat) return;
  change({ seat: { ...seat, isFromSlip: false } });
  remember({ ...seat, isFromSlip: false });
}
