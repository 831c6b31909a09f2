// Talking to the server.

/** @typedef {(string | number)[]} KeyPath */
/** @typedef {{at: KeyPath, text: string, message?: string}} Mistake */
/** @typedef {{mistakes: Mistake[], warnings: string[]} & Record<string, any>} Answer */

const token = new URLSearchParams(location.search).get("token") ?? "";
const STOPPED = "The studio has stopped. Start it again, and open the address that it prints.";

/** @type {(path: string, body: BodyInit, headers: Record<string, string>) => Promise<Response>} */
const post = (path, body, headers) =>
  fetch(`/api/${path}`, { method: "POST", body, headers: { "X-Token": token, ...headers } });

/** @type {(path: string, values: object) => Promise<Response>} */
const postJson = (path, values) => post(path, JSON.stringify(values), { "Content-Type": "application/json" });

/** @type {(text: string) => Answer} */
const failure = (text) => ({ mistakes: [{ at: [], text }], warnings: [] });

/** @type {(request: Promise<Response>) => Promise<Answer>} */
async function answerTo(request) {
  try {
    return { mistakes: [], warnings: [], ...(await (await request).json()) };
  } catch {
    return failure(STOPPED);
  }
}

/** @type {(path: string, values?: object) => Promise<Answer>} */
export const call = (path, values = {}) => answerTo(postJson(path, values));

/** @type {(path: string, file: File) => Promise<Answer>} */
export async function upload(path, file) {
  if (file.size > 100e6) return failure(`${file.name} is over the limit of 100 MB. Split it.`);
  const headers = { "X-Name": encodeURIComponent(file.name), "Content-Type": "application/octet-stream" };
  return answerTo(post(path, file, headers));
}

/**
 * Saves one of the folder's files, or several as a zip.
 * @param {string[]} paths
 * @param {string} [name]
 * @returns {Promise<Answer>}
 */
export async function download(paths, name = paths[0].split("/").at(-1)) {
  const request = postJson("download", { paths });
  const response = await request.catch(() => null);
  if (!response?.ok) return answerTo(request);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = name ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return { mistakes: [], warnings: [] };
}

/**
 * One run at a time. Calls during a run lead to one more, and tell it that it is out of date, so
 * a slow answer never replaces a newer one.
 * @param {(isStale: () => boolean) => Promise<unknown>} work
 * @returns {(() => Promise<void>) & {idle: () => Promise<void>}}
 */
export function latest(work) {
  let asked = 0;
  /** @type {Promise<void> | null} */
  let running = null;
  const run = async () => {
    try {
      for (let begun = -1; begun !== asked; ) {
        const mine = (begun = asked);
        await work(() => mine !== asked);
      }
    } finally {
      running = null;
    }
  };
  const ask = () => {
    asked++;
    return (running ??= Promise.resolve().then(run));
  };
  return Object.assign(ask, { idle: async () => void (await running) });
}
