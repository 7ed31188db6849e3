// Steps replays by buttons and keys. The page is drawn from positions, and is checked against the log's events.

import assert from "node:assert/strict";
import { test } from "node:test";
import { NAMES, open, vaward } from "./browser.js";

/** @typedef {{ type: string, text: string, unit?: number, to?: string, facing?: number, flight_points?: object }} Event */

/** Where the events leave each unit that they move, turn or remove. @param {Event[]} events */
function finalPosition(events) {
  /** @type {Map<number, { hex?: string, facing?: string }>} */
  const units = new Map();
  for (const { type, unit, to, facing } of events) {
    if (unit === undefined) continue;
    const state = units.get(unit) ?? {};
    if (to) state.hex = `${Number(to)}`;
    if (facing) state.facing = `${facing}`;
    units.set(unit, type === "eliminated" ? { hex: "" } : state);
  }
  return units;
}

/** @param {import("playwright-core").Page} page */
const step = async (page) => Number(await page.getAttribute(".player", "data-step"));

/** Each counter's data, and whether it is drawn. @param {import("playwright-core").Page} page */
function counters(page) {
  return page.$$eval(".piece.unit", (pieces) =>
    pieces.map((piece) => {
      const { hex, facing, status } = piece.dataset;
      const drawn = piece.getBoundingClientRect().width > 0;
      return { hex, facing, status, drawn, place: drawn ? piece.style.transform : "" };
    }),
  );
}

test("a replay stepped to its end shows the final position", async () => {
  vaward("replay ford.toml --game 3 --html replay.html");
  /** @type {Event[]} */
  const events = JSON.parse(vaward("replay ford.toml --game 3 --json")).events;
  const ended = events[events.length - 1];
  await open("replay.html", 1280, async (page) => {
    const opening = await counters(page);
    assert.equal(opening.length, 22);
    await page.$eval(
      "[data-do=forward]",
      (button, steps) => Array.from({ length: steps }, () => button.dispatchEvent(new MouseEvent("click"))),
      events.length - 1,
    );
    assert.equal(await page.textContent(".log [aria-current]"), ended.text);

    const [closing, expected] = [await counters(page), finalPosition(events)];
    closing.forEach((unit, place) => {
      const { hex = opening[place].hex, facing } = expected.get(place) ?? {};
      assert.deepEqual([unit.hex, unit.drawn], [hex, hex !== ""], `unit ${place}`);
      if (facing && hex) assert.equal(unit.facing, facing, `unit ${place}`);
    });
    const drawn = closing.filter((unit) => unit.drawn);
    assert.ok(drawn.length < opening.length, "some unit was eliminated");
    assert.equal(new Set(drawn.map((unit) => unit.place)).size, new Set(drawn.map((unit) => unit.hex)).size);
    const tracks = Object.values(ended.flight_points ?? {}).map((points) => `Flight Points ${points} of 16`);
    assert.deepEqual(await page.locator(".track span").allTextContents(), tracks);
    assert.deepEqual(await page.locator(".track b").allTextContents(), [NAMES.red, NAMES.white]);
    assert.ok((await page.locator(".leader title").allTextContents()).includes(NAMES.leader));

    assert.equal(await page.innerText(".result p >> nth=0"), ended.text);
    const lost = await page.$$eval(".result tbody td:nth-of-type(2)", (cells) =>
      cells.reduce((sum, cell) => sum + (Number(cell.textContent) || 0), 0),
    );
    assert.equal(lost, opening.length - drawn.length);

    await page.keyboard.press("Home");
    assert.deepEqual(await counters(page), opening);
    await page.keyboard.press("End");
    assert.deepEqual(await counters(page), closing);
  });
});

test("keys step, Play plays, and a run's page offers its games", async () => {
  vaward("run first-st-albans --games 200 --out run");
  await open("run/report.html", 360, async (page) => {
    await page.click("[data-do=forward]");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await step(page), 2);
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await page.getAttribute(".log [aria-current]", "class"), "depth-0");
    assert.match(await page.innerText(".clock"), /Clock: \d+ left/);

    const games = await page.locator(".games button").allTextContents();
    assert.deepEqual(games, ["A typical game", "The shortest", "The best comeback"]);
    await page.click(".games button:last-child");
    assert.equal(await step(page), 0);
    await page.selectOption(".controls select", { label: "Fast" });
    await page.click("[data-do=play]");
    await page.waitForFunction(() => Number(document.querySelector(".player")?.getAttribute("data-step")) >= 3);
  });
});

test("a counter says what it is, there is a key, and a turning point can be linked to", async () => {
  vaward("replay ford.toml --game 3 --html replay.html");
  await open("replay.html", 360, async (page) => {
    await page.locator(".board").scrollIntoViewIfNeeded();
    await page.locator(".piece.unit").first().click({ force: true });
    assert.match(
      await page.innerText(".card"),
      /DM 1\n=1\+1 · .*Battle\nDismounted-men-at-arms: movement 4\/3.*\nHex 0305, facing 3/,
    );
    await page.click("button:text-is('Key')");
    assert.match(await page.innerText(".key"), /Red Earl's Battle[^]*Longbow[^]*Woods/);

    await page.click(".turns button >> nth=0");
    const turning = await step(page);
    assert.equal(await page.getAttribute(".log [aria-current]", "class"), "depth-0");
    await page.waitForURL(new RegExp(`step=${turning}$`));
    await page.reload();
    assert.ok(turning > 0 && (await step(page)) === turning);
  });
});

for (const battle of ["mortimers-cross", "dbr-mirror"]) {
  test(`${battle} has a picture of its field`, async () => {
    vaward(`replay ${battle} --game 1 --html field.html`);
    await open("field.html", 1280, async (page) => {
      const opening = await counters(page);
      await page.click("[data-do=end]");
      const [before, after] = [opening, await counters(page)].map((all) => all.filter((unit) => unit.drawn).length);
      assert.ok(after > 0 && after < before, `${after} of ${before} are left`);
      assert.match(await page.innerText(".result h3"), /^A win for /);
    });
  });
}
