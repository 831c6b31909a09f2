// Finds the day of a daily puzzle, so that a game keeps its number however long it lies.

const MOST_DAYS_BACK = 3660;

/** @type {Map<string, Map<string, string>>} */
const daysOfIds = new Map();

/**
 * The day of each daily id of one size, up to tomorrow's.
 * @param {number} side
 */
function dailyDays(side) {
  const key = `${today()} ${side}`;
  const known = daysOfIds.get(key);
  if (known) return known;
  const back = Math.min(Math.max(daysBetween(SITE.start, today()), DAYS_KEPT), MOST_DAYS_BACK);
  const first = Date.parse(today()) - back * DAY_MS;
  const days = range(back + 2).map((n) => dayAt(first + n * DAY_MS));
  const found = new Map(days.map((day) => [dailyId(day, side), day]));
  daysOfIds.set(key, found);
  return found;
}
