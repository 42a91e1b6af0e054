// The real server, a TCP client for it, and headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const lines = (input) => createInterface({ input })[Symbol.asyncIterator]();

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

export const screenshot = (page, name) => page.screenshot({ path: join(target, "screenshots", `${name}.png`) });

export class Server {
  port = 0;
  webPort = 0;

  static async start(test, ...flags) {
    const server = Object.assign(new Server(), { flags, folder: mkdtempSync(join(tmpdir(), "rwx-")) });
    test.after(async () => {
      await server.kill();
      rmSync(server.folder, { recursive: true });
    });
    await server.run();
    return server;
  }

  // After the first time, on the same ports.
  async run() {
    const places = ["--listen", `127.0.0.1:${this.port}`, "--web", `127.0.0.1:${this.webPort}`];
    const args = [...places, "--data", join(this.folder, "class.db"), ...this.flags];
    this.process = spawn(join(target, "debug", "rwx"), args, { stdio: ["ignore", "pipe", "ignore"] });
    this.exited = once(this.process, "exit");
    const output = lines(this.process.stdout);
    this.port = (await output.next()).value.split(":").pop();
    this.webPort = (await output.next()).value.split(":").pop();
    this.url = `http://127.0.0.1:${this.webPort}`;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await this.exited;
  }

  // Returns a function that sends a request, checks how the reply begins, and gives its words.
  async client() {
    const socket = connect(this.port, "127.0.0.1").on("error", () => {});
    const replies = lines(socket);
    await replies.next();
    return async (request, start = "") => {
      socket.write(`${request}\n`);
      let reply;
      do reply = (await replies.next()).value;
      while (reply.startsWith("EVENT"));
      assert.ok(reply.startsWith(start), `${request}: ${reply}`);
      return reply.split(" ");
    };
  }

  async room() {
    const host = await this.client();
    return [host, (await host("HOST", "ROOM"))[1]];
  }

  // A tab that fails the test on a script error, a breach of the policy, or an outside request.
  async open(test, browser, path, options = {}) {
    const page = await (await browser.newContext(options)).newPage();
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /Content.Security/i.test(message.text()) && problems.push(message.text()));
    page.on("request", (request) => request.url().startsWith(this.url) || problems.push(request.url()));
    test.after(async () => {
      await page.context().close();
      assert.deepEqual(problems, []);
    });
    await page.goto(this.url + path);
    return page;
  }
}
