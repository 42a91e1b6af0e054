// The projector page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Server, inspect, launchBrowser, scanQrCode, screenshot, sees } from "./harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const SCREENS = [
  { width: 1920, height: 1080 },
  { width: 1280, height: 720 },
];
const NAMES = "Ada Bo Christopher Dmitri Eleni Farah Gus Hana Iñigo Jun Kofi Maximiliana-Victoria 李明 محمد Zoë".split(
  " ",
);

async function fits(page, name) {
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await screenshot(page, `projector-${name}-${screen.height}`);
    const misfits = await page.evaluate(() =>
      [...document.querySelectorAll("aside > *, main > div > :not(#splash), #reveal, ol, li, .name")]
        .filter((element) => {
          const { right, bottom } = element.getBoundingClientRect();
          const spills =
            element.scrollWidth > element.clientWidth + 1 ||
            (element.id === "reveal" && element.scrollHeight > element.clientHeight);
          return right > innerWidth || bottom > innerHeight || spills;
        })
        .map((element) => element.outerHTML),
    );
    assert.deepEqual(misfits, [], name);
  }
}

test("it names each round's own winner, shows messages, and outlasts a restart", async (t) => {
  const server = await Server.start(t);
  const [host, code, key] = await server.room();
  const page = await server.open(t, browser, `/room/${code}`, { viewport: SCREENS[1] });
  await sees(page, "#title", "Nobody is here yet");
  assert.equal(scanQrCode(await page.screenshot()), `${server.url}/?room=${code}`);

  // One after another, because the winners of a tie are named in the order of their seats.
  const ann = await server.join(code, "Ann");
  const chris = await server.join(code, "Christopher");
  const quitter = await server.join(code, "Quintessa-Wellington");
  await host("START RWX SECRET 123", "OK");
  await ann("123", "WIN");
  await host("END", "OK");
  await sees(page, "#title", /Ann.? wins round 1/);
  await host("START RWX SECRET 123 TIME 3m", "OK");
  await sees(page, "#clock", /^(3:00|2:\d\d)$/);
  await chris("456", "HINT");
  await chris("123", "WIN");
  await quitter("GIVEUP", "LOSE");
  await host("SAY <b>One</b> minute left", "OK");
  await sees(page, "#said", "<b>One</b> minute left");
  await sees(page, "#subtitle", "2 of 3 finished");
  assert.doesNotMatch(await page.textContent("main"), /gave up/);
  await host(`SAY ${"Take your time. ".repeat(30)}`, "OK");
  await sees(page, "#said", "Take your time");
  await fits(page, "long-message");
  await host("END", "OK");
  await sees(page, "#title", /Christopher.? wins round 2/);
  await sees(page, "#podium", "Christopher");
  await inspect(page, "projector-podium");
  await page.keyboard.press("Space");
  await page.locator("#boards").waitFor();
  assert.deepEqual(await page.locator("[data-leader] .name").allTextContents(), ["Christopher"]);
  await sees(page, ".board:last-child li", "1Ann10000.00");
  await fits(page, "second-round");
  await inspect(page, "projector-second-round");

  await host("START RWX SKILL", "OK");
  await sees(page, ".headings", "NameWinsExtra guesses");
  await fits(page, "skill");
  await host("END", "OK");
  await host("START DURDLE 8 GAMES 10", "OK");
  await host("END", "OK");
  await sees(page, "#reveal", /(\w{8}\s*){10}/);
  await fits(page, "ten-secrets");

  await host("START RWX SKILL", "OK");
  // Both go by the coach, and so play perfectly.
  for (const player of [ann, chris]) {
    const coach = await server.client();
    let guess = (await coach("PLAY REVERSE"))[1];
    for (let reply; (reply = await player(guess))[0] === "HINT";) guess = (await coach(`HINT ${reply[1]}`))[1];
  }
  await host("END", "OK");
  await sees(page, "#title", /Ann.? and .?Christopher.? win round/);

  await server.kill();
  await sees(page, "#trouble", "Trying again");
  await server.run();
  const back = await server.client();
  await sees(page, "#title", "Nobody is here yet");
  for (const line of [`RESUME ${key}`, "PRIVATE ON", "LOCK", "START RWX"]) await back(line);
  await sees(page, "#progress", "0 of 0 finished");
  await sees(page, ".if-locked", "locked");
  assert.doesNotMatch(await page.textContent("body"), /Ann|Christopher/);
  await inspect(page, "projector-private");
});

test("it keeps up with a round while perfect play is still being worked out", async (t) => {
  const server = await Server.start(t);
  const [host, code] = await server.room();
  const page = await server.open(t, browser, `/room/${code}`);
  await page.route("**/perfect.json", () => {});
  await host("START RWX", "OK");
  await sees(page, "#title", "Round 1");
  assert.equal(await page.locator("body[data-small-directions]").count(), 1);
  await host("END", "OK");
  await sees(page, "#title", "Round 1 is over");
});

for (const count of [0, 3, 30, 300]) {
  test(`it fits its screen with ${count} players`, async (t) => {
    const server = await Server.start(t);
    const [host, code] = await server.room();
    const page = await server.open(t, browser, `/room/${code}`);
    const players = [];
    for (let n = 0; n < count; n++) {
      const name = NAMES[n % NAMES.length];
      players.push(await server.join(code, n < NAMES.length ? name : name.slice(0, 16) + n));
    }
    await sees(page, "#title", count ? `${count} players` : "Nobody");
    await fits(page, `${count}-waiting`);

    for (const round of [1, 2]) {
      await host("START RWX SECRET 407 TIME 3m", "OK");
      const winners = players.filter((_, n) => n % 7 !== round);
      for (const [n, player] of winners.entries()) {
        for (let misses = 2 + ((n + round) % 3) + (n % 4); misses > 0; misses--) await player("123", "HINT");
        await player("407", "WIN");
      }
      const quitters = players.filter((_, n) => n % 14 === round);
      for (const player of quitters) await player("GIVEUP", "LOSE");
      await sees(page, "#subtitle", `${winners.length + quitters.length} of ${count} finished`);
      await fits(page, `${count}-playing`);
      await host("END", "OK");
      await sees(page, "#reveal", "407");
      await page.keyboard.press("Space");
      await page.locator(".bar.perfect").nth(4).waitFor();
      await fits(page, `${count}-over-${round}`);
    }
  });
}
