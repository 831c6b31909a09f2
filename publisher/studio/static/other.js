// The screen for a column, for pictures of grids and for a site.

import { button, counted, el, fill, live, menu, section } from "./dom.js";
import { Form } from "./form.js";
import { PageView } from "./pages.js";

/** @type {Record<string, {make: string, fields: (form: Form) => (Node | Node[])[]}>} */
const KINDS = {
  column: {
    make: "Make the PDF",
    fields: (form) => [
      form.fields("title"),
      form.fields("width", "height"),
      form.fields("strip", "previous_answer"),
      section("Puzzles", form.pair("size", "count"), form.fields("level", "signs", "symbols", "lang")),
    ],
  },
  export: {
    make: "Make the pictures",
    fields: (form) => [form.fields("file"), form.fields("format", "width"), form.fields("symbols", "tint")],
  },
  site: { make: "Make the site", fields: (form) => [form.fields("title", "start", "lang", "symbols", "logo", "accent")] },
};

/** @param {import("./desk.js").Desk} desk */
export function otherScreen(desk) {
  const { make, fields } = KINDS[desk.work.kind];
  const form = new Form(desk.work);
  const pages = new PageView(desk, () => refresh());
  /** @type {string[]} */
  let views = [];
  let [view, about] = ["", ""];

  const choose = (/** @type {string} */ name) => {
    view = name;
    refresh();
  };
  const run = async () => (await desk.run("other/make")).ok && desk.download("all");
  fill(desk.form, ...fields(form), form.rest());
  fill(desk.actions, desk.files("all"), button(make, run, { class: "primary" }));
  fill(
    desk.bar,
    live(
      () => [views, view, about],
      () => [
        views.length > 1 &&
          menu(
            "File",
            views.map((each) => [each]),
            view,
            choose,
          ),
        el("span", {}, about),
      ],
    ),
  );
  const lacksFile = () => desk.work.kind === "export" && !form.applied(["file"]);
  fill(
    desk.view,
    live(
      lacksFile,
      () =>
        lacksFile() && el("p", { class: "empty" }, "Choose a file of puzzles. Each puzzle and each answer becomes a picture."),
    ),
    pages.element,
  );

  const refresh = desk.preview(async (ask) => {
    if (lacksFile()) return pages.show(null, "single");
    const answer = await ask(`${desk.work.kind}/preview`, { view });
    if (answer?.site) {
      about = "One file, index.html. Put it on any web server, or open it as it is.";
      fill(desk.view, el("iframe", { src: answer.site, title: "The site", sandbox: "allow-scripts" }));
    } else if (answer) {
      [views, view] = [answer.views, answer.view];
      about = views.length > 1 ? counted(views.length, "file") : counted(answer.shown?.pages ?? 0, "page");
      await pages.show(answer.shown, "single");
    }
  });
}
