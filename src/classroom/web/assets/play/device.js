// Where a player's games are kept. A device of their own keeps them for good. A computer that is marked
// as shared keeps them only in the tab, where they last through a reload and go when the page is left.

import { keep, namesIn, recall } from "../shared/storage.js";

/** @type {() => boolean} */
export const isShared = () => recall("localStorage", "shared", false);

/** @type {() => StoragePlace} Where the daily games and the streak are. */
export const placeOfGames = () => (isShared() ? "sessionStorage" : "localStorage");

/** @type {(place: StoragePlace) => string[]} */
const gamesIn = (place) => namesIn(place).filter((name) => name === "streak" || name.startsWith("daily."));

/** @type {(shared: boolean) => void} The games of whoever is at the computer move along. */
export function markShared(shared) {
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
  if (!isShared()) return;
  for (const place of /** @type {StoragePlace[]} */ (["sessionStorage", "localStorage"]))
    ["solo", "seats", ...gamesIn(place)].forEach((name) => keep(place, name, null));
}
