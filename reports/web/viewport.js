// Zooming and panning by mouse, pen or fingers. The picture is moved whole, so nothing is drawn again as it goes.

import { clamp, html } from "./dom.js";
import { distance } from "./geometry.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./geometry.js").Box} Box */
/** @typedef {{ move(point: Point): void, end(): void, cancel(): void }} Drag */

/** A press that strays less than this many pixels is a tap. */
const SLOP = 5;
const MAX_SCALE = 4;

export class Viewport {
  /** @param {boolean} ownsWheel Otherwise the wheel scrolls the page, unless Ctrl is held. */
  constructor(ownsWheel) {
    this.world = html("div", { class: "world" });
    this.frame = html("div", { class: "viewport" }, this.world);
    this.scale = 1;
    /** @type {Point} */
    this.offset = [0, 0];
    /** What is shown whole. @type {Box} */
    this.home = [0, 0, 1, 1];
    this.isHome = true;
    /** Takes over a drag that starts at a point, or leaves it to pan. @type {(point: Point, event: PointerEvent) => Drag | undefined} */
    this.onDrag = () => undefined;
    /** @type {(point: Point, event: PointerEvent) => void} */
    this.onTap = () => {};
    /** @type {(point: Point | undefined) => void} */
    this.onHover = () => {};
    /** @type {Map<number, Point>} */
    this.pointers = new Map();
    /** @type {{ at: Point, event: PointerEvent } | undefined} */
    this.press = undefined;
    /** @type {Drag | undefined} */
    this.drag = undefined;
    this.settling = 0;
    this.listen(ownsWheel);
  }

  /** @param {boolean} ownsWheel */
  listen(ownsWheel) {
    const { frame } = this;
    frame.addEventListener("pointerdown", (event) => this.down(event));
    frame.addEventListener("pointermove", (event) => this.move(event));
    frame.addEventListener("pointerup", (event) => this.up(event, false));
    frame.addEventListener("pointercancel", (event) => this.up(event, true));
    frame.addEventListener("pointerleave", () => this.onHover(undefined));
    frame.addEventListener("contextmenu", (event) => ownsWheel && event.preventDefault());
    /** @param {WheelEvent} event */
    const wheel = (event) => {
      if (!ownsWheel && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(
        Math.exp(-clamp(event.deltaY * (event.ctrlKey || event.deltaMode ? 6 : 1), -120, 120) / 500),
        this.within(event),
      );
    };
    frame.addEventListener("wheel", wheel, { passive: false });
    new ResizeObserver(() => (this.isHome ? this.fit() : this.apply())).observe(frame);
  }

  /** @param {MouseEvent} event @returns {Point} */
  within(event) {
    const { left, top } = this.frame.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {Point} at @returns {Point} */
  toWorld([x, y]) {
    return [(x - this.offset[0]) / this.scale, (y - this.offset[1]) / this.scale];
  }

  /** @param {PointerEvent} event */
  down(event) {
    this.frame.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.within(event));
    this.drag?.cancel();
    this.drag = undefined;
    this.press = this.pointers.size === 1 ? { at: this.within(event), event } : undefined;
  }

  /** @param {PointerEvent} event */
  move(event) {
    const at = this.within(event);
    let last = this.pointers.get(event.pointerId);
    if (!last) return this.onHover(this.toWorld(at));
    if (this.press) {
      if (distance(at, this.press.at) < SLOP) return;
      if (this.press.event.button === 0) this.drag = this.onDrag(this.toWorld(this.press.at), this.press.event);
      last = this.press.at;
      this.press = undefined;
    }
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, at);
    if (this.drag) this.drag.move(this.toWorld(at));
    else if (!other) this.pan(at[0] - last[0], at[1] - last[1]);
    else {
      this.pan((at[0] - last[0]) / 2, (at[1] - last[1]) / 2);
      this.zoom(distance(at, other) / Math.max(distance(last, other), 1), [
        (at[0] + other[0]) / 2,
        (at[1] + other[1]) / 2,
      ]);
    }
  }

  /** @param {PointerEvent} event @param {boolean} isCancelled */
  up(event, isCancelled) {
    const { press, drag } = this;
    this.pointers.delete(event.pointerId);
    this.press = this.drag = undefined;
    if (isCancelled) drag?.cancel();
    else if (press?.event.button === 0) this.onTap(this.toWorld(press.at), event);
    else drag?.end();
  }

  /** @param {number} across @param {number} down */
  pan(across, down) {
    this.offset = [this.offset[0] + across, this.offset[1] + down];
    this.isHome = false;
    this.apply();
  }

  /** @param {number} factor @param {Point} [about] */
  zoom(factor, about = [this.frame.clientWidth / 2, this.frame.clientHeight / 2]) {
    const [x, y] = this.toWorld(about);
    this.scale = clamp(this.scale * factor, Math.min(this.homeScale() / 2, 1), MAX_SCALE);
    this.offset = [about[0] - x * this.scale, about[1] - y * this.scale];
    this.pan(0, 0);
  }

  homeScale() {
    return Math.min(this.frame.clientWidth / this.home[2], this.frame.clientHeight / this.home[3], 1.5);
  }

  fit() {
    const [left, top, width, height] = this.home;
    this.isHome = true;
    this.centreOn([left + width / 2, top + height / 2], this.homeScale() || 1);
  }

  /** @param {Point} point @param {number} scale */
  centreOn([x, y], scale) {
    this.scale = scale;
    this.offset = [this.frame.clientWidth / 2 - x * scale, this.frame.clientHeight / 2 - y * scale];
    this.apply();
  }

  /** Brings a point well into view, at no less than this scale. @param {Point} point */
  reveal(point, leastScale = 0) {
    const size = [this.frame.clientWidth, this.frame.clientHeight];
    const isNearEdge = (/** @type {number} */ way) =>
      Math.abs((point[way] * this.scale + this.offset[way]) / size[way] - 0.5) > 0.4;
    if (this.scale >= leastScale && (this.isHome || !(isNearEdge(0) || isNearEdge(1)))) return;
    this.isHome = false;
    this.centreOn(point, Math.max(this.scale, leastScale));
  }

  apply() {
    this.world.style.transform = `translate(${this.offset[0]}px, ${this.offset[1]}px) scale(${this.scale})`;
    this.frame.classList.toggle("zoomed", !this.isHome);
    // While this class is on, the browser stretches a stored image. Taking it off draws the picture sharp again.
    this.frame.classList.add("moving");
    clearTimeout(this.settling);
    this.settling = window.setTimeout(() => this.frame.classList.remove("moving"), 250);
  }
}
