// Talking to the server.

/** @typedef {(string | number)[]} KeyPath */
/** @typedef {{at: KeyPath, text: string}} Remark a mistake or a warning, and the field that it is about */
/** @typedef {{ok: boolean, mistakes: Remark[], warnings: Remark[]} & Record<string, any>} Answer */

const token = new URLSearchParams(location.search).get("token") ?? "";
const STOPPED = "The studio has stopped. Open it again, and close this tab.";

/** @type {(path: string, body: BodyInit, headers: Record<string, string>) => Promise<Response>} */
const post = (path, body, headers) => fetch(`/api/${path}`, { method: "POST", body, headers: { "X-Token": token, ...headers } });

/** @type {(path: string, values: object) => Promise<Response>} */
const postJson = (path, values) => post(path, JSON.stringify(values), { "Content-Type": "application/json" });

/** @type {(text: string, at?: KeyPath) => Answer} */
export const failure = (text, at = []) => ({ ok: false, mistakes: [{ at, text }], warnings: [] });

/** @type {(request: Promise<Response>) => Promise<Answer>} */
async function answerTo(request) {
  try {
    const answer = { mistakes: [], warnings: [], ...(await (await request).json()) };
    return { ...answer, ok: !(answer.mistakes.length || answer.conflict || answer.cancelled) };
  } catch {
    return failure(STOPPED);
  }
}

/** @type {(path: string, values?: object) => Promise<Answer>} */
export const call = (path, values = {}) => answerTo(postJson(path, values));

/** @type {(path: string, file: File, answers?: object) => Promise<Answer>} */
export async function upload(path, file, answers = {}) {
  if (file.size > 100e6) return failure(`${file.name} is over the limit of 100 MB. Split it.`);
  const content = await file.arrayBuffer().catch(() => null);
  if (!content) return failure(`${file.name} cannot be read. Choose it again.`);
  const [name, given] = [file.name, JSON.stringify(answers)].map(encodeURIComponent);
  return answerTo(post(path, content, { "X-Name": name, "X-Answers": given, "Content-Type": "application/octet-stream" }));
}

/**
 * Waits for the end of the long job that an answer has started, if it has. Saves its download.
 * @param {Answer} started
 * @param {(state: Answer) => void} [onProgress]
 */
export async function follow(started, onProgress) {
  let answer = started;
  while (started.task && answer.ok && !answer.ended) {
    answer = await call("task", { task: started.task });
    if (answer.doing) onProgress?.(answer);
  }
  if (!answer.download) return answer;
  const request = postJson("fetch", { id: answer.download.id });
  const response = await request.catch(() => null);
  if (!response?.ok) return answerTo(request);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = answer.download.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return answer;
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
      for (let begun = -1; begun !== asked;) {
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
