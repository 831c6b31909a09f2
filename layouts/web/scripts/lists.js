// The ways to another puzzle: an issue's numbers, the archive, and the games that are unfinished.

const PICKER_LISTINGS = 31;

function followLists() {
  const picker = /** @type {HTMLSelectElement} */ (byId("picker"));
  picker.addEventListener("change", () => visit(picker.value));
  byId("extras").addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !link.matches("[href^='#']")) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return; // for another tab or window
    event.preventDefault();
    goToGame(link.hash.slice(1));
  });
  journal.load().markSolved(Object.keys(store.data.daily).map((name) => ({ name })));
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
 * Such as "Puzzle 5 · Wed 4 November · 8 × 8 · Medium".
 * @param {string} name
 */
function puzzleLine(name) {
  const puzzle = puzzleNamed(name);
  if (!puzzle?.spec.level) return puzzle ? say("puzzle.size", puzzle.spec.shape) : "";
  const details = puzzleDetails(puzzle, { weekday: "short" });
  return [puzzleTitle(puzzle), details].filter(Boolean).join(" · ");
}

/**
 * The latest first. A game whose solution was shown counts while Undo can bring its moves back.
 * @param {string | undefined} current
 */
function unfinishedGames(current) {
  const { trails } = journal.load();
  const canGoOn = (/** @type {string} */ name, /** @type {SavedGame} */ game) =>
    isUnfinished(game) || (game.state !== "solved" && (trails.get(name)?.past.length ?? 0) > 1);
  return Object.entries(store.data.games)
    .filter(([name, game]) => name !== current && canGoOn(name, game) && puzzleNamed(name))
    .map(([name, game]) => ({ name, game, text: `${puzzleLine(name)} · ${timeText(game.ms)}` }))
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

  const notes = editorsNotes(listing).map(({ text }) => element("p", {}, text));
  byId("editor-notes").hidden = !notes.length;
  byId("editor-notes").replaceChildren(...notes);

  const latest = unfinishedGames(name).find(({ game }) => isUnfinished(game));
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
  const line = element("span", {}, ...inPieces(puzzleLine(name)));
  const link = element("a", { href: `#no-${number}` }, line);
  const isBegun = name in store.data.games && isUnfinished(store.data.games[name]);
  const state = journal.solved.has(name) ? "solved" : isBegun ? "begun" : "";
  if (state) link.append(" ", element("b", { class: state }, say(`web.series.${state}`)));
  return element("li", {}, link);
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
    button.classList.toggle("done", journal.solved.has(button.value));
  }
}

/** @param {string | undefined} current */
function drawLists(current) {
  drawUnfinished(current);
  if (EMBEDDED) drawPicker(current);
  if (!SITE.series) return;
  journal.load();
  drawArchive();
  drawSeriesResults();
}

let listed = { day: "", name: "" };

/** At midnight an issue may come out, and an answer fall due. */
function watchDay() {
  if (listed.day === today()) return;
  const before = listed;
  listed = { day: today(), name: todaysName() };
  if (!before.day) return;
  drawResults();
  play.draw();
  // On today's page, watchMidnight sees to the game. This is for one that a link or a menu opened.
  const { game } = play;
  if (!location.hash || !game?.puzzle.day || isTodays(game.puzzle)) return;
  game.outdated ||= before.name !== listed.name;
  play.refresh();
}
