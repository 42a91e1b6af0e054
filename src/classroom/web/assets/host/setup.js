// For a teacher who runs the server herself: where the data is, and whether students can get in.

import { h } from "../shared/dom.js";
import { change } from "../shared/page.js";

/** @typedef {{data_file: string, sites: string[], is_loopback_only: boolean, was_reached: boolean}} Setup */

const BETWEEN_LOOKS_MILLIS = 2000;

/** @returns {Promise<void>} Asks until a student's device has got through. Another computer is told nothing. */
export async function followSetup() {
  try {
    /** @type {Setup | null} */
    const setup = await (await fetch("/setup.json")).json();
    change({ setup });
    if (!setup || setup.was_reached) return;
  } catch {
    // The page says by itself that the server is away.
  }
  setTimeout(followSetup, BETWEEN_LOOKS_MILLIS);
}

/** @type {(setup: Setup) => View} */
export function setupCard(setup) {
  return h(
    "section#setup.card",
    h("h2", "This computer is the server"),
    reach(setup),
    h("p.muted", "Rooms and grades are kept in ", h("code", setup.data_file), ". Nothing is sent to the internet."),
  );
}

/** @type {(setup: Setup) => View} */
function reach({ sites: [site, ...others], is_loopback_only: isLoopbackOnly, was_reached: wasReached }) {
  if (wasReached) return h("p.done", "✓ Another device has reached it, so students can join.");
  if (isLoopbackOnly)
    return h(
      "p",
      "Only this computer can connect. For a class, stop rwx and start it again with ",
      h("code", "--lan"),
      ".",
    );
  if (!site) return h("p", "It is on no network. Join the one that your students use.");
  const checks = [
    ["It waits and never opens", "Allow rwx in this computer’s firewall, for public networks too."],
    ["It still waits", "This Wi-Fi keeps devices apart, as guest networks do. Use a cable, or a phone’s hotspot."],
    ["It waits for only a few", "They are on mobile data, a VPN or another network. Have them join yours."],
    ["The browser warns about security", "Type http:// before the address."],
  ];
  if (others.length > 0) checks.push(["The connection is refused", `Try ${others.join(" or ")}.`]);
  return h(
    "div.stack",
    h("p", "No student’s device has reached it yet. To try, open ", h("code", site), " on a phone."),
    h(
      "details",
      h("summary", "It does not open"),
      h(
        "ul",
        checks.map(([sign, fix]) => h("li", h("b", `${sign}. `), fix)),
      ),
    ),
  );
}
