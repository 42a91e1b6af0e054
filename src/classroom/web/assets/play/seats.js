// The seats that this browser remembers. The tab's own seat comes back after a reload without a
// question. Those of the device are only offered, since the next person may be somebody else. A seat
// from a personal link is never among them, and a shared computer has none.

import { change, confirm } from "../shared/page.js";
import { keep, recall } from "../shared/storage.js";
import { listed } from "../shared/words.js";
import { isShared, markShared } from "./device.js";
import { state } from "./state.js";

const MAX_SAVED = 8;

/** @type {() => OwnSeat[]} */
export const savedSeats = () => recall("localStorage", "seats", []);

/** @type {(saved: OwnSeat[]) => void} */
function save(saved) {
  keep("localStorage", "seats", saved.length ? saved.slice(0, MAX_SAVED) : null);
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
