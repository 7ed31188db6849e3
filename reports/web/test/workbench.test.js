// The workbench, as a designer uses it. The first test is `docs/tutorial.md`, and with PICTURES set to a folder it
// takes that page's pictures.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MECHANISMS } from "../../../workbench/web/forms/mechanisms.js";
import { NAMES, dir, serve, vaward } from "./browser.js";
import { Designer } from "./designer.js";

const { PICTURES } = process.env;

/** @param {import("playwright-core").Page} page @param {string} name */
const picture = (page, name) => PICTURES && page.screenshot({ path: join(PICTURES, `${name}.png`) });

/** @param {string} file */
const read = (file) => readFileSync(join(dir, file), "utf8");

/** @param {Designer} you */
async function drawTheCrossing(you) {
  const { page } = you;
  for (const [label, text] of Object.entries({
    Name: "The Crossing",
    "First side": "Lancaster",
    "Second side": "York",
  }))
    await page.getByLabel(label).fill(text);
  await you.press("Start drawing");

  await you.press("Terrain");
  await you.drag("0701", "0901", "0902", "0702");
  await you.drag("1211", "1311", "1312", "1212");
  await you.press("Bog");
  await you.drag("0810", "0811");
  await you.press("Hexside");
  await you.press("Brook");
  await you.drag(
    ...["01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11", "12"].flatMap((row, above) => [
      ...(above ? [`09${row}/10${`${above}`.padStart(2, "0")}`] : []),
      `09${row}/10${row}`,
    ]),
  );
  await you.press("Road");
  await you.drag(
    "0106",
    "0206",
    "0306",
    "0406",
    "0506",
    "0606",
    "0706",
    "0806",
    "0906",
    "1006",
    "1106",
    "1206",
    "1306",
    "1406",
    "1506",
    "1606",
  );
  await you.press("Area");
  await you.type("New area", "Bridgehead");
  await you.drag("1005", "1007", "1107", "1105");

  await you.press("Armies", "tab");
  await you.type("Leader of a new Battle", "The Earl");
  await you.press("Unit");
  for (const [battle, type, from, to] of [
    ["Lancaster: Lancaster commander", "Dismounted-men-at-arms", "0405", "0407"],
    ["Lancaster: Lancaster commander", "Infantry", "0403", "0404"],
    ["Lancaster: The Earl", "Longbow", "0605", "0607"],
    ["Lancaster: The Earl", "Infantry", "0608", "0609"],
    ["York: York commander", "Dismounted-men-at-arms", "1106", "1106"],
    ["York: York commander", "Infantry", "1104", "1108"],
    ["York: York commander", "Longbow", "1204", "1205"],
  ]) {
    await you.choose("Battle", battle);
    await you.press(type);
    await you.drag(from, to);
  }
  await you.press("Select");
  for (const [name, hex] of [
    ["Lancaster commander", "0406"],
    ["The Earl", "0606"],
    ["York commander", "1106"],
  ]) {
    await page.locator(".counters .leader", { hasText: name }).hover({ force: true });
    await page.mouse.down();
    const [x, y] = await you.at(hex);
    await page.mouse.move(x, y + 15);
    await page.mouse.up();
    await you.settle();
  }
}

test("a new battle is drawn, given a victory condition, balanced, saved and played to its end", async () => {
  await serve("tutorial", async (page) => {
    const you = new Designer(page);
    await drawTheCrossing(you);
    await you.press("Victory", "tab");
    await you.type("Name of a new victory condition", "Over the brook");
    await you.choose("Condition", "A side holds some hexes");
    await you.type("How many", "3");
    await you.press("Save");
    await you.odds(PICTURES ? 2000 : 16);
    assert.match(await page.innerText(".odds .headline"), /of The Crossing|The Crossing is too close/);
    await you.press("Terrain");
    await picture(page, "draw");
    const saved = read("tutorial/the-crossing.toml");
    for (const line of [
      'woods = "0701:0902, 1211:1312"',
      'brook = "0901-0912/1001-1012"',
      'road-1 = "0106, 1606"',
      'when = { holds = "bridgehead", side = "lancaster", count = 3 }',
    ]) {
      assert.ok(saved.includes(line), `${line} is not in\n${saved}`);
    }

    await you.press("Ask", "link");
    await page.getByLabel("Effort").selectOption("quick");
    await page.getByRole("button", { name: /^Balance/ }).click();
    await page.frameLocator("iframe").locator("h1").waitFor({ timeout: 600_000 });
    await picture(page, "balance");
    await you.press("Apply");
    await you.press("See the odds", "link");
    await you.odds(PICTURES ? 2000 : 16);
    assert.match(await page.innerText(".change"), /^Since the last save: Lancaster [+−]/);
    await picture(page, "balanced");
    await you.press("Save");
    assert.notEqual(read("tutorial/the-crossing.toml"), saved);
    assert.equal(
      JSON.parse(vaward("run tutorial/the-crossing.toml --games 10 --json")).endings["over-the-brook"] >= 0,
      true,
    );
    if (PICTURES) copyFileSync(join(dir, "tutorial/the-crossing.toml"), join(PICTURES, "the-crossing.toml"));

    await you.press("Play", "link");
    await page.getByRole("button", { name: /^Play Lancaster/ }).click();
    await you.leaveToBotUntil("free-activation");
    await page.getByRole("button", { name: "The Earl's Battle" }).click();
    while ((await you.question()) !== "next-unit") await page.click(".choices [data-choice='0']");
    const positions = () => page.$$eval(".counters .unit", (units) => units.map((unit) => unit.dataset.hex).join());
    const before = await positions();
    await you.tap(".lit.own");
    assert.equal(await you.question(), "order");
    await picture(page, "play");
    await you.tap(".lit.open");
    assert.equal(await you.question(), "facing");
    await you.tap(".arrow");
    await you.question();
    assert.notEqual(await positions(), before);
    await you.press("Take back");
    assert.deepEqual([await you.question(), await positions()], ["facing", before]);
    await page.reload();
    assert.equal(await you.leaveToBotUntil(), "over");
    assert.match(await page.innerText(".result"), / won after \d+ activation|Drawn|Unfinished/);
    await picture(page, "result");
  });
});

test("counters are dragged, turned and undone, faults show where they are, and users' text stays text", async () => {
  mkdirSync(join(dir, "ford"));
  const text = read("ford.toml")
    .replace('"roll"', '"red"')
    .replace('"0403, 0405, 0407"', '"0403, 0405, 0907"')
    .replace('"0409"', '"1109"');
  writeFileSync(join(dir, "ford/ford.toml"), text);
  await serve("ford", async (page) => {
    const you = new Designer(page);
    const staysText = async () => {
      assert.equal(await page.textContent("h1"), NAMES.scenario);
      assert.equal(await page.locator("h1 b, i:not(.mark, .chance-line > i), body script").count(), 0);
    };
    await page.getByText(NAMES.scenario).click();
    await you.press("Armies", "tab");
    await you.unfold(NAMES.leader);
    await you.drag("0303", "0304");
    assert.equal(await page.locator(".faults .fault[d]:not([d=''])").count(), 1);
    await page.click(".problems button");
    assert.equal(await page.getAttribute(":focus", "aria-invalid"), "true");
    await you.press("Undo (Ctrl+Z)");
    await you.drag("0303");
    await page.keyboard.press("e");
    await page.waitForSelector(".counters [data-hex='303'][data-facing='5']");
    await you.press("Whole Battle");
    await you.drag("0309", "0209");
    await page.keyboard.press("Control+s");
    await you.settle();
    assert.match(
      read("ford/ford.toml"),
      /hex = "0206"[^]*"0205-0207"[^]*count = 3 }, {3}# a count[^]*facing = 5, hexes = "0203"/,
    );

    for (const tab of ["Battle", "Victory", "Rules", "Options", "Charts", "File"]) {
      await you.press(tab, "tab");
      await staysText();
    }
    await you.press("Charts", "tab");
    await you.unfold("Counters");
    assert.equal(await page.getByLabel("Levy: Move").getAttribute("class"), "unsure");
    await you.type("Levy: Move", "3");
    assert.equal(await page.getByLabel("Levy: Move").getAttribute("class"), null);
    writeFileSync(join(dir, "ford/ford.toml"), `${text}# Changed outside.\n`);
    await you.press("Take the file's");
    await page.waitForSelector(".counters [data-hex='303'][data-facing='3']");
    assert.match(read("ford/ford-workbench.toml"), /units\.levy\.movement = 3/);

    await you.press("Watch", "link");
    await page.click("[data-do=end]");
    assert.ok((await page.innerText(".result")).includes(NAMES.leader));
    await staysText();

    await you.press("Play", "link");
    await page.getByRole("button", { name: /^Play both/ }).click();
    await you.question();
    await you.press("Play it out");
    await page.waitForSelector(".outlook .rates");
    await page.getByRole("button", { name: "Red Earl's Battle" }).click();
    /** @type {string[]} */
    const seen = [];
    while (!seen.includes("attack")) {
      seen.push(await you.question());
      if (seen.at(-1) !== "attack") await page.click(".choices [data-choice='0']");
    }
    assert.match(await page.innerText(".choices .attack"), /Shock White Earl's MM 4[^]*\d0%/);
    await page.click(".choices .attack");
    await you.leaveToBotUntil("continuation");
    assert.match(await page.innerText(".log"), /Shock by Red Earl's MM 4/);
    await staysText();
  });
});

test("a scan is laid under the grid, a comparison is stopped, and every mechanism has a form", async () => {
  const mechanisms = JSON.parse(vaward("schema")).properties.rules.additionalProperties.properties.mechanism.anyOf[0]
    .enum;
  assert.deepEqual(Object.keys(MECHANISMS).sort(), mechanisms.sort());
  mkdirSync(join(dir, "scan"));
  copyFileSync(join(dir, "ford.toml"), join(dir, "scan/ford.toml"));
  await serve("scan", async (page) => {
    const you = new Designer(page);
    await page.getByText(NAMES.scenario).click();
    await you.press("Scan");
    // The screen stands in for the printed map, so the picture should come to lie exactly over what it shows.
    const corners = await Promise.all(["0101", "1501", "1511", "0111"].map((hex) => you.at(hex)));
    await page.setInputFiles(".palette input[type=file]", {
      name: "map.png",
      mimeType: "image/png",
      buffer: await page.screenshot(),
    });
    await page.waitForSelector("dialog .viewport:not(.moving) [style*=scale]");
    for (const [x, y] of corners)
      await page
        .locator("dialog img")
        .boundingBox()
        .then((box) => box && page.mouse.click(box.x + (x * box.width) / 1280, box.y + (y * box.height) / 800));
    await you.press("Lay it under the grid");
    await page.waitForSelector("dialog", { state: "detached" });
    await page.reload();
    const laid = await (await page.waitForSelector(".scan")).boundingBox();
    assert.ok(
      laid && [laid.x, laid.y, laid.width - 1280, laid.height - 800].every((error) => Math.abs(error) < 8),
      JSON.stringify(laid),
    );

    await you.press("Ask", "link");
    await page.getByLabel("Effort").selectOption("thorough");
    await page.getByRole("button", { name: /^Compare options/ }).click();
    await you.press("Stop");
    await page.getByText("Stopped.").waitFor();

    await you.press("Draw", "link");
    await you.press("Armies", "tab");
    await page.getByLabel("Flight Level").first().fill("8");
    await page.keyboard.press("Enter");
    await you.press("Ask", "link");
    await page.getByLabel("Effort").selectOption("quick");
    await page.getByRole("button", { name: /^Compare with the last save/ }).click();
    await page
      .frameLocator(".answer iframe")
      .getByText(/^Unsaved Version hurts/)
      .waitFor();
  });
});
