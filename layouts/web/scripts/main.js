// Starts the page, and shows what its address asks for.

const MIDNIGHT_WATCH_MS = 1000;
const SENTENCE_END = /[\s.,;:!?)\]}>'"’”»…]+$/; // mail programs take it into a link
const NEW_TRIES = 5; // for a new puzzle: a few ids have none

let kernel, store, play, solver, paper, notice;
const opening = new Latest();

function visit(name, state = null) {
  const isHere = addressOf(name) === location.href;
  history[isHere || EMBEDDED ? "replaceState" : "pushState"](state, "", addressOf(name));
  route();
}

function visitNew(spec) {
  visit(freshId(spec), { tries: NEW_TRIES });
}

/** `place` is "today", "new" or "solve". */
function showPlace(place, title) {
  byId("play").hidden = byId("extras").hidden = place === "solve";
  byId("solver").hidden = place !== "solve";
  for (const button of byId("places").children) {
    button.setAttribute("aria-current", button.value === place && "page");
  }
  document.title = location.hash ? `${title} – ${SITE.title}` : SITE.title;
}

function addressed() {
  try {
    return decodeURIComponent(location.hash.slice(1)).replace(SENTENCE_END, "");
  } catch {
    return location.hash;
  }
}

/** A link that cannot be opened stays in the address, over a message and something else to do. */
async function route(text = addressed(), fault = null) {
  const signal = opening.begin();
  for (const view of [play, solver, paper]) view.close();
  if (fault) notice.show({ tone: "fault", text: say(`web.link.${fault}`) });
  else if (!text && awaitsFirstIssue()) notice.show({ text: say("web.series.practice") });
  else notice.clear();

  if (text === "solve") return solver.open(undefined, Boolean(fault));
  const link = readLink(text || (history.state?.held ?? todaysName()));
  if (link.solve) return solver.open(link.solve);
  if (link.play) showPlace("new", say("puzzle.name"));
  if (link.play && (await openSubmitted(link.play, signal))) return watchMidnight();
  if (link.id && (await openId(link.id, signal))) return watchMidnight();
  if (link.id && history.state?.tries) {
    rewriteAddress(freshId(link.id.spec), { tries: history.state.tries - 1 });
    return route();
  }
  const instead = text.startsWith("solve") ? "solve" : "";
  await route(instead, link.fault ?? (link.id ? "no_puzzle" : "not_unique"));
}

/** On today's page, an untouched puzzle gives way at midnight. Any other is left to its player. */
function watchMidnight() {
  const { game } = play;
  watchDay();
  if (location.hash || !game || isTodays(game.puzzle) || game.outdated) return;
  if (game.state === "fresh" && !game.hints && !game.past.length) return visit("");
  game.outdated = true;
  play.refresh();
}

function drawSettings() {
  const { marking, counts } = store.settings;
  drawSymbols();
  document.body.dataset.symbols = byId("settings").elements.symbols.value = chosenSymbols();
  byId("marking").checked = marking;
  byId("counts").checked = counts;
}

function redraw() {
  drawSettings();
  drawLesson();
  drawResults();
  if (byId("solver").hidden) play.refresh();
  else solver.refresh();
}

async function start() {
  kernel = await Kernel.load(WASM);
  store = new Store();
  notice = new Note(byId("notice"));
  followLists();
  [play, solver, paper] = [new Play(), new Solver(), new Paper()];
  const places = { today: () => visit(""), new: () => visitNew(chosenSpec()) };
  places.solve = () => byId("solver").hidden && visit("solve");
  for (const button of byId("places").children) onTap(button, places[button.value]);
  byId("settings").addEventListener("change", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : symbolsToStore(target.value);
    store.choose({ [target.name]: value });
    redraw();
  });
  onSecondTap(byId("forget"), () => {
    store.clearResults();
    drawResults();
    announce(say("web.results.cleared"));
  });
  addEventListener("storage", ({ key }) => {
    if (key !== STORAGE_KEY) return;
    const before = JSON.stringify(store.settings);
    store.load();
    play.catchUp();
    if (JSON.stringify(store.settings) === before) drawResults();
    else redraw();
  });
  addEventListener("keydown", pressAnywhere);
  addEventListener("popstate", () => route());
  setInterval(watchMidnight, MIDNIGHT_WATCH_MS);
  drawSettings();
  await route();
}

// Chiefly for a browser without WebAssembly or workers, or with them switched off.
addEventListener("unhandledrejection", () => (byId("unable").hidden = false));
start();
