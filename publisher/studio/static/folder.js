// The studio's folder: showing it, changing to another, and quitting.

import { ask, button, el, fill, labelled } from "./dom.js";
import { call } from "./server.js";

/**
 * @param {string} folder
 * @param {(answer: import("./server.js").Answer) => void} report
 */
export function folderButtons(folder, report) {
  const quit = async () => {
    if (
      !(await ask(
        "Quit the studio?",
        ["All your work is saved. Pupils’ names are forgotten, unless you chose to keep them."],
        "Quit",
      ))
    )
      return;
    const answer = await call("quit");
    if (!answer.ok) return report(answer);
    fill(
      document.body,
      el(
        "main",
        { class: "ended" },
        el("h1", {}, "The studio has stopped"),
        el("p", {}, `Your work is in ${folder}. You can close this tab.`),
      ),
    );
  };
  const change = async () => {
    const path = await chooseFolder(folder);
    const answer = path && (await call("folder/change", { path }));
    if (answer && answer.ok) location.reload();
    else if (answer) report(answer);
  };
  return el(
    "div",
    { class: "top" },
    el("span", { class: "folder" }, folder),
    button("Show folder", async () => report(await call("folder/show")), { class: "quiet" }),
    button("Change folder…", change, { class: "quiet" }),
    el("span", { class: "rule" }),
    button("Quit", quit, { class: "quiet" }),
  );
}

/** A page may not ask the system for a folder's path, so the server lists them. @param {string} current */
async function chooseFolder(current) {
  const input = el("input", { type: "text", required: true, spellcheck: "false", onchange: () => browse(input.value) });
  const list = el("div", { class: "folders" });
  const browse = async (/** @type {string} */ path) => {
    input.value = path;
    const answer = await call("folder/browse", { path });
    if (!answer.ok) return fill(list, el("p", { class: "error" }, answer.mistakes[0].text));
    const places = [["↑ The folder above", answer.above], ...Object.entries(answer.folders)];
    const wasInList = list.contains(document.activeElement);
    fill(
      list,
      places.map(([name, to]) => button(name, () => browse(to), { class: "quiet" })),
    );
    if (wasInList) list.querySelector("button")?.focus();
  };
  await browse(current);
  const help = el("p", { class: "help" }, "Add a name to the end for a new folder. The work that you have stays where it is.");
  return (await ask("Work in another folder", [labelled("Folder", input), list, help], "Use this folder")) ? input.value : null;
}
