// A test runner for Stryker. Its stock one starts a Vitest worker and loads every module again for each mutant, which
// takes far longer than the tests do.
import { resolve } from "node:path";
import { declareFactoryPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { determineHitLimitReached, TestStatus, toMutantRunResult } from "@stryker-mutator/api/test-runner";
import fc from "fast-check";
import { bundle } from "./bundle.js";

/** Instrumented code reads the active mutant from here, and counts here what it reaches. */
const stryker = {};
globalThis.__stryker__ = stryker;

/** Neighbouring mutants tend to fail the same tests, so this many of the latest killers are tried first. */
const RECENT = 6;

const hasFailed = ({ failure }) => failure !== undefined;

function reportOf(results) {
  const tests = results.map(({ id, name, file, duration, failure }) => ({
    id,
    name,
    fileName: resolve(file),
    timeSpentMs: duration,
    status: failure === undefined ? TestStatus.Success : TestStatus.Failed,
    failureMessage: failure,
  }));
  return { status: "complete", tests };
}

function createRunner({ inProcess: { files } }) {
  let freshCopy;
  let runFile;
  let killers = [];
  const sound = new Set();

  /** Runs these tests on a fresh copy of the source, until one fails. With no `mutant`, the source is unchanged. */
  async function attempt(ids, mutant, hitLimit) {
    Object.assign(stryker, { activeMutant: mutant, hitLimit, hitCount: mutant && 0 });
    const [copy, wanted, results] = [freshCopy({ mutant }), new Set(ids), []];
    for (const file of files.filter((each) => ids.some((id) => id.startsWith(`${each}#`)))) {
      results.push(...(await runFile(file, copy[file], { wanted: (id) => wanted.has(id) })));
      if (results.some(hasFailed)) break;
    }
    return results;
  }

  return {
    capabilities: () => ({ reloadEnvironment: true }),

    async init() {
      // Only Stryker's child process may load this, as it replaces globals.
      ({ runFile } = await import("./in-process.js"));
      fc.configureGlobal({ seed: 1, numRuns: 5, endOnFailure: true });
      freshCopy = await bundle(files);
    },

    async dryRun() {
      const [results, perTest] = [[], {}];
      for (const file of files) {
        const reached = Object.assign(stryker.mutantCoverage ?? {}, { static: {}, perTest: {} });
        stryker.mutantCoverage = reached;
        const ran = await runFile(file, freshCopy({ coverage: true })[file], {
          onTest: (id) => (stryker.currentTestId = id),
        });
        // What runs as a file loads, such as a machine's definition, counts as reached by each of its tests.
        for (const { id } of ran) perTest[id] = { ...reached.static, ...reached.perTest[id] };
        results.push(...ran);
      }
      const cost = (file) => results.reduce((sum, each) => sum + (each.file === file ? each.duration : 0), 0);
      files.sort((a, b) => cost(a) - cost(b));
      return { ...reportOf(results), mutantCoverage: { static: {}, perTest } };
    },

    async mutantRun({ activeMutant, testFilter, hitLimit }) {
      const likely = killers.filter((id) => testFilter.includes(id));
      for (const ids of [likely, testFilter.filter((id) => !likely.includes(id))]) {
        const killer = (await attempt(ids, activeMutant.id, hitLimit)).find(hasFailed);
        const looped = determineHitLimitReached(stryker.hitCount, hitLimit);
        if (looped) return toMutantRunResult(looped);
        if (!killer) continue;
        // A test that also fails without the mutant proves nothing. The error keeps this mutant out of the score.
        const unsound = !sound.has(killer.id) && (await attempt([killer.id])).find(hasFailed);
        if (unsound) return { status: "error", errorMessage: `"${unsound.name}" fails by itself: ${unsound.failure}` };
        sound.add(killer.id);
        killers = [...new Set([killer.id, ...killers])].slice(0, RECENT);
        return toMutantRunResult(reportOf([killer]));
      }
      return { status: "survived", nrOfTests: testFilter.length };
    },
  };
}
createRunner.inject = ["options"];

export const strykerPlugins = [declareFactoryPlugin(PluginKind.TestRunner, "in-process", createRunner)];
export const strykerValidationSchema = { properties: { inProcess: { type: "object" } } };
