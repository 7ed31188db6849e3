// What a designer does in the workbench, by mouse and keyboard alone.

/** @typedef {import("playwright-core").Page} Page */

export class Designer {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until every edit has been answered. */
  async settle() {
    await this.page.evaluate(() => new Promise((done) => setTimeout(done)));
    await this.page.waitForFunction(() => document.body.ariaBusy !== "true");
  }

  /** Where a hex is on the screen, found by its printed number. @param {string} hex @returns {Promise<[number, number]>} */
  at(hex) {
    return this.page.evaluate((hex) => {
      const label = [...document.querySelectorAll(".ground text")].find((text) => text.textContent === hex);
      if (!(label instanceof SVGTextElement)) throw new Error(`hex ${hex} is not drawn`);
      const { x, y } = new DOMPoint(label.x.baseVal[0].value, label.y.baseVal[0].value + 15).matrixTransform(
        label.getScreenCTM() ?? undefined,
      );
      return /** @type {[number, number]} */ ([x, y]);
    }, hex);
  }

  /** Drags through hexes, or through hexsides such as `0901/1001`. One alone is clicked. @param {string[]} places */
  async drag(...places) {
    const { mouse } = this.page;
    for (const [step, place] of places.entries()) {
      const [from, to] = await Promise.all(place.split("/").map((hex) => this.at(hex)));
      const [[x, y], [toX, toY]] = [from, to ?? from];
      await mouse.move(x + (toX - x) * 0.55, y + (toY - y) * 0.55);
      if (step === 0) await mouse.down();
    }
    await mouse.up();
    await this.settle();
  }

  /** Presses a button, a tab or a link. @param {string} name @param {"button" | "tab" | "link"} role */
  async press(name, role = "button") {
    await this.page.getByRole(role, { name, exact: true }).first().click();
    await this.settle();
  }

  /** @param {string} label @param {string} text */
  async type(label, text, place = 0) {
    const field = this.page.getByLabel(label, { exact: true }).nth(place);
    await field.fill(text);
    await field.press("Enter");
    await this.settle();
  }

  /** @param {string} label @param {string} choice */
  async choose(label, choice, place = 0) {
    await this.page.getByLabel(label, { exact: true }).nth(place).selectOption({ label: choice });
    await this.settle();
  }

  /** Opens a part of a form. @param {string} title */
  async unfold(title) {
    await this.page.locator("summary b").getByText(title, { exact: true }).first().click();
  }

  /** Waits for the odds to rest on at least so many games. @param {number} games */
  async odds(games) {
    await this.page.waitForFunction((games) => {
      const { state = "", games: played } =
        /** @type {HTMLElement | null} */ (document.querySelector(".odds"))?.dataset ?? {};
      return ["playing", "done"].includes(state) && Number(played) >= games;
    }, games);
  }

  /** Waits for the next question of a game, skipping the bot's turn. Gives its kind, or `over`. */
  async question() {
    const found = await this.page.waitForFunction(() => {
      const { state, question } = document.querySelector("main")?.dataset ?? {};
      if (state === "following") dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      return state === "over" ? state : state === "asking" && question;
    });
    return /** @type {string} */ (await found.jsonValue());
  }

  /** Clicks something that is lit on the board. @param {string} selector */
  async tap(selector) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await this.page.locator(selector).first().boundingBox()) ?? {};
    await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  /** Leaves every choice to the bot until a question of one of these kinds. @param {string[]} kinds */
  async leaveToBotUntil(...kinds) {
    for (;;) {
      const question = await this.question();
      if (question === "over" || kinds.includes(question)) return question;
      await this.page.getByText("Let the bot choose").dispatchEvent("click");
    }
  }
}
