// What the browser keeps for us. Schools block storage, and then even naming it throws.

/** @typedef {"localStorage" | "sessionStorage"} StoragePlace The first outlasts the tab. */

/** @type {<T>(place: StoragePlace, name: string, otherwise: T) => T} */
export function recall(place, name, otherwise) {
  try {
    return JSON.parse(window[place].getItem(`rwx.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(place: StoragePlace, name: string, value: unknown) => void} `null` forgets. */
export function keep(place, name, value) {
  try {
    if (value === null) window[place].removeItem(`rwx.${name}`);
    else window[place].setItem(`rwx.${name}`, JSON.stringify(value));
  } catch {
    // The page works on, and only cannot offer this again after a reload.
  }
}

/** @type {(place: StoragePlace) => string[]} */
export function namesIn(place) {
  try {
    return Object.keys(window[place]).flatMap((key) => (key.startsWith("rwx.") ? [key.slice("rwx.".length)] : []));
  } catch {
    return [];
  }
}
