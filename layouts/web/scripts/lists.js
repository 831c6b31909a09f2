// The ways to another puzzle: an issue's numbers, the archive, and the games that are unfinished.

const PICKER_LISTINGS = 31;

function addLists() {
  byId("sides").after(
    element("div", { id: "numbers", class: "choice", role: "group", hidden: "" }),
  );
  byId("numbers").setAttribute("aria-label", say("web.series.issue"));
  byId("unusual").before(element("p", { id: "offer", hidden: "" }));
  if (EMBEDDED) {
    const picker = document.createElement("select");
    Object.assign(picker, { id: "picker", title: say("web.series.choose") });
    picker.addEventListener("change", () => visit(picker.value));
    byId("another").after(picker);
  }
  if (!SITE.series) return;
  const heading = element("h2", { id: "archive-title" }, say("web.series.archive"));
  const months = element("div", { id: "archive" });
  byId("extras").prepend(element("section", { "aria-labelledby": heading.id }, heading, months));
}

/**
 * What can be told of a puzzle without making it.
 * @param {string} name @returns {Puzzle | null}
 */
function puzzleNamed(name) {
  const { id, play: submitted } = readLink(name);
  if (id) return { name, spec: id.spec, day: dayOf(name, id.spec.shape.width) };
  if (!submitted) return null;
  const listing = LISTINGS_BY_NAME.get(name);
  const spec = { shape: submitted.shape, level: listing?.level ?? "" };
  return listing ? { name, spec, ...printedAs(name) } : { name, spec };
}

/**
 * Such as "Puzzle 5 · 4 November · 8 × 8 · Medium".
 * @param {string} name
 */
function puzzleLine(name) {
  const puzzle = puzzleNamed(name);
  if (!puzzle?.spec.level) return puzzle ? say("puzzle.size", puzzle.spec.shape) : "";
  return [puzzleTitle(puzzle), puzzleDetails(puzzle)].filter(Boolean).join(" · ");
}

/**
 * The latest first.
 * @param {string | undefined} current
 */
function unfinishedGames(current) {
  return Object.entries(store.data.games)
    .filter(([name, game]) => name !== current && isUnfinished(game) && puzzleNamed(name))
    .map(([name, game]) => ({ name, text: `${puzzleLine(name)} · ${timeText(game.ms)}` }))
    .reverse();
}

/** @param {string | undefined} current */
function drawUnfinished(current) {
  const items = unfinishedGames(current).map(({ name, text }) =>
    element("li", {}, element("a", { href: `#${name}` }, text)),
  );
  byId("unfinished").hidden = !items.length;
  byId("unfinished").lastElementChild?.replaceChildren(...items);
}

/**
 * Drawn only as a puzzle opens, since these stand above the grid.
 * @param {Puzzle} puzzle
 */
function drawChoices({ name, listing, sheet }) {
  const issue = issueOf(listing);
  byId("numbers").hidden = issue.length < 2;
  byId("numbers").replaceChildren(...issue.map((other) => numberButton(other, other === listing)));
  byId("sides").hidden = Boolean(listing || sheet);
  if (listing || sheet) byId("levels").hidden = byId("another").hidden = true;

  const [latest] = unfinishedGames(name);
  byId("offer").hidden = !latest;
  if (latest) {
    const label = element("b", {}, say("web.go_on"));
    const link = element("a", { href: `#${latest.name}` }, label, " ", puzzleLine(latest.name));
    byId("offer").replaceChildren(link);
  }
}

/** @param {Listing} listing @param {boolean} isOpen */
function numberButton({ number, name }, isOpen) {
  const about = { "aria-label": say("puzzle.numbered", { number }), title: puzzleLine(name) };
  const button = element("button", { ...about, value: name, "aria-pressed": isOpen }, `${number}`);
  onTap(button, () => isOpen || visit(`no-${number}`));
  return button;
}

/**
 * A frame has one menu in place of all the lists.
 * @param {string | undefined} current
 */
function drawPicker(current) {
  const recent = publishedListings().slice(-PICKER_LISTINGS).reverse();
  const offered = SITE.series
    ? recent.map(({ name }) => name)
    : SIDES.map((side) => dailyId(today(), side));
  const unfinished = unfinishedGames(current).map(({ name }) => name);
  const names = new Set([...offered, ...unfinished, ...(current ? [current] : [])]);
  const option = (/** @type {string} */ name) =>
    new Option(puzzleLine(name), name, false, name === current);
  byId("picker").replaceChildren(...[...names].map(option));
}

/** By month, the newest first. There may be years, so a month is filled when it is opened. */
function drawArchive() {
  const listings = publishedListings().reverse();
  const opened = [...byId("archive").querySelectorAll("[open]")].map((month) => month.id);
  const months = [...new Set(listings.map(({ day }) => day.slice(0, 7)))].sort().reverse();
  const drawMonth = (/** @type {string} */ month, /** @type {number} */ index) => {
    const name = dayText(`${month}-01`, "long", { day: undefined, year: "numeric" });
    const list = element("ul");
    const details = element(
      "details",
      { id: `month-${month}` },
      element("summary", {}, capital(name)),
      list,
    );
    const fill = () => {
      const own = listings.filter(({ day }) => day.startsWith(month));
      own.sort((a, b) => b.day.localeCompare(a.day) || a.number - b.number);
      if (!list.children.length) list.append(...own.map(archiveItem));
    };
    details.addEventListener("toggle", fill);
    if (details.toggleAttribute("open", opened.length ? opened.includes(details.id) : !index))
      fill();
    return details;
  };
  const empty = element("p", { class: "aside" }, say("web.series.not_begun"));
  byId("archive").replaceChildren(...(months.length ? months.map(drawMonth) : [empty]));
}

/** @param {Listing} listing */
function archiveItem({ number, name }) {
  return element("li", {}, element("a", { href: `#no-${number}` }, puzzleLine(name)));
}

/** A series has numbers, where a site of its own has a puzzle of each size. */
function drawSeriesResults() {
  const solved = publishedListings().filter(({ name }) => name in store.data.daily);
  const rows = solved.reverse().map(({ name, number, day }) => {
    const result = store.data.daily[name];
    const time = timeText(result.ms) + (isHelped(result) ? "*" : "");
    const cell = element("span", { title: helpText(result) }, time);
    return [dayText(day, "short"), say("puzzle.numbered", { number }), cell];
  });
  const heads = [say("web.results.day"), say("puzzle.name"), say("web.counters.time")];
  if (rows.length) byId("days").replaceChildren(table(say("web.results.daily"), heads, rows));
  for (const button of byId("numbers").querySelectorAll("button")) {
    button.classList.toggle("done", button.value in store.data.daily);
  }
}

/** @param {string | undefined} current */
function drawLists(current) {
  drawUnfinished(current);
  if (EMBEDDED) drawPicker(current);
  if (!SITE.series) return;
  drawArchive();
  drawSeriesResults();
}

let listedDay = "";

/** At midnight an issue may come out, and an answer fall due. */
function watchDay() {
  const before = listedDay;
  listedDay = today();
  if (!before || before === listedDay) return;
  drawResults();
  play.draw();
}
