// The slow jobs, each in a worker of its own so that the page stays alive. Runs after kernel.js.

const QUIET_MS = 300; // most grids are decided by now, and need no news in between

const JOBS = {
  make: (kernel, { spec, number }) => kernel.make(spec, number),

  /** `reached` is what steps settle. News has the verdict "undecided", with what is known. */
  decide(kernel, { shape, cells }) {
    const grade = !kernel.whyImpossible(shape) && kernel.grade(shape, cells);
    if (!grade) return { verdict: "none", solutions: [] };
    const { level, reached } = grade;
    if (level !== "search") return { ...grade, verdict: "unique", solutions: [reached] };
    const begun = performance.now();
    let told = -1;
    for (const { solutions, over } of kernel.hunt(shape, reached)) {
      const verdict = over ? ["none", "unique", "multiple"][solutions.length] : "undecided";
      if (over) return { ...grade, verdict, solutions };
      if (solutions.length > told && performance.now() - begun > QUIET_MS) {
        told = solutions.length;
        postMessage({ news: { ...grade, verdict, solutions } });
      }
    }
  },
};

onmessage = async ({ data: { wasm, job, request } }) => {
  try {
    postMessage({ result: JOBS[job](await Kernel.load(wasm), request) });
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
