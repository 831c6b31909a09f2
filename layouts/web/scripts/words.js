// The catalogue that the print uses, read as publisher/language/catalogue.py reads it.

const SITE = JSON.parse(byId("site").textContent);
const LANGUAGE = /^[a-z]{2,3}(?![a-z])/i.exec(document.documentElement.lang)?.[0] ?? "en";
const PLURALS = new Intl.PluralRules([LANGUAGE, "en"]);
const OTHER = { 0: "1", 1: "0" };

class Words {
  constructor(symbols, catalogue = SITE.words) {
    this.catalogue = catalogue;
    this.names = catalogue.symbols[symbols];
  }

  say(key, values = {}) {
    let entry = key.split(".").reduce((table, part) => table[part], this.catalogue);
    if (typeof entry === "object") entry = entry[PLURALS.select(values.count)] ?? entry.other;
    return entry.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? this.names[name] ?? whole);
  }

  /** Such as "0", or "blue". */
  name(symbol) {
    return this.names[symbol === "1" ? "one" : "zero"];
  }

  /** Such as "a 0". */
  one(symbol) {
    return this.names[symbol === "1" ? "a_one" : "a_zero"];
  }

  /** Such as "0s". */
  many(symbol) {
    return this.names[symbol === "1" ? "ones" : "zeros"];
  }

  /** Such as "1, 2 and 3". */
  series(items, joint = "and") {
    if (items.length === 1) return String(items[0]);
    return `${items.slice(0, -1).join(", ")} ${this.say(`joints.${joint}`)} ${items.at(-1)}`;
  }
}

function chosenSymbols() {
  return symbolsInUse();
}

function chosenWords() {
  return new Words(chosenSymbols());
}

function say(key, values) {
  return chosenWords().say(key, values);
}

function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Such as "8 × 8 · Medium". */
function kindText({ shape, level }) {
  const signs = shape.signs && !SITE.signs ? ` · ${say("puzzle.with_signs")}` : "";
  return `${say("puzzle.size", shape)} · ${say(`levels.${level}`)}${signs}`;
}

/** Such as "3:07", or "1:03:07". */
function timeText(ms) {
  const seconds = Math.floor(ms / 1000);
  const [h, m, s] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const two = (number) => String(number).padStart(2, "0");
  return h ? `${h}:${two(m)}:${two(s)}` : `${m}:${two(s)}`;
}

function helpText({ hints, checks, revealed }) {
  const used = [
    hints && say("web.help.hints", { count: hints }),
    checks && say("web.help.checks", { count: checks }),
    revealed && say("web.help.revealed"),
  ].filter(Boolean);
  if (!used.length) return say("web.help.none");
  return say("web.help.used", { help: chosenWords().series(used) });
}
