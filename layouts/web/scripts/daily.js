// Today's puzzles. A day is a date of the visitor's own calendar, written 2026-11-02.

const SIDES = [6, 8, 10, 12, 14];
const DAILY_LEVEL = "medium";
const DAYS_KEPT = 60;
const DAY_MS = 86_400_000;

function today() {
  const now = new Date();
  return dayAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

// Days are counted in UTC, where none is longer or shorter for summer time.
function dayAt(ms) {
  return new Date(ms).toISOString().slice(0, 10);
}

function daysBetween(first, last) {
  return (Date.parse(last) - Date.parse(first)) / DAY_MS;
}

/** It rests on the seed, the date and the size alone, for good. */
function dailyId(day, side) {
  const number = kernel.dailyNumber(SITE.seed, Number(day.replaceAll("-", "")), side);
  return `${specName(specOf(usualShape(side), DAILY_LEVEL))}-${number}`;
}

/** The day whose puzzle this is, if any. A link from further east may be tomorrow's. */
function dayOf(id, side) {
  if (SITE.series || !SIDES.includes(side) || !id.includes(DAILY_LEVEL)) return undefined;
  return dailyDays(side).get(id);
}

/** Days before the start date have a puzzle, but no number. */
function dailyTitle(day) {
  const number = daysBetween(SITE.start, day) + 1;
  return number > 0 ? say("puzzle.numbered", { number }) : say("web.daily");
}

function dayText(day, month = "long", more = {}) {
  const style = { day: "numeric", month, timeZone: "UTC", ...more };
  const regional = navigator.languages.filter((tag) => tag.startsWith(`${LANGUAGE}-`));
  return new Date(day).toLocaleDateString([...regional, LANGUAGE], style);
}
