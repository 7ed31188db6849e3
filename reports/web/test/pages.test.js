// Opens every kind of page. With SCREENSHOTS set to a folder, their pictures are saved there.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { NAMES, open, vaward } from "./browser.js";

const WIDTHS = { desktop: 1280, phone: 360 };

/** Each command, and the pages that it writes. */
const COMMANDS = {
  "run ford.toml --games 300 --out run": ["run/report.html"],
  "run first-st-albans --games 1 --out one-game": ["one-game/report.html"],
  "compare ford.toml --factorial low-sun,stout-hearts --games 100 --out compare": ["compare/report.html"],
  "flight ford.toml --games 100 --out flight": ["flight/report.html"],
  "sweep ford.toml --vary sides.red.flight_level=14..18 --vary sides.white.seizure_counters=0..2 --games 20 --out sweep":
    ["sweep/report.html"],
  "sensitivity ford.toml --draws 10 --games 10 --out sensitivity": ["sensitivity/report.html"],
  "ladder ford.toml --bots random captain turtle --games 20 --out ladder": ["ladder/report.html"],
  "balance ford.toml --set sides.red.flight_level=11 --bot captain --effort quick --out balance": ["balance/report.html"],
  "assess first-st-albans --bot captain --effort quick --out assess": ["assess/report.html"],
  "replay ford.toml --game 3 --html replay.html": ["replay.html"],
  "atlas first-st-albans --games 100 --html --out atlas": ["atlas/index.html", "atlas/first-st-albans.html"],
};

/** Runs in the page: what is wrong with its layout. */
function layoutFaults() {
  const faults = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  for (const chart of document.querySelectorAll("figure :is(.wide, .narrow) > svg")) {
    if (!chart.checkVisibility()) continue;
    const frame = chart.getBoundingClientRect();
    const labels = [...chart.querySelectorAll("text")];
    if (labels.length < 4) faults.push(`${chart.closest("figure")?.id} is empty`);
    const boxes = labels.map((label) => label.getBoundingClientRect());
    boxes.forEach((box, place) => {
      const text = labels[place].textContent;
      if (box.left < frame.left || box.right > frame.right + 1) faults.push(`"${text}" is cut off`);
      boxes.slice(0, place).forEach((other, earlier) => {
        const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
        const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
        if (across > 1 && down > 2) faults.push(`"${text}" overlaps "${labels[earlier].textContent}"`);
      });
    });
  }
  return faults;
}

for (const [command, files] of Object.entries(COMMANDS)) {
  test(`${files[0]} is sound on a desk and a phone`, async () => {
    vaward(command);
    for (const file of files) {
      for (const [device, width] of Object.entries(WIDTHS)) {
        await open(file, width, async (page) => {
          if (process.env.SCREENSHOTS) {
            const path = join(process.env.SCREENSHOTS, `${file.replace("/", "-")}-${device}.png`);
            await page.screenshot({ path, fullPage: true });
          }
          assert.deepEqual(await page.evaluate(layoutFaults), []);
          if (!command.includes("ford.toml")) return;
          assert.equal(await page.textContent("h1"), NAMES.scenario);
          assert.ok((await page.innerText("body")).includes(NAMES.red));
          assert.equal(await page.locator("h1 b, i").count(), 0);
        });
      }
    }
  });
}
