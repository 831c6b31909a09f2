// Which symbols the grid shows: those of the print, until the visitor chooses others.

/** A worksheet's symbols `insist`: they go before a choice that was stored earlier. */
const printedSymbols = { name: SITE.symbols, insist: false };

/** @param {Puzzle} [puzzle] */
function takeSymbolsOf(puzzle) {
  const name = puzzle?.sheet ?? puzzle?.listing?.symbols ?? todaysListing()?.symbols ?? "";
  const isKnown = ["digits", "xo"].includes(name) || Object.hasOwn(SITE.pictures, name);
  printedSymbols.name = isKnown ? name : SITE.symbols;
  printedSymbols.insist = isKnown && Boolean(puzzle?.sheet);
}

function symbolsInUse() {
  return printedSymbols.insist
    ? printedSymbols.name
    : (store.settings.symbols ?? printedSymbols.name);
}

/** The addresses of the two pictures, if these symbols are pictures. */
function symbolPictures(name = chosenSymbols()) {
  return Object.hasOwn(SITE.pictures, name) ? SITE.pictures[name] : null;
}

/**
 * What to store for a choice. Pictures belong to one site, so they are stored as no choice.
 * @param {string} name
 */
function symbolsToStore(name) {
  printedSymbols.insist = false;
  return symbolPictures(name) ? undefined : name;
}

/** Hands the pictures to the style sheet, and offers the print's among the settings. */
function drawSymbols() {
  const shown = symbolPictures();
  document.body.classList.toggle("pictures", Boolean(shown));
  shown?.forEach((url, symbol) =>
    document.body.style.setProperty(`--picture-${symbol}`, `url("${url}")`),
  );

  const { name } = printedSymbols;
  const offer = document.getElementById("picture-choice");
  if (offer?.dataset.name === name) return;
  offer?.remove();
  const pictures = symbolPictures(name);
  if (!pictures) return;
  const words = new Words(name);
  const label = `${words.name("0")} / ${words.name("1")}`;
  const radio = element("input", {
    type: "radio",
    name: "symbols",
    value: name,
    "aria-label": label,
  });
  const images = pictures.map((src) => element("img", { src, alt: "" }));
  const choice = element("label", { id: "picture-choice", "data-name": name }, radio, ...images);
  byId("settings").querySelector("[role=radiogroup]")?.prepend(choice);
}

/**
 * A picture symbol in a printed grid, whose squares are one unit wide.
 * @param {string} held @param {number} row @param {number} column
 */
function paperPicture(held, row, column) {
  const href = symbolPictures()?.[Number(held)];
  return element("image", { href, x: column - 0.86, y: row - 0.86, width: 0.72, height: 0.72 });
}
