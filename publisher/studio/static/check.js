// The checker's screen: the files and their findings. One puzzle at a time is in the editor.

import { Desk, status } from "./desk.js";
import { acceptDrops, button, counted, el, fileButton, fill } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { call, latest, upload } from "./server.js";

/** @typedef {{key: string, name: string, place: string, headline: string, status: number}} Brief */
/** @typedef {{rows: string[], confirmed?: boolean}} Version */
/** @typedef {{files: string[], options: Record<string, any>, edits: Record<string, Version[]>}} Work */

const SHOWN_AT_FIRST = 200;

export function checkScreen() {
  const desk = new Desk();
  /** @type {Work} */
  const work = { files: [], options: {}, edits: {} };
  /** @type {Brief[]} */
  let findings = [];
  let shown = SHOWN_AT_FIRST;
  const [sources, list, unjudged] = [el("div", { class: "sources" }), el("section"), el("div")];

  const save = latest(async () => {
    const answer = await call("check/save", { work });
    status(answer.mistakes.length ? "Not saved" : "Saved in checking.json");
    if (answer.mistakes.length) desk.report(answer);
  });
  const editor = new Editor(work, desk, save, (brief) => {
    findings = findings.map((each) => (each.key === brief.key ? brief : each));
    drawList();
  });

  const drawList = () => {
    const faulty = findings.filter((each) => each.status).length;
    const item = (/** @type {Brief} */ { key, name, headline, status }) => {
      const attributes = { type: "button", class: status ? "" : "sound", "aria-pressed": String(key === editor.key), "data-focus": key };
      return el("button", { ...attributes, onclick: () => editor.open(key) }, el("b", {}, name), el("span", {}, headline));
    };
    const more = () => {
      shown = findings.length;
      drawList();
    };
    list.hidden = !findings.length;
    fill(
      list,
      el("h2", {}, `${counted(findings.length, "puzzle")}, ${faulty ? `${faulty} to look at` : "all sound"}`),
      unjudged,
      el("div", { class: "findings" }, findings.slice(0, shown).map(item)),
      findings.length > shown && button("Show all", more, { class: "link" }),
    );
    for (const each of desk.actions.querySelectorAll("button")) each.disabled = !findings.length;
  };

  let wanted = "";
  const refresh = latest(async (isStale) => {
    const remove = (/** @type {string} */ path) => change(() => work.files.splice(work.files.indexOf(path), 1));
    const row = (/** @type {string} */ path) => {
      const name = path.split("/").at(-1);
      return el("div", { class: "row" }, name, button("Remove", () => remove(path), { class: "link", "aria-label": `Remove ${name}` }));
    };
    fill(sources, work.files.map(row));
    const answer = await desk.run("check/list", { work });
    if (!answer || isStale()) return;
    // The order stays while puzzles are mended, so that the list does not move under the hand.
    findings = answer.findings.sort((/** @type {Brief} */ a, /** @type {Brief} */ b) => Math.sign(b.status) - Math.sign(a.status));
    fill(unjudged, answer.unjudged.map((/** @type {string} */ text) => el("p", { class: "note" }, text)));
    const key = [wanted, editor.key].find((key) => findings.some((each) => each.key === key)) ?? findings[0]?.key ?? "";
    wanted = "";
    drawList();
    await editor.open(key, answer.warnings);
  });
  const change = (/** @type {() => unknown} */ edit) => {
    edit();
    save();
    return refresh();
  };

  const take = async (/** @type {File[]} */ files) => {
    const paths = new Set(work.files);
    const mistakes = [];
    for (const file of files) {
      const answer = await upload("upload", file);
      if (answer.path) paths.add(answer.path);
      mistakes.push(...answer.mistakes);
    }
    await change(() => (work.files = [...paths]));
    if (mistakes.length) desk.report({ mistakes, warnings: [] });
  };

  const size = el("input", { type: "text", value: "8", required: true, pattern: "([4-9]|[12]\\d|3[0-2])(x([4-9]|[12]\\d|3[0-2]))?", title: "From 4 to 32, such as 8 or 8x10", "aria-label": "Size of the grid" });
  const type = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const [width, height = width] = size.value.split("x").map(Number);
    const numbers = Object.keys(work.edits).map((key) => Number(key.match(/^typed-(\d+)/)?.[1] ?? 0));
    wanted = `typed-${Math.max(0, ...numbers) + 1}`;
    await change(() => (work.edits[wanted] = [{ rows: Array(height).fill(".".repeat(width)) }]));
    editor.focus();
  };
  editor.onRemove = (key) => change(() => delete work.edits[key]);

  /** @type {(what: string, ending: string) => Promise<void>} */
  const write = async (what, ending) => {
    const answer = await desk.run("check/write", { work, what, ending });
    if (!answer) return;
    desk.offer(what === "report" ? "The report is ready." : "The copy is ready.", [answer.path]);
    desk.report({ mistakes: [], warnings: [...answer.warnings, ...answer.told.slice(0, 5)] });
    desk.download([answer.path]);
  };
  const formats = [[".docx", "Word"], [".xlsx", "Excel"], [".txt", "Text"]];
  const format = el("select", { "aria-label": "Format of the mended copy" }, formats.map(([value, name]) => el("option", { value }, name)));
  fill(
    desk.actions,
    button("Download the report", () => write("report", ".pdf"), { class: "primary" }),
    el("div", { class: "row" }, button("Download a mended copy", () => write("fix", format.value)), format),
  );
  desk.setStage(editor.element);

  (async () => {
    const answer = await call("check/open");
    if (!desk.report(answer)) return;
    Object.assign(work, answer.work);
    const form = new Form({
      fields: answer.fields,
      get: ([key]) => work.options[key],
      change: ({ at: [key], value }) => change(() => (work.options[key] = value)),
    });
    form.take("details", "report", "fix", "format");
    const drop = el(
      "div",
      { class: "dropzone" },
      el("b", {}, "Drop files or photos here"),
      fileButton("Choose files…", take, { multiple: true }),
      el("form", { class: "row", onsubmit: type }, el("button", {}, "Type a grid"), el("span", {}, "of size"), size),
    );
    fill(desk.form, drop, sources, list, el("section", {}, el("h2", {}, "Report and copy"), form.fields("lang", "to_level")), form.rest());
    acceptDrops(desk.element, take);
    drawList();
    refresh();
  })();
  return desk.element;
}
