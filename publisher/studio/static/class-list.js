// A class's pupils. A list that is pasted or dropped is added to them, and never undoes a correction.

import { levelMenu, questionAbout, readDifferently } from "./class-questions.js";
import { acceptDrops, button, counted, el, fileButton, fill, freshId, live, note } from "./dom.js";
import { latest, upload } from "./server.js";

/** @typedef {{name: string, level?: string, size?: string, name_as_read?: string, level_as_read?: string}} Pupil */
/** @typedef {Record<string, Pupil>} Pupils by id */

// The browser must neither remember names nor send them to a spelling service.
export const PRIVATE = { autocomplete: "off", spellcheck: "false" };

/** @param {import("./desk.js").Desk} desk */
export function classList(desk) {
  const { work } = desk;
  /** @type {() => Pupils} */
  const pupils = () => work.listed.pupils;
  const told = el("div", { role: "status", class: "reading" });
  const box = el("textarea", {
    rows: 2,
    "aria-label": "Names to add",
    placeholder: "Paste or type names here, or drop a file",
    ...PRIVATE,
  });
  /** @type {{file: File, answers: Record<string, any>, added: string[], isOpen: boolean} | null} the list that came last */
  let source = null;

  /** @type {(ids: string[], label: string) => void} */
  const remove = (ids, label) =>
    work.change(
      ids.map((id) => ({ part: "listed", at: ["pupils", id], value: null })),
      label,
    );
  const discard = () => {
    if (!source?.file.name) [box.value, adder.hidden] = ["", true];
    source = null;
    fill(told);
  };
  const read = latest(async (isStale) => {
    const mine = source;
    const answer = mine && (await upload("class/read", mine.file, mine.answers));
    if (!answer || isStale() || mine !== source) return;
    /** @type {(key: string, value: any) => void} */
    const reply = (key, value) => {
      mine.answers[key] = value;
      read();
    };
    const warnings = answer.warnings.map(({ text }) => note(text));
    if ((mine.isOpen = !answer.pupils)) {
      const trouble = answer.question
        ? questionAbout(answer, mine.answers, reply)
        : answer.mistakes.map(({ text }) => note(text, "fault"));
      return fill(
        told,
        warnings,
        trouble,
        !answer.question && readDifferently(answer, mine.answers, reply),
        button("Discard this list", discard, { class: "link" }),
      );
    }
    const { changes, ids, added } = merged(pupils(), answer.pupils, mine.added);
    mine.added = added;
    if (changes.length) work.change(changes, "adding the list");
    if (!mine.file.name && box.value === (await mine.file.text())) box.value = "";
    const absent = () =>
      ids.length > 1 && ids.every((id) => id in pupils()) ? Object.keys(pupils()).filter((id) => others.includes(id)) : [];
    const others = Object.keys(pupils()).filter((id) => !ids.includes(id));
    const leavers = () =>
      absent().length > 0 &&
      note(
        `Not in this list: ${absent()
          .map((id) => pupils()[id].name)
          .join(", ")}.`,
        "",
        button("Remove them", () => remove(absent(), "removing pupils"), { class: "link" }),
      );
    const known = ids.length - added.length;
    const facts = [
      `${added.length} added${mine.file.name && ` from ${mine.file.name}`}${known ? `, ${known} here already` : ""}.`,
      answer.leftOut.length > 0 && ` Left out: ${answer.leftOut.join(", ")}.`,
    ];
    fill(
      told,
      warnings,
      el("p", { class: "help" }, facts),
      live(absent, leavers),
      (answer.columns.length > 1 || mine.file.name) && readDifferently(answer, mine.answers, reply),
    );
  });
  const take = (/** @type {File[]} */ [file]) => {
    source = { file, answers: {}, added: [], isOpen: true };
    return read();
  };
  let typed = "";
  const takeTyped = () => {
    const isNew = box.value.trim() && (box.value !== typed || !source?.isOpen);
    return isNew ? take([new File([(typed = box.value)], "")]) : read.idle();
  };
  const adder = button("Add these names", takeTyped, { hidden: true });
  box.addEventListener("input", (event) => {
    // One key at a time is typing, which waits for the button. Anything longer was pasted.
    const isTyping =
      event instanceof InputEvent &&
      event.inputType !== "insertFromPaste" &&
      (event.isComposing || (event.data ?? "").length < 4);
    adder.hidden = !isTyping || !box.value.trim();
    if (!isTyping) takeTyped();
  });
  work.addEventListener("changed", () => (adder.hidden ||= !box.value));

  const count = () => Object.values(pupils()).filter(({ name }) => name?.trim()).length;
  const heading = () => el("h2", {}, count() ? counted(count(), "pupil") : "Pupils");
  const element = el(
    "section",
    { class: "pupils", "data-at": "roster" },
    el("div", { class: "row spread" }, live(count, heading), fileButton("Choose a list…", take)),
    box,
    adder,
    el("p", { class: "error", role: "alert" }),
    told,
    pupilTable(work, remove),
    keeping(work),
  );
  acceptDrops(element, take);
  return {
    element,
    /** False while a list that is on the screen has not been added. */
    settled: async () => {
      await takeTyped();
      return !source?.isOpen;
    },
  };
}

/**
 * A pupil is known by the name that was first read, or by the corrected one. The teacher's own
 * spelling and level stay.
 * @param {Pupils} before
 * @param {Pupil[]} read
 * @param {string[]} earlier the ids that an earlier reading of this very list added
 */
function merged(before, read, earlier) {
  /** @type {(one?: string, other?: string) => boolean} */
  const same = (one = "", other = "") => one.trim().localeCompare(other.trim(), undefined, { sensitivity: "accent" }) === 0;
  const left = new Map(Object.entries(before));
  /** @type {import("./work.js").Change[]} */
  const changes = [];
  const ids = read.map(({ name, level, size }, place) => {
    const byName = [...left].find(([, old]) => same(old.name_as_read, name) || same(old.name, name))?.[0];
    const byPlace = earlier.length === read.length && left.has(earlier[place]) ? earlier[place] : undefined;
    const id = byName ?? byPlace ?? freshId();
    const old = left.get(id);
    left.delete(id);
    const ownName = old && old.name !== old.name_as_read;
    const ownLevel = old && ((old.level ?? "") !== (old.level_as_read ?? "") || !level);
    const value = {
      name: ownName ? old.name : name,
      level: (ownLevel ? old.level : level) ?? "",
      size: size || old?.size || "",
      name_as_read: (ownName && byName && old.name_as_read) || name,
      level_as_read: level || old?.level_as_read || "",
    };
    changes.push({ part: "listed", at: ["pupils", id], value });
    return id;
  });
  for (const id of earlier.filter((id) => left.has(id))) changes.push({ part: "listed", at: ["pupils", id], value: null });
  return { changes, ids, added: ids.filter((id) => !(id in before) || earlier.includes(id)) };
}

/**
 * The names as they will print, each with its level.
 * @param {import("./work.js").Work} work
 * @param {(ids: string[], label: string) => void} remove
 */
function pupilTable(work, remove) {
  const ids = () => Object.keys(work.listed.pupils);
  const focus = (/** @type {number} */ index) =>
    (table.querySelectorAll("input")[Math.min(index, ids().length - 1)] ?? adder).focus();
  /** @type {(id: string, index: number) => HTMLElement} */
  const row = (id, index) =>
    live(
      () => work.listed.pupils[id],
      (keep) => {
        const { name = "", level = "", size } = work.listed.pupils[id] ?? {};
        /** @type {(key: string, value: string) => void} */
        const set = (key, value) =>
          keep(() =>
            work.change([{ part: "listed", at: ["pupils", id, key], value }], `the change to a pupil’s ${key}`, key === "name"),
          );
        const input = el("input", {
          type: "text",
          value: name,
          dir: "auto",
          "aria-label": `Pupil ${index + 1}`,
          "data-focus": id,
          oninput: () => set("name", input.value),
          ...PRIVATE,
        });
        const leave = () => {
          remove([id], "removing a pupil");
          focus(index);
        };
        const ownSize =
          size &&
          button(
            size.replace("x", "×"),
            () => work.change([{ part: "listed", at: ["pupils", id, "size"], value: "" }], "the change to a pupil’s size"),
            { title: "This pupil’s own size, from the list. Click to use the class’s." },
          );
        const levels = levelMenu(`Level of pupil ${index + 1}`, "As the class", level, (to) => set("level", to));
        return el(
          "div",
          { class: "row" },
          input,
          ownSize,
          levels,
          button("×", leave, { class: "close", "aria-label": `Remove pupil ${index + 1}` }),
        );
      },
    );
  const add = () => {
    work.change([{ part: "listed", at: ["pupils", freshId()], value: { name: "" } }], "adding a pupil");
    focus(Infinity);
  };
  const adder = button("Add a pupil", add, { class: "link" });
  const none = () =>
    el(
      "p",
      { class: "help" },
      `${Object.keys(work.made).length ? "No names are kept for this class. " : ""}With no names, you get one sheet to photocopy.`,
    );
  const table = el(
    "div",
    {},
    live(ids, () => (ids().length ? el("div", { class: "names" }, ids().map(row)) : none())),
    adder,
  );
  return table;
}

/** @param {import("./work.js").Work} work */
function keeping(work) {
  const set = (/** @type {boolean} */ value) =>
    work.change([{ part: "listed", at: ["keep"], value }], value ? "keeping the names" : "deleting the names’ file");
  return live(
    () => work.listed.keep,
    () => {
      const { keep } = work.listed;
      const box = el("input", {
        type: "checkbox",
        id: "keep",
        checked: keep,
        "data-focus": "keep",
        onchange: () => set(box.checked),
      });
      const help = keep
        ? [`They are in the plain file ${work.namesFile}. `, button("Delete it", () => set(false), { class: "link" })]
        : ["Otherwise they are only in the PDFs once you quit."];
      return el(
        "div",
        { class: "field switch" },
        box,
        el("label", { for: "keep" }, "Keep the names for next time"),
        el("p", { class: "help" }, help),
      );
    },
  );
}
