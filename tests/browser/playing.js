// What a student does on the play page.

import assert from "node:assert/strict";
import { PHONE, button, sees, type } from "./harness.js";

export async function seated(t, browser, server, code, name, options = PHONE) {
  const page = await server.open(t, browser, `/?room=${code}`, options);
  await page.locator("button:enabled", { hasText: "Join" }).waitFor();
  await type(page, "#name", name);
  await sees(page, "#place", code);
  return page;
}

export async function guess(page, text) {
  const count = await page.locator("#guesses li").count();
  await type(page, "#guess", text);
  await page.locator("#guesses li:not([data-pending])").nth(count).waitFor();
}

// The page ignores a tap that comes too soon after a game begins or ends, so this taps until one counts.
export async function tapUntil(page, name, selector) {
  for (let taps = 0; !(await page.locator(selector).count()); taps++) {
    assert.ok(taps < 100, `${name} does nothing`);
    // The button may be gone by now, if the last tap counted.
    await button(page.locator("#game"), name)
      .click({ timeout: 1000, delay: 100 })
      .catch(() => {});
  }
}

export async function giveUp(page) {
  await tapUntil(page, "Give up", ".dialog");
  await button(page, "Give up").click();
  await sees(page, "#result", "Game over");
}
