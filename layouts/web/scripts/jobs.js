// Hands slow work to a worker. A page opened from disk may start one only from a blob.

const WASM = byId("wasm").textContent;
const WORKER = URL.createObjectURL(
  new Blob([byId("kernel.js").textContent, byId("worker.js").textContent], {
    type: "text/javascript",
  }),
);

/** The job's result. Once `signal` aborts, the work ends and nothing more is heard of it. */
function work(job, request, signal, hear) {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return;
    const worker = new Worker(WORKER);
    signal.addEventListener("abort", () => worker.terminate());
    worker.onerror = (event) => reject(new Error(event.message));
    worker.onmessage = ({ data }) => {
      if (signal.aborted) return;
      if (data.news) return hear(data.news);
      worker.terminate();
      if (data.error) reject(new Error(data.error));
      else resolve(data.result);
    };
    worker.postMessage({ wasm: WASM, job, request });
  });
}

/** A verdict on a grid: "undecided", with what is known, when the seconds are up. */
function decide(shape, cells, seconds, signal, hear = () => {}) {
  const job = new AbortController();
  signal.addEventListener("abort", () => job.abort());
  return new Promise((resolve, reject) => {
    let known = { verdict: "undecided", solutions: [] };
    const timer = setTimeout(() => {
      job.abort();
      resolve(known);
    }, seconds * 1000);
    signal.addEventListener("abort", () => clearTimeout(timer));
    work("decide", { shape, cells }, job.signal, (news) => hear((known = news)))
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Work of which only the latest matters: beginning anew ends what went before. */
class Latest {
  end() {
    this.controller?.abort();
  }

  begin() {
    this.end();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
