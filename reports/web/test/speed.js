// Measures the two speeds that `docs/workbench.md` gives. It is not one of the tests.
// Usage: VAWARD=path/to/vaward node test/speed.js

import { loadavg } from "node:os";
import { test } from "node:test";
import { serve } from "./browser.js";
import { Designer } from "./designer.js";

/** @param {number[]} times */
function summary(times) {
  const at = (/** @type {number} */ share) =>
    [...times].sort((a, b) => a - b)[Math.ceil(share * times.length) - 1].toFixed(0);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms, of ${times.length} (load ${loadavg()[0].toFixed(1)})`;
}

/** The time from each frame to the next, while `act` moves the mouse. @param {import("playwright-core").Page} page @param {() => Promise<void>} act */
async function frames(page, act) {
  const times = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const times = [];
    const note = (/** @type {number} */ time) =>
      Object.isFrozen(times) || (times.push(time), requestAnimationFrame(note));
    requestAnimationFrame(note);
    return times;
  });
  await act();
  return summary(
    await times.evaluate((times) =>
      Object.freeze(times)
        .slice(1)
        .map((time, place) => time - times[place]),
    ),
  );
}

test("speed", () =>
  serve("speed", async (page) => {
    const you = new Designer(page);
    await page.getByRole("button", { name: /Blore Heath/ }).click();
    await you.press("Armies", "tab");
    const waits = [];
    for (let edit = 0; edit < 10; edit++) {
      await you.odds(1);
      await page
        .getByLabel("Flight Level")
        .first()
        .fill(`${30 + edit}`);
      const timer = await page.evaluateHandle(() => ({
        wait: new Promise((done) => {
          const odds = /** @type {HTMLElement} */ (document.querySelector(".odds"));
          let [began, wasStale] = [0, false];
          addEventListener("keydown", (event) => (began = event.timeStamp), { once: true });
          new MutationObserver(() => {
            if (wasStale && odds.dataset.state === "playing") done(performance.now() - began);
            wasStale ||= odds.dataset.state === "stale";
          }).observe(odds, { attributes: true });
        }),
      }));
      await page.keyboard.press("Enter");
      waits.push(await timer.evaluate(({ wait }) => wait));
    }
    console.log(`First estimate, with ${await page.locator(".counters .unit").count()} units: ${summary(waits)}`);

    await you.press("Vaward", "link");
    await page.getByRole("button", { name: /Towton/ }).click();
    await you.odds(1);
    await page.mouse.dblclick(...(await you.at("1410")));
    console.log(`Towton has ${await page.locator(".counters .unit").count()} units, and its odds are being played.`);
    for (const [what, hex] of [
      ["Dragging a Battle of 51 units", "1410"],
      ["Dragging one counter", "2710"],
      ["Panning", "2210"],
    ]) {
      const [x, y] = await you.at(hex);
      await page.mouse.move(x, y);
      await page.mouse.down();
      console.log(
        `${what}, frame to frame: ${await frames(page, () => page.mouse.move(x + 120, y + 30, { steps: 120 }))}`,
      );
      await page.mouse.move(x, y);
      await page.mouse.up();
    }
  }));
