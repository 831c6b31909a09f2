// A manuscript's screen: its findings, and one puzzle at a time in the editor.

import { acceptDrops, ask, button, counted, el, fill, freshId, labelled, live, menu, note, section } from "./dom.js";
import { Editor } from "./editor.js";
import { Form } from "./form.js";
import { call, upload } from "./server.js";
import { addressOf } from "./work.js";

/** @typedef {{key: string, name: string, author: string | null, headline: string, status: number}} Brief */

const SHOWN_AT_FIRST = 200;
const SIZES = "([4-9]|[12]\\d|3[0-2])([x×]([4-9]|[12]\\d|3[0-2]))?";
const FORMATS = [
  [".docx", "Word"],
  [".xlsx", "Excel"],
  [".txt", "Text"],
];

/** Each file becomes a manuscript of its own. @param {File[]} files */
export async function beginManuscripts(files) {
  const answers = [];
  for (const file of files) answers.push(await upload("manuscript/new", file));
  return { names: answers.flatMap(({ name }) => name ?? []), mistakes: answers.flatMap(({ mistakes }) => mistakes) };
}

/** @param {import("./desk.js").Desk} desk */
export function manuscriptScreen(desk) {
  const { work } = desk;
  const form = new Form(work);
  const editor = new Editor(desk);
  /** @type {Brief[]} */
  let findings = [];
  /** @type {string[]} */
  let unjudged = [];
  let shown = SHOWN_AT_FIRST;
  const hasFile = () => work.get(["files"])?.length > 0;

  const open = (/** @type {string} */ key) => {
    editor.open(key);
    desk.update();
    refresh();
  };
  const list = () => {
    const faulty = findings.filter(({ status }) => status).length;
    const item = (/** @type {Brief} */ { key, name, author, headline, status }) => {
      const made = button("", () => open(key), {
        class: status ? "" : "sound",
        "aria-pressed": String(key === editor.key),
        "data-focus": key,
      });
      fill(
        made,
        el("b", {}, name, author && ` by ${author}`),
        el("span", {}, headline, !key.startsWith("typed") && work.data.edits?.[key] && " · changed"),
      );
      return made;
    };
    const more = () => {
      shown = Infinity;
      desk.update();
    };
    return [
      findings.length > 0 &&
        el("h2", {}, `${counted(findings.length, "puzzle")}, ${faulty ? `${faulty} to look at` : "all sound"}`),
      unjudged.map((text) => note(text)),
      el("div", { class: "findings" }, findings.slice(0, shown).map(item)),
      findings.length > shown && button("Show all", more, { class: "link" }),
    ];
  };

  const size = el("input", {
    type: "text",
    value: "8",
    required: true,
    pattern: SIZES,
    title: "From 4 to 32, such as 8 or 8x10",
  });
  const type = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const [key, [width, height = width]] = [`typed-${freshId()}`, size.value.split(/[x×]/).map(Number)];
    work.change([{ part: "data", at: ["edits", key], value: { rows: Array(height).fill(".".repeat(width)) } }], "the new grid");
    editor.open(key);
    desk.update();
    editor.focus();
  };
  const once = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  const typing = el(
    "form",
    { class: "row bottom", onsubmit: type },
    labelled("Size of the grid", size),
    el("button", { onclick: once }, "Type a grid"),
  );

  const write = async (/** @type {string} */ ending) => {
    const answer = await desk.run("manuscript/write", { ending });
    if (!answer.ok || !(await desk.download(answer.key))) return;
    if (answer.key === "report") desk.tell("The report is in your downloads.");
    else
      desk.tell(
        "The copy is in your downloads.",
        answer.faulty > 0 && ` It still has ${counted(answer.faulty, "puzzle")} with a fault, each with a note.`,
      );
  };
  const format = menu("Format of the mended copy", FORMATS, ".docx");
  fill(
    desk.actions,
    desk.files("report"),
    desk.files("mended"),
    button("Download the report", () => write(".pdf"), { class: "primary" }),
    el(
      "div",
      { class: "row" },
      button("Download a mended copy", () => write(format.value)),
      format,
    ),
  );

  const send = async () => {
    const { key } = editor;
    const sound = findings.filter(({ status }) => !status).map((each) => each.key);
    /** @type {(import("./start.js").Listed & {reprint: boolean})[]} */
    const works = ((await call("shelf")).works ?? []).filter(
      (/** @type {any} */ each) => ["book", "series", "class"].includes(each.kind) && !each.away && !each.reprint,
    );
    const to = menu(
      "Send to",
      [
        ...works.map(({ name, title, noun, facts }) => [name, `${title} (${[noun.toLowerCase(), ...facts].join(", ")})`]),
        ["", "A new book"],
      ],
      works[0]?.name ?? "",
    );
    const which = menu(
      "Which",
      [
        ["one", "This puzzle"],
        ["all", `All ${sound.length} sound puzzles`],
      ],
      "one",
    );
    const told = "A book gets a new section. A series queues it in its inbox. A class gets it on its next sheets.";
    if (!(await ask("Send to other work", [told, labelled("Send to", to), sound.length > 1 && labelled("Which", which)], "Send")))
      return;
    const answer = await desk.run("manuscript/send", { keys: which.value === "all" ? sound : [key], to: to.value });
    if (answer.ok) desk.tell("Sent. ", el("a", { href: addressOf(answer.name) }, `Open “${answer.title}”`));
  };
  const current = () => findings.find(({ key }) => key === editor.key);
  const bar = () => {
    const [{ key }, isSound] = [editor, current()?.status === 0];
    const isTyped = key.startsWith("typed");
    const drop = () =>
      work.change(
        [{ part: "data", at: ["edits", key], value: null }],
        isTyped ? "removing the grid" : "going back to the grid as it arrived",
      );
    return [
      el("b", {}, current()?.name),
      work.data.edits?.[key] && button(isTyped ? "Remove this grid" : "Back to how it arrived", drop, { class: "link" }),
      key &&
        el(
          "span",
          { class: "facts row" },
          button("Print", () => desk.run("manuscript/print", { key }), { disabled: !isSound }),
          button("Send to…", send, { disabled: !isSound }),
        ),
    ];
  };
  fill(
    desk.bar,
    live(() => [editor.key, current()?.name, current()?.status, Boolean(work.data.edits?.[editor.key])], bar),
  );
  fill(desk.view, editor.element);
  fill(
    desk.form,
    el(
      "section",
      {},
      live(() => [findings, unjudged, String(shown), editor.key, Object.keys(work.data.edits ?? {})], list),
      !hasFile() && typing,
    ),
    section("Report and copy", form.fields("lang", "to_level")),
    form.rest(),
  );
  if (!hasFile() && !Object.keys(work.data.edits ?? {}).length) queueMicrotask(() => size.select());

  acceptDrops(desk.element, async (files) => {
    const { names, mistakes } = await beginManuscripts(files);
    if (mistakes.length) return desk.report("job", { mistakes, warnings: [] });
    location.hash = names.length === 1 ? addressOf(names[0]) : "";
  });

  const refresh = desk.preview(async (ask) => {
    if (editor.isGone) editor.open("");
    if (editor.key) await editor.judge(ask);
    const answer = await ask("manuscript/list");
    if (!answer) return;
    // Faulty puzzles come first. The order then stays, so that the list does not move under the hand.
    const places = new Map(findings.map(({ key }, place) => [key, place]));
    const place = (/** @type {Brief} */ { key, status }) => places.get(key) ?? findings.length + (status ? 0 : 1);
    findings = answer.findings.sort((/** @type {Brief} */ a, /** @type {Brief} */ b) => place(a) - place(b));
    unjudged = answer.unjudged;
    if (work.isSaved && !current()) {
      editor.open(findings[0]?.key ?? "");
      if (editor.key) await editor.judge(ask);
    }
    editor.suggest();
  });
}
