// Calls to the server, and telling the user what came of them.

import { capital, html, iconButton } from "../../reports/web/dom.js";

/** The server's address, with the token. */
export const ROOT = new URL("../../", import.meta.url);

/** What the server would not do, and the remedy. */
export class Refusal extends Error {
  /** @param {{ problem: string, help: string }} refusal */
  constructor({ problem, help }) {
    super(sentence(problem, help));
  }
}

/** @param {string} problem @param {string} help */
export const sentence = (problem, help) =>
  [problem, help]
    .filter(Boolean)
    .map((part) => capital(part).replace(/(?<![.?])$/, "."))
    .join(" ");

/** A message, with what it quotes from the file set as code. @param {string} text */
export const worded = (text) => text.split("`").map((part, place) => (place % 2 ? html("code", {}, part) : part));

/** @param {string} name @param {object} [fields] @param {Blob[]} upload @returns {Promise<any>} */
export async function call(name, fields = {}, ...upload) {
  const line = `${JSON.stringify(fields)}\n`;
  const body = upload.length ? new Blob([line, ...upload]) : line;
  const reply = await fetch(new URL(`call/${name}`, ROOT), { method: "POST", body }).then(
    (response) => response.json(),
    () => ({
      refusal: {
        problem: "the workbench has stopped",
        help: "your work is kept: run `vaward serve` again, and open the address that it prints",
      },
    }),
  );
  if (reply.refusal) throw new Refusal(reply.refusal);
  return reply.answer;
}

/** @param {string} text @param {"news" | "refusal"} kind @param {Node} [action] */
export function notify(text, kind = "news", action) {
  const close = iconButton(
    "M3.4 2 8 6.6 12.6 2 14 3.4 9.4 8l4.6 4.6-1.4 1.4L8 9.4 3.4 14 2 12.6 6.6 8 2 3.4z",
    "Dismiss",
    { onclick: () => notice.remove() },
  );
  const notice = html("div", { class: `notice ${kind}` }, html("p", {}, worded(text)), action, close);
  document.getElementById("notices")?.replaceChildren(notice);
  action?.addEventListener("click", () => setTimeout(() => notice.remove()));
  if (kind === "news" && !action) setTimeout(() => notice.remove(), 6000);
}

// A refusal that nothing else deals with is shown. Any other error is a bug, and is left for the console.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  notify(event.reason.message, "refusal");
});
