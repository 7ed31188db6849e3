// A scratch folder, the `vaward` named by VAWARD, and Chromium to open what it writes.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** The names in the scratch folder's `ford.toml`. */
export const NAMES = { scenario: '</script><b>"&', red: "=1+1", white: "Orléans", leader: '</script><i>"&' };

export const dir = mkdtempSync(join(tmpdir(), "vaward-pages-"));
const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["gpu", "quic", "background-networking", "component-update", "sync"].map((it) => `--disable-${it}`),
});
after(async () => {
  await browser.close();
  rmSync(dir, { recursive: true });
});

writeFileSync(
  join(dir, "ford.toml"),
  readFileSync(new URL("../../../examples/ford.toml", import.meta.url), "utf8")
    .replace('"The Ford"', JSON.stringify(NAMES.scenario))
    .replace('"Red Rose"', JSON.stringify(NAMES.red))
    .replace('"White Rose"', JSON.stringify(NAMES.white))
    .replace('"Red Duke"', JSON.stringify(NAMES.leader)),
);

/** @param {string} line */
export function vaward(line) {
  const program = process.env.VAWARD ?? "vaward";
  return execFileSync(program, line.split(" "), { cwd: dir, encoding: "utf8", stdio: "pipe", maxBuffer: 1e8 });
}

/**
 * Shows a file to `look`, and fails on any console message or request for another file.
 * @param {string} file
 * @param {number} width
 * @param {(page: import("playwright-core").Page) => Promise<void>} look
 */
export async function open(file, width, look) {
  const page = await browser.newPage({ viewport: { width, height: 800 }, reducedMotion: "reduce" });
  const url = pathToFileURL(join(dir, file)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === url || faults.push(`requested ${request.url()}`));
  await page.goto(url);
  await look(page);
  await page.close();
  assert.deepEqual(faults, []);
}

/**
 * Shows `use` the workbench of a folder, and fails on any console message or request for another server.
 * @param {string} folder
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function serve(folder, use) {
  const server = spawn(process.env.VAWARD ?? "vaward", ["serve", folder, "--no-open", "--json"], {
    cwd: dir,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  try {
    const { address } = JSON.parse((await createInterface(server.stdout)[Symbol.asyncIterator]().next()).value);
    /** @type {string[]} */
    const faults = [];
    page.setDefaultTimeout(120_000);
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on(
      "request",
      (request) =>
        new URL(request.url()).origin === new URL(address).origin || faults.push(`requested ${request.url()}`),
    );
    await page.goto(address);
    await use(page).finally(() => assert.deepEqual(faults, []));
  } finally {
    await page.close();
    server.kill();
  }
}
