// Runs a test file with Vitest's own `test`, `expect` and `vi`, but in this process and not in a new worker.
import { getFn, startTests } from "@vitest/runner";
import { getNames } from "@vitest/runner/utils";

const config = {
  root: process.cwd(),
  setupFiles: [],
  sequence: { hooks: "stack" },
  strictTags: false,
  maxConcurrency: 1,
  testTimeout: 0,
  hookTimeout: 0,
  fakeTimers: { loopLimit: 10_000, shouldClearNativeTimers: true },
};

// Vitest reads its settings from here as it loads.
globalThis.__vitest_worker__ = {
  config,
  ctx: {},
  metaEnv: process.env,
  environment: { name: "node" },
  providedContext: {},
};
const { vi } = await import("vitest");

const { setInterval: every, clearInterval: clear } = globalThis;

/** A test has hung after this many turns of 10 ms. A busy machine gives fewer turns, so load is not taken for a hang. */
const HANG_TURNS = 50;

/** The disk is at work, or a stopped clock is being moved on. Such a turn does not count. */
const isBusy = () =>
  process.getActiveResourcesInfo().some((name) => /^(FSReq|CloseReq|FileHandle|Immediate)/.test(name));

/** The timers that tests have set. One that a mutant leaves behind must not fire during the next mutant. */
const timers = new Set();
for (const name of ["setTimeout", "setInterval"]) {
  const set = globalThis[name];
  globalThis[name] = (...given) => {
    const timer = set(...given);
    timers.add(timer);
    return timer;
  };
}

/** Fails the test that is running. */
let fail = () => {};
process.removeAllListeners("unhandledRejection");
for (const event of ["unhandledRejection", "uncaughtException"]) process.on(event, (error) => fail(error));

function runTask(test) {
  let watchdog;
  return new Promise((resolve, reject) => {
    let turns = 0;
    watchdog = every(() => {
      if (!isBusy() && ++turns > HANG_TURNS) reject(new Error("The test waits for ever."));
    }, 10);
    fail = reject;
    getFn(test)().then(resolve, reject);
  }).finally(() => clear(watchdog));
}

/**
 * Runs the tests of one file that are `wanted`, until one fails. `onTest` is told each test's id as it starts.
 * A file that fails outside its tests is reported as a test of its own.
 */
export async function runFile(file, load, { wanted = () => true, onTest = () => {} }) {
  const results = [];
  const nameOf = (task) => getNames(task).slice(1).join(" ");
  const idOf = (task) => `${file}#${task.id}`;
  function record(task, name) {
    const { state, duration = 0, errors } = task.result;
    const failure = state === "fail" ? String(errors?.[0]?.message) : undefined;
    results.push({ id: idOf(task), file, name, duration, failure });
  }

  await startTests([file], {
    config,
    importFile: load,
    runTask,
    onBeforeRunTask(test) {
      // A test with a tag is a slow one.
      if (results.at(-1)?.failure !== undefined || test.tags?.length > 0 || !wanted(idOf(test))) test.mode = "skip";
      else onTest(idOf(test));
    },
    onAfterRunTask(test) {
      onTest(undefined);
      record(test, nameOf(test));
    },
    onAfterRunSuite: (suite) => suite.result?.errors && record(suite, `${file} loads`),
    onAfterRunFiles: ([task]) => results.length === 0 && task.result?.errors && record(task, `${file} loads`),
  });

  vi.useRealTimers().restoreAllMocks().clearAllMocks().unstubAllEnvs().unstubAllGlobals();
  for (const timer of timers) clear(timer);
  timers.clear();
  return results;
}
