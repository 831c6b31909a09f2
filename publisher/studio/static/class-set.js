// What can be done with a set that was made: its files, a late pupil and a lost sheet.

import { PRIVATE } from "./class-list.js";
import { levelMenu } from "./class-questions.js";
import { ask, button, el, freshId, labelled, live, menu } from "./dom.js";

/** @typedef {import("./class.js").OnView} OnView */

/**
 * Downloads what a job has made. One set's sheets come alone, since a zip is in a teacher's way.
 * @param {import("./desk.js").Desk} desk
 * @param {string} key
 * @param {string[]} files
 * @param {string} done
 */
export async function handOver(desk, key, files, done) {
  const extras = files.filter((path) => /\.(key|slides)\.pdf$/.test(path));
  const isOne = files.length - extras.length === 1;
  if (!(await desk.download(key, isOne ? files.filter((path) => !extras.includes(path)) : files))) return;
  const link = (/** @type {string} */ path) => [
    " ",
    button(path.endsWith("key.pdf") ? "Download the key" : "Download the slides", () => desk.download(key, [path]), {
      class: "link",
    }),
  ];
  desk.tell(`${done} It is in your downloads.`, ...(isOne ? extras.flatMap(link) : []));
}

/**
 * @param {import("./desk.js").Desk} desk
 * @param {OnView} now
 * @param {(at: Partial<OnView>) => Promise<void>} look
 * @param {() => unknown} makeAgain
 * @returns {(key: string) => HTMLElement}
 */
export function setTools(desk, now, look, makeAgain) {
  const { work } = desk;
  const weeks = () => now.answer?.weeks ?? 1;
  /** @type {(label: string, choose?: (week: string) => unknown, upTo?: number) => [HTMLSelectElement, HTMLElement | false]} */
  const weekMenu = (label, choose, upTo = weeks()) => {
    const select = menu(
      label,
      Array.from({ length: upTo }, (_, n) => [String(n + 1), `Week ${n + 1}`]),
      String(now.week),
      choose,
    );
    return [select, weeks() > 1 && labelled(label, select)];
  };
  /** @type {(path: string, values: object, done: string) => Promise<void>} */
  const add = async (path, values, done) => {
    const { key } = now;
    const answer = await desk.run(path, { key, ...values });
    if (!answer.ok) return;
    await handOver(desk, key, answer.files, done);
    if (key === now.key) look({ view: answer.files[0] });
  };

  const late = async () => {
    await look({});
    const served = Object.values(now.answer?.sheets ?? {});
    const waiting = Object.entries(work.listed.pupils).filter(
      ([, { name }]) => name && served.some(Boolean) && !served.includes(name),
    );
    const name = el("input", { type: "text", required: true, pattern: ".*\\S.*", value: waiting[0]?.[1].name, ...PRIVATE });
    const level = levelMenu("Level", "As the class", waiting[0]?.[1].level ?? "");
    const [week, weekField] = weekMenu("From");
    const told = "The sheet is as hard as the others in this set, and unlike them. The pupil joins your list.";
    if (!(await ask("Late pupil", [told, labelled("Name", name), labelled("Level", level), weekField], "Make the sheet"))) return;
    const [id, known] = waiting.find(([, each]) => each.name === name.value.trim()) ?? [freshId(), {}];
    const pupil = { ...known, name: name.value.trim(), level: level.value };
    // After a restart the list may be empty. One late name must not then pass for the whole class.
    if (Object.keys(work.listed.pupils).length)
      work.change([{ part: "listed", at: ["pupils", id], value: pupil }], "adding a pupil");
    add("class/late", { week: Number(week.value), id, pupil }, "The late pupil’s work is ready.");
  };

  const lost = async () => {
    await look({});
    const name = el("input", { type: "text", ...PRIVATE });
    const sheets = menu("Sheet", [], "", (code) => (name.value = now.answer?.sheets[code] ?? ""));
    const offer = () => {
      const known = Object.entries(now.answer?.sheets ?? {});
      sheets.replaceChildren(...known.map(([code, whose]) => el("option", { value: code }, whose ? `${whose} (${code})` : code)));
      name.value = known[0]?.[1] ?? "";
    };
    const [week, weekField] = weekMenu("Week", (to) => look({ week: Number(to) }).then(offer));
    offer();
    const told = "The same puzzles again. The key has each sheet’s code before the pupil’s name.";
    if (
      !(await ask(
        "Lost sheet",
        [told, weekField, labelled("Sheet", sheets), labelled("The name to print", name)],
        "Print it again",
      ))
    )
      return;
    add("class/lost", { week: Number(week.value), code: sheets.value, pupil: name.value }, "The sheet is ready.");
  };

  const goOn = async () => {
    const [week, weekField] = weekMenu("The last week that was handed out", undefined, weeks() - 1);
    const told = "The later weeks are made anew, for the pupils and levels that are on your list now.";
    if (await ask("Go on with today’s list", [told, weekField], "Make the later weeks"))
      add("class/go-on", { week: Number(week.value) }, "The rest of the course is ready.");
  };
  const again = async () => {
    const told =
      "It gets the list and choices that are on the screen now. Sheets that you have handed out may no longer match its key, so its present files stay in the folder under a dated name.";
    if (await ask(`Make ${work.made[now.key].label} again?`, [told], "Make it again")) makeAgain();
  };

  return (key) => {
    const isStale = () => work.made[key].stale;
    const mending = () => [
      isStale() && weeks() > 1 && button("Go on with today’s list…", goOn),
      isStale() && key.startsWith("set-") && button("Make it again with the changes…", again),
    ];
    const earlier = () => Object.entries(work.made[key].earlier);
    const link = (/** @type {string[]} */ [path, name]) => button(name, () => desk.download(key, [path]), { class: "link file" });
    const kept = () =>
      earlier().length > 0 &&
      el("details", { class: "made stale" }, el("summary", {}, "Before it was made again"), earlier().map(link));
    return el(
      "div",
      { class: "tools" },
      desk.files(key, "Made with an earlier list or other choices."),
      live(earlier, kept),
      el("div", { class: "row even" }, button("Late pupil", late), button("Lost sheet", lost)),
      live(() => [isStale(), weeks()], mending),
    );
  };
}
