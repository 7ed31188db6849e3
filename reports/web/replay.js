// Steps through the games of a page. `src/player.rs` writes the data; names only ever become text nodes.

/**
 * @typedef {[piece: number, side: number | null, hex: number | null, facing: number, label: string, status: string]} State
 * @typedef {{ points: number[], levels: number[], clock: number | null }} Tracks
 * @typedef {{ text: string, depth: number, changes?: State[], tracks?: Tracks, shots?: number[][] }} Step
 * @typedef {{ role: string, name: string }} Piece
 * @typedef {{ title: string, about: string, pieces: Piece[], steps: Step[] }} Replay
 * @typedef {{ name: string, colour: string }} Side
 * @typedef {{ sides: Side[], radius: number, centres: Record<string, number[]>, replays: Replay[] }} Data
 */

/** Outlines in hex radii. A unit's points up, and is turned to its facing. */
const OUTLINES = /** @type {Record<string, string>} */ ({
  unit: "M0-.86.58-.36V.54H-.58V-.36z",
  leader: "M.52-.92l.11.26.28.02-.21.19.06.27-.24-.14-.24.14.06-.27-.21-.19.28-.02z",
  standard: "M-.72-.05v-.85h.62l-.14.2.14.2h-.52v.45z",
  marker: "M0-.66.66 0 0 .66-.66 0z",
});
/** Later roles are drawn over earlier ones. */
const LAYERS = ["marker", "unit", "standard", "leader"];
const NEUTRAL = "#6e747b";
/** Half the width of the close-up, in hex radii. */
const CLOSE_UP = 9;

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 */
function find(parent, selector, type) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {Element} parent @param {string} tag @param {string} [text] */
function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

/** @param {Element} parent @param {string} tag @param {Record<string, string>} [attributes] */
function draw(parent, tag, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

/** The position after a step. @param {Replay} replay @param {number} at */
function positionAt(replay, at) {
  /** @type {State[]} */
  const states = [];
  /** @type {Tracks | undefined} */
  let tracks;
  for (const step of replay.steps.slice(0, at + 1)) {
    for (const state of step.changes ?? []) states[state[0]] = state;
    tracks = step.tracks ?? tracks;
  }
  return { states, tracks };
}

/** The counters on the terrain. */
class Board {
  /** @param {SVGSVGElement} svg @param {Data} data */
  constructor(svg, data) {
    this.svg = svg;
    this.data = data;
    const layer = draw(svg, "g", { transform: `scale(${data.radius})` });
    this.counters = draw(layer, "g");
    this.traces = draw(layer, "g", { class: "traces" });
    /** @type {SVGElement[]} */
    this.shapes = [];
    /** The box round every hex that the game uses, as x, y, width and height. */
    this.whole = [0, 0, 1, 1];
    this.focus = [0, 0];
    this.close = false;
  }

  /** A hex's centre, in hex radii. @param {number} hex */
  centre(hex) {
    return this.data.centres[hex].map((length) => length / this.data.radius);
  }

  /** @param {Replay} replay */
  load(replay) {
    this.counters.replaceChildren();
    this.shapes = [];
    for (const role of LAYERS) {
      replay.pieces.forEach((piece, place) => {
        if (piece.role !== role) return;
        const shape = draw(this.counters, "g", { class: `piece ${role}`, "data-piece": `${place}` });
        draw(shape, "title").textContent = piece.name;
        draw(shape, "path", { class: "body", d: OUTLINES[role] });
        if (role === "unit" || role === "marker") draw(shape, "text", { y: "3.6", transform: "scale(.052)" });
        this.shapes[place] = shape;
      });
    }
    const states = replay.steps.flatMap((step) => step.changes ?? []);
    const used = [...new Set(states.flatMap(([, , hex]) => hex ?? []))].map((hex) => this.centre(hex));
    const [left, top] = [0, 1].map((way) => Math.min(...used.map((at) => at[way])) - 3);
    const [right, bottom] = [0, 1].map((way) => Math.max(...used.map((at) => at[way])) + 3);
    this.whole = [left, top, right - left, bottom - top];
    this.focus = [(left + right) / 2, (top + bottom) / 2];
  }

  /** @param {State[]} states @param {State[]} before @param {Step} step */
  show(states, before, step) {
    for (const [place, side, hex, facing, label, status] of states) {
      const shape = this.shapes[place];
      Object.assign(shape.dataset, { hex: hex ?? "", facing, status });
      shape.style.display = hex === null ? "none" : "";
      if (hex === null) continue;
      const [x, y] = this.centre(hex);
      shape.style.transform = `translate(${x}px, ${y}px)`;
      shape.style.setProperty("--side", side === null ? NEUTRAL : this.data.sides[side].colour);
      shape.children[1].setAttribute("transform", `rotate(${facing * 30})`);
      shape.children[2]?.replaceChildren(label);
    }
    this.traces.replaceChildren();
    for (const [place, , to] of before.length ? (step.changes ?? []) : []) {
      const from = before[place][2];
      if (from !== null && to !== null && from !== to) this.arrow(from, to, "move");
      const hex = to ?? from;
      if (hex !== null) this.ring(hex, to === null);
    }
    for (const [from, to] of step.shots ?? []) {
      this.arrow(from, to, "halo");
      this.arrow(from, to, "shot");
      this.ring(to, false);
    }
    this.frame();
  }

  /** @param {number} from @param {number} to @param {string} kind */
  arrow(from, to, kind) {
    const [[x, y], [toX, toY]] = [this.centre(from), this.centre(to)];
    const tip = Math.hypot(toX - x, toY - y) - 0.5;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    const d = kind === "move" ? `M0 0H${tip - 0.4}` : `M.5 0H${tip}m-.3-.24.3.24-.3.24`;
    draw(this.traces, "path", { class: kind, d, transform });
  }

  /** Picks out a hex, and brings it into the close-up. @param {number} hex @param {boolean} crossed */
  ring(hex, crossed) {
    const [x, y] = this.centre(hex);
    draw(this.traces, "circle", { cx: `${x}`, cy: `${y}`, r: "0.98" });
    if (crossed) draw(this.traces, "path", { d: `M${x - 0.4} ${y - 0.4}l.8.8m0-.8-.8.8` });
    if (Math.hypot(x - this.focus[0], y - this.focus[1]) > CLOSE_UP * 0.65) this.focus = [x, y];
  }

  frame() {
    const near = [this.focus[0] - CLOSE_UP, this.focus[1] - CLOSE_UP, 2 * CLOSE_UP, 2 * CLOSE_UP];
    const box = this.close ? near : this.whole;
    this.svg.setAttribute("viewBox", box.map((length) => length * this.data.radius).join(" "));
  }
}

/** @param {HTMLElement} panel @param {Side[]} sides @param {Tracks | undefined} tracks */
function showTracks(panel, sides, tracks) {
  panel.replaceChildren();
  if (!tracks) return;
  sides.forEach((side, place) => {
    const [points, level] = [tracks.points[place], tracks.levels[place]];
    const track = Object.assign(add(panel, "div"), { className: "track" });
    track.style.setProperty("--side", side.colour);
    track.style.setProperty("--full", `${(100 * points) / Math.max(level, 1)}%`);
    const line = add(track, "p");
    add(line, "b", side.name);
    add(line, "span", `Flight Points ${points} of ${level}`);
    add(track, "div");
  });
  if (tracks.clock !== null) add(panel, "div", `Clock: ${tracks.clock} left`).className = "track clock";
}

/** @param {HTMLElement} root */
function start(root) {
  /** @type {Data} */
  const data = JSON.parse(find(root, "script", HTMLScriptElement).text);
  const svg = root.querySelector(".field > svg");
  const board = svg instanceof SVGSVGElement ? new Board(svg, data) : undefined;
  const log = find(root, ".log", HTMLElement);
  const slider = find(root, "input", HTMLInputElement);
  const speed = find(root, "select", HTMLSelectElement);
  const games = find(root, ".games", HTMLElement);
  let [replay, at, timer] = [data.replays[0], 0, 0];

  /** @param {number} step */
  function go(step) {
    at = Math.max(0, Math.min(step, replay.steps.length - 1));
    slider.value = root.dataset.step = `${at}`;
    const { states, tracks } = positionAt(replay, at);
    board?.show(states, positionAt(replay, at - 1).states, replay.steps[at]);
    showTracks(find(root, ".tracks", HTMLElement), data.sides, tracks);
    log.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = /** @type {HTMLElement} */ (log.children[at]);
    line.setAttribute("aria-current", "step");
    log.scrollTop = line.offsetTop - (log.clientHeight - line.offsetHeight) * 0.6;
  }

  /** @param {boolean} on */
  function play(on) {
    clearTimeout(timer);
    const playing = on && at < replay.steps.length - 1;
    timer = playing ? window.setTimeout(() => (go(at + 1), play(true)), Number(speed.value)) : 0;
    find(root, ".play", HTMLElement).textContent = playing ? "Pause" : "Play";
  }

  /** @param {number} step */
  function jump(step) {
    play(false);
    go(step);
  }

  /** The next heading of the log, one way or the other. @param {1 | -1} way */
  function heading(way) {
    let step = at + way;
    while (replay.steps[step]?.depth > 0) step += way;
    return step;
  }

  /** @param {Replay} chosen */
  function load(chosen) {
    replay = chosen;
    [...games.children].forEach((tab, place) => tab.setAttribute("aria-pressed", `${data.replays[place] === replay}`));
    find(root, ".about", HTMLElement).textContent = replay.about;
    log.replaceChildren();
    replay.steps.forEach((step, place) => {
      Object.assign(add(log, "li", step.text), { className: `depth-${step.depth}`, onclick: () => jump(place) });
    });
    slider.max = `${replay.steps.length - 1}`;
    board?.load(replay);
    jump(0);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    start: () => jump(0),
    earlier: () => jump(heading(-1)),
    back: () => jump(at - 1),
    forward: () => jump(at + 1),
    later: () => jump(heading(1)),
    end: () => jump(Infinity),
    play() {
      if (at === replay.steps.length - 1) go(0);
      play(!timer);
    },
    zoom() {
      if (!board) return;
      board.close = !board.close;
      find(root, "[data-do=zoom]", HTMLElement).setAttribute("aria-pressed", `${board.close}`);
      board.frame();
    },
  };

  for (const [name, action] of Object.entries(actions)) {
    root.querySelector(`[data-do=${name}]`)?.addEventListener("click", action);
  }
  slider.addEventListener("input", () => jump(Number(slider.value)));
  document.addEventListener("keydown", (event) => {
    // The keys scroll the page as usual unless the player is what the reader is looking at.
    const box = root.getBoundingClientRect();
    const inView = box.top < innerHeight * 0.6 && box.bottom > innerHeight * 0.4;
    const held = event.target instanceof Node && root.contains(event.target);
    const itsOwn = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (!(held || inView) || itsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    const name = {
      ArrowLeft: event.shiftKey ? "earlier" : "back",
      ArrowRight: event.shiftKey ? "later" : "forward",
      Home: "start",
      End: "end",
      " ": "play",
      z: "zoom",
    }[event.key];
    if (!name) return;
    event.preventDefault();
    actions[name]();
  });
  if (data.replays.length > 1) {
    for (const each of data.replays) add(games, "button", each.title).onclick = () => load(each);
  }
  load(replay);
}

start(find(document, ".player", HTMLElement));
