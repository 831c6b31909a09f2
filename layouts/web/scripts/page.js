// What the page's address asks for before the "#", and where on the page the game stands.

const QUERY = new URLSearchParams(location.search);
const EMBEDDED = QUERY.has("embed");

document.documentElement.classList.toggle("embed", EMBEDDED);

/** The address of the page itself, without what only one frame or one worksheet asks for. */
function publicAddress() {
  const address = new URL(location.href);
  for (const name of ["embed", "sheet"]) if (QUERY.has(name)) address.searchParams.delete(name);
  address.hash = "";
  return address.href;
}

/** Brings the game's heading to the top of the screen, if it lies above it. */
function scrollToGame() {
  scrollBy(0, Math.min(byId("play").getBoundingClientRect().top, 0));
}

/**
 * Opens a puzzle from further down the page, and takes the screen and the focus there.
 * @param {string} name
 */
function goToGame(name) {
  visit(name);
  scrollToGame();
  byId("play-title").focus({ preventScroll: true });
}
