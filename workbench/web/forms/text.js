// The files themselves, for whatever has no form, and for a file that cannot be read.

import { html } from "../../../reports/web/dom.js";

/** The box is kept from one showing to the next, with its scroll and what is typed in it. @type {WeakMap<object, { file: string, box: HTMLTextAreaElement }>} */
const KEPT = new WeakMap();

/** @param {import("./form.js").Form} form */
export function textForm({ inspector, scenario }) {
  const { files, file: own } = scenario.view;
  let kept = KEPT.get(inspector);
  if (!kept) {
    const box = html("textarea", {
      class: "source",
      spellcheck: "false",
      wrap: "off",
      "aria-label": "Text of the file",
      "data-field": "text",
    });
    const state = (kept = { file: own.slice(own.lastIndexOf("/") + 1), box });
    let timer = 0;
    const send = () => {
      if (!box.dataset.typed || inspector.isRedrawing) return;
      delete box.dataset.typed;
      scenario.edit({ text: { file: state.file, text: box.value } });
    };
    box.addEventListener("input", () => {
      box.dataset.typed = "yes";
      clearTimeout(timer);
      timer = window.setTimeout(send, 800);
    });
    box.addEventListener("blur", send);
    KEPT.set(inspector, state);
  }
  const [state, { box }] = [kept, kept];
  const { scrollTop } = box;
  async function load() {
    const text = (await scenario.ask("texts"))[state.file];
    if (!box.dataset.typed && !scenario.waiting && box.value !== text) box.value = text;
  }
  queueMicrotask(() => (box.scrollTop = scrollTop));
  load();
  const chooser = html(
    "select",
    { "aria-label": "File", onchange: () => ((state.file = chooser.value), load()) },
    files.map((file) => html("option", { selected: file === state.file }, file)),
  );
  const lines = inspector.problems.faults
    .filter((fault) => fault.line)
    .map(({ file, line }) => `${file}, line ${line}`);
  return [
    html("div", { class: "row" }, chooser),
    lines.length > 0 && html("p", { class: "hint" }, `Faults at ${lines.join("; ")}.`),
    box,
  ];
}
