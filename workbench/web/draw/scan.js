// A scan or photograph of the printed map, laid under the grid to be traced.

import { fill, html } from "../../../reports/web/dom.js";
import { hexName } from "../../../reports/web/geometry.js";
import { Viewport } from "../../../reports/web/viewport.js";
import { ROOT, Refusal } from "../server.js";

/** @typedef {import("./draw.js").Point} Point */
/** @typedef {{ hex: number, at: Point }} Anchor `at` is in shares of the picture's width and height. */

const MAX_BYTES = 20 * 2 ** 20;

/**
 * The perspective that takes four points to four others, as a CSS matrix. Four, since a photograph is never square on.
 * @param {Point[]} from @param {Point[]} to
 */
function homography(from, to) {
  const rows = from.flatMap(([x, y], place) => {
    const [u, v] = to[place];
    return [
      [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
      [0, 0, 0, x, y, 1, -v * x, -v * y, v],
    ];
  });
  // Gauss-Jordan elimination, with the largest pivot.
  for (let column = 0; column < 8; column++) {
    rows.push(...rows.splice(column).sort((a, b) => Math.abs(b[column]) - Math.abs(a[column])));
    if (Math.abs(rows[column][column]) < 1e-9) return undefined;
    const pivot = rows[column].map((value) => value / rows[column][column]);
    rows.forEach(
      (row, place) =>
        (rows[place] = place === column ? pivot : row.map((value, at) => value - row[column] * pivot[at])),
    );
  }
  const [a, b, c, d, e, f, g, h] = rows.map((row) => row[8]);
  return `matrix3d(${[a, d, 0, g, b, e, 0, h, 0, 0, 1, 0, c, f, 0, 1]})`;
}

export class ScanTool {
  /** @param {import("./draw.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    /** @type {{ key: string, anchors: Anchor[] } | null} */
    this.scan = null;
    this.picture = html("img", { class: "scan", alt: "", hidden: true });
    this.strength = html("input", {
      type: "range",
      min: 0,
      max: 100,
      value: 75,
      "aria-label": "Strength of the scan",
      oninput: () => this.lay(),
    });
    editor.board.view.world.prepend(this.picture);
    this.load().then(() => editor.tool === this && editor.use(this));
  }

  async load() {
    this.scan = await this.editor.scenario.ask("scan");
    if (this.scan) {
      this.picture.src = new URL(`scan/${this.scan.key}?${Date.now()}`, ROOT).href;
      await this.picture
        .decode()
        .catch(() =>
          Promise.reject(new Refusal({ problem: "the scan cannot be shown", help: "choose another picture" })),
        );
    }
    this.lay();
  }

  /** @param {Anchor[]} anchors */
  matrix(anchors) {
    const { naturalWidth, naturalHeight } = this.picture;
    const from = anchors.map(({ at }) => /** @type {Point} */ ([at[0] * naturalWidth, at[1] * naturalHeight]));
    return anchors.length === 4
      ? homography(
          from,
          anchors.map(({ hex }) => this.editor.board.centre(hex)),
        )
      : undefined;
  }

  lay() {
    const transform = this.matrix(this.scan?.anchors ?? []);
    this.picture.hidden = !transform || this.strength.value === "0";
    Object.assign(this.picture.style, { transform, opacity: Number(this.strength.value) / 100 });
    this.editor.board.root.classList.toggle("tracing", !this.picture.hidden);
  }

  /** Changing the map's first hex moves every other. */
  marks() {
    this.lay();
    return [];
  }

  palette() {
    const { editor } = this;
    const upload = async () => {
      const [file] = input.files ?? [];
      if (file.size > MAX_BYTES)
        throw new Refusal({
          problem: `${file.name} is over the limit of 20 MiB`,
          help: "save it smaller, or as a JPEG",
        });
      await editor.scenario.ask("upload-scan", {}, file);
      await this.load();
      editor.use(this);
      this.align();
    };
    const remove = () =>
      editor.scenario
        .ask("remove-scan")
        .then(() => this.load())
        .then(() => editor.use(this));
    const input = html("input", {
      type: "file",
      accept: "image/png,image/jpeg,image/webp",
      hidden: true,
      onchange: upload,
    });
    const choose = html(
      "button",
      { type: "button", onclick: () => input.click() },
      this.scan ? "Another picture…" : "Choose a picture…",
    );
    if (!this.scan)
      return [
        choose,
        input,
        html("span", { class: "hint" }, "Lay a scan or a photograph of the printed map under the grid, and trace it."),
      ];
    return [
      choose,
      input,
      html("button", { type: "button", onclick: () => this.align() }, "Align…"),
      html("label", { class: "flag" }, "Strength", this.strength),
      html("button", { type: "button", onclick: remove }, "Remove"),
    ];
  }

  /** Asks where four hexes are in the picture. */
  align() {
    const [{ from, to }, size] = [
      this.editor.board.grid ?? { from: [], to: [] },
      [this.picture.naturalWidth, this.picture.naturalHeight],
    ];
    const corners = [
      [from[0], from[1]],
      [to[0], from[1]],
      [to[0], to[1]],
      [from[0], to[1]],
    ].map(([column, row]) => column * 100 + row);
    /** @type {{ hex: number, at?: Point }[]} */
    const anchors = this.scan?.anchors.length ? structuredClone(this.scan.anchors) : corners.map((hex) => ({ hex }));
    const [view, pins, rows] = [new Viewport(true), html("div"), html("div", { class: "anchors" })];
    let next = 0;
    const placed = () => /** @type {Anchor[]} */ (anchors.filter(({ at }) => at));
    const finish = async () => {
      await this.editor.scenario.ask("align-scan", { anchors });
      this.scan = this.scan && { ...this.scan, anchors: placed() };
      this.lay();
      dialog.close();
    };
    const done = html("button", { type: "button", class: "primary", onclick: finish }, "Lay it under the grid");
    const show = () => {
      done.disabled = !this.matrix(placed());
      fill(
        pins,
        anchors.map(
          ({ at }, place) =>
            at &&
            html(
              "span",
              { class: "pin", "--x": `${100 * at[0]}%`, "--y": `${100 * at[1]}%`, "--size": `${size[0] / 60}px` },
              place + 1,
            ),
        ),
      );
      [...rows.children].forEach((row, place) => row.setAttribute("aria-current", `${place === next}`));
    };
    fill(
      rows,
      anchors.map((anchor, place) => {
        const hex = html("input", {
          value: hexName(anchor.hex),
          inputmode: "numeric",
          maxlength: 4,
          oninput: () => ((anchor.hex = Number(hex.value) || 0), show()),
        });
        return html("label", { onclick: () => ((next = place), show()) }, html("b", {}, place + 1), "Hex", hex);
      }),
    );
    view.world.append(html("img", { src: this.picture.src, alt: "The scan", draggable: "false" }), pins);
    view.home = [0, 0, size[0], size[1]];
    view.onTap = ([x, y]) => {
      anchors[next].at = [x / size[0], y / size[1]];
      next = (next + 1) % 4;
      show();
    };
    const dialog = html(
      "dialog",
      { class: "align", onclose: () => dialog.remove() },
      html("h2", {}, "Align the scan"),
      html(
        "p",
        { class: "hint" },
        "Click the centre of each of these hexes in turn. Any four that are far apart will do: change a number if its hex is not in the picture.",
      ),
      rows,
      html("div", { class: "board" }, view.frame),
      html("footer", {}, html("button", { type: "button", onclick: () => dialog.close() }, "Cancel"), done),
    );
    this.editor.root.append(dialog);
    dialog.showModal();
    show();
  }
}
