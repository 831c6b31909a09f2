// Best times, daily results, and the games that are still open.

const DAYS_SHOWN = 7; // the rest are folded away

function drawResults(current = play.game?.puzzle.name) {
  drawBest();
  drawDaily();
  drawLists(current);
  const isDaily = byId("levels").hidden;
  for (const button of byId("sides").children) {
    const solved = isDaily && dailyId(today(), Number(button.value)) in store.data.daily;
    button.classList.toggle("done", solved);
    button.title = solved ? say("web.solved") : "";
  }
}

function table(caption, heads, rows) {
  const row = ([first, ...rest]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", colspan: heads.length - rest.length }, first),
      ...rest.map((cell) => element("td", {}, cell)),
    );
  const head = (text) => element("th", { scope: "col" }, text);
  return element(
    "table",
    { "aria-label": caption },
    element("thead", {}, element("tr", {}, ...heads.map(head))),
    element("tbody", {}, ...rows.map(row)),
  );
}

/** A kind that only a link can open gets a line of its own once it has a time. */
function drawBest() {
  const left = { ...store.data.best };
  const take = (kind) => {
    const ms = left[kind];
    delete left[kind];
    return ms === undefined ? "–" : timeText(ms);
  };
  const levels = LEVELS.slice(0, -1);
  const heads = [say("web.size"), ...levels.map((level) => say(`levels.${level}`))];
  const rows = SIDES.map((side) => [
    `${side} × ${side}`,
    ...levels.map((level) => take(specName(usualSpec(side, level)))),
  ]);
  for (const kind of Object.keys(left)) {
    const [size, level, ...marks] = kind.split("-");
    const told = marks.map((mark) => (mark === "signs" ? say("puzzle.with_signs") : mark));
    const label = [size.replace("x", " × "), say(`levels.${level}`), ...told].join(" · ");
    rows.push([label, take(kind)]);
  }
  byId("best").replaceChildren(table(say("web.results.best"), heads, rows));
}

function drawDaily() {
  const { daily } = store.data;
  const cell = (result) => {
    if (!result) return "–";
    if (!isHelped(result)) return timeText(result.ms);
    const help = element("span", { class: "unseen" }, helpText(result));
    return element("span", { title: helpText(result) }, `${timeText(result.ms)}*`, help);
  };
  // Sites on one host share their storage, so a result may be of another site's puzzle.
  const results = (day) => SIDES.map((side) => daily[dailyId(day, side)]);
  const rows = [...new Set(Object.values(daily).map((result) => result.day))]
    .filter((day) => results(day).some(Boolean))
    .sort()
    .reverse()
    .map((day) => [dayText(day, "short"), ...results(day).map(cell)]);
  const heads = [say("web.results.day"), ...SIDES.map((side) => `${side}×${side}`)];
  const parts = [element("p", { class: "aside" }, say("web.results.no_days"))];
  if (rows.length) parts[0] = table(say("web.results.daily"), heads, rows.slice(0, DAYS_SHOWN));
  if (rows.length > DAYS_SHOWN) {
    const caption = say("web.results.earlier");
    const earlier = table(caption, heads, rows.slice(DAYS_SHOWN));
    parts.push(element("details", {}, element("summary", {}, caption), earlier));
  }
  byId("days").replaceChildren(...parts);
}
