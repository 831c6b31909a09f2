// The printed puzzles of a series: which are out, which is today's, and whose answer must wait.

const LISTINGS = SITE.series?.listings ?? [];
const LISTINGS_BY_NAME = new Map(LISTINGS.map((listing) => [listing.name, listing]));

/** Those whose day has come, by the visitor's calendar. */
function publishedListings() {
  const day = today();
  return LISTINGS.filter((listing) => listing.day <= day);
}

/**
 * All of one issue that are out.
 * @param {Listing | undefined} listing
 */
function issueOf(listing) {
  return publishedListings().filter((other) => other.issue === listing?.issue);
}

/** The first puzzle of the newest issue's latest day. On a holiday, the one before it stays. */
function todaysListing() {
  const issue = issueOf(publishedListings().at(-1));
  const days = issue.map((listing) => listing.day);
  const latest = days.sort().at(-1);
  return issue.find((listing) => listing.day === latest);
}

/**
 * The editor's notes in the issue of this listing, as far as their day has come.
 * @param {Listing | undefined} listing
 */
function editorsNotes(listing) {
  const notes = SITE.series?.notes ?? [];
  return notes.filter(({ issue, day }) => issue === listing?.issue && day <= today());
}

function awaitsFirstIssue() {
  return Boolean(SITE.series) && !todaysListing();
}

/** A series that has not begun shows a puzzle to practise on. */
function todaysName() {
  return todaysListing()?.name ?? dailyId(today(), store.settings.side);
}

/** @param {Puzzle} puzzle */
function isTodays(puzzle) {
  return SITE.series ? puzzle.name === todaysName() : puzzle.day === today();
}

/** @param {Puzzle} puzzle */
function isInNewestIssue({ listing }) {
  return Boolean(listing) && listing?.issue === todaysListing()?.issue;
}

/**
 * What `#no-5` opens, or null for another form of link.
 * @param {string} text @returns {Link | null}
 */
function readNumberLink(text) {
  const number = Number(/^no-(\d{1,9})$/i.exec(text)?.[1]);
  if (Number.isNaN(number)) return null;
  if (SITE.series) {
    const listing = publishedListings().find((each) => each.number === number);
    return listing ? readLink(listing.name) : { fault: "no_number" };
  }
  const ms = Date.parse(SITE.start) + (number - 1) * DAY_MS;
  if (number < 1 || ms > Date.parse(today())) return { fault: "no_number" };
  return readLink(dailyId(dayAt(ms), store.settings.side));
}

/**
 * What print says of the grid with this `play-` name. One that is not out yet gets no number.
 * @param {string} name @returns {Pick<Puzzle, "listing" | "day" | "sheet">}
 */
function printedAs(name) {
  const listing = LISTINGS_BY_NAME.get(name);
  if (listing) return listing.day <= today() ? { listing, day: listing.day } : {};
  return { sheet: QUERY.get("sheet") ?? journal.load().sheets.get(name) };
}

/**
 * A printed code holds the id, and the page does not. So a puzzle is known by its grid, once made.
 * @param {Puzzle & { givens: string }} puzzle
 */
function asListed(puzzle) {
  const name = gridLink("play", puzzle.spec.shape, puzzle.givens);
  if (!LISTINGS_BY_NAME.has(name)) return puzzle;
  const wasBegunById = Object.hasOwn(store.data.games, puzzle.name);
  const listed = { ...puzzle, ...printedAs(name), name: wasBegunById ? puzzle.name : name };
  head(listed);
  return listed;
}

/** @param {Shape} shape @param {string} givens */
function answerWaits(shape, givens) {
  const listing = LISTINGS_BY_NAME.get(gridLink("play", shape, givens));
  return Boolean(listing && (listing.answered === null || listing.answered > today()));
}

/**
 * Says so in the note, if it does.
 * @param {Note} note @param {Shape} shape @param {string} givens
 */
function sayIfAnswerWaits(note, shape, givens) {
  const waits = answerWaits(shape, givens);
  if (waits) note.reveal({ text: say("web.series.answer_waits") });
  return waits;
}

/**
 * Such as "8 × 8 · Medium". A worksheet does not tell its level.
 * @param {Puzzle} puzzle
 */
function puzzleKind({ spec, sheet }) {
  return sheet ? say("puzzle.size", spec.shape) : kindText(spec);
}

/**
 * Such as "Puzzle 5", if it has a number or a day.
 * @param {Puzzle} puzzle
 */
function puzzleTitle({ listing, day }) {
  return listing ? say("puzzle.numbered", { number: listing.number }) : day && dailyTitle(day);
}

/**
 * Such as "4 November · 8 × 8 · Medium", for a puzzle that has a day.
 * @param {Puzzle} puzzle @param {Intl.DateTimeFormatOptions} [more] of the date
 */
function puzzleDetails(puzzle, more = {}) {
  const { day, listing } = puzzle;
  const isOld = day && Date.parse(today()) - Date.parse(day) > 180 * DAY_MS;
  const date = day && dayText(day, "long", isOld ? { ...more, year: "numeric" } : more);
  const byline = listing?.author && say("pages.byline", { author: listing.author });
  return [date, listing?.heading, byline, puzzleKind(puzzle)].filter(Boolean).join(" · ");
}

/**
 * Such details, so that a line breaks between two of them and not within "8 × 8".
 * @param {string} details
 */
function inPieces(details) {
  const pieces = details.replaceAll(" · ", " ·\n").split("\n");
  return pieces.flatMap((text) => [" ", element("span", { class: "piece" }, text)]).slice(1);
}

/** @param {Game} game */
function printsAnswer({ knowsSolution, shape, puzzle }) {
  return knowsSolution && !answerWaits(shape, puzzle.givens);
}
