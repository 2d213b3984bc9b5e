// A test runner for Stryker. Its stock one starts a Vitest worker and loads every module again for each mutant, which
// takes far longer than the tests do.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";
import { determineHitLimitReached, TestStatus, toMutantRunResult } from "@stryker-mutator/api/test-runner";
import fc from "fast-check";
import { bundle } from "./bundle.js";

/** Instrumented code reads the active mutant from here, and counts here what it reaches. */
const stryker = {};
globalThis.__stryker__ = stryker;

/** Neighbouring mutants tend to fail the same tests, so this many of the latest killers are tried first. */
const RECENT = 6;

/** What the run with no mutant found. It is kept in Stryker's copy of the project, as this process may be replaced. */
const DRY_RUN = "dry-run.json";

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

class InProcessRunner {
  static inject = ["options"];
  #files;
  #freshCopy;
  #runFile;
  #dryRun;
  #killers = [];
  /** The tests that have passed on their own, with no mutant. */
  #sound = new Set();

  constructor(options) {
    this.#files = options.inProcess.files;
  }

  capabilities() {
    return { reloadEnvironment: true };
  }

  async init() {
    // Only Stryker's child process may load this, as it replaces globals.
    this.#runFile = (await import("./in-process.js")).runFile;
    this.#freshCopy = await bundle(this.#files);
    fc.configureGlobal({ seed: 1, numRuns: 5, endOnFailure: true });
  }

  async dryRun() {
    const [results, perTest] = [[], {}];
    const onTest = (id) => Object.assign(stryker, { currentTestId: id });
    for (const file of this.#files) {
      const reached = { static: {}, perTest: {} };
      stryker.mutantCoverage = reached;
      const ran = await this.#runFile(file, this.#freshCopy({ coverage: true })[file], { onTest });
      // What runs as a file loads, such as a machine's definition, counts as reached by each of its tests.
      for (const { id } of ran) perTest[id] = { ...reached.static, ...reached.perTest[id] };
      results.push(...ran);
    }
    const cost = (file) => results.reduce((sum, each) => sum + (each.file === file ? each.duration : 0), 0);
    writeFileSync(
      DRY_RUN,
      JSON.stringify({ perTest, quickestFirst: this.#files.toSorted((a, b) => cost(a) - cost(b)) }),
    );
    return { ...reportOf(results), mutantCoverage: { static: {}, perTest } };
  }

  async mutantRun({ activeMutant, testFilter }) {
    this.#dryRun ??= JSON.parse(readFileSync(DRY_RUN, "utf8"));
    // A mutant has looped once it is reached a hundred times as often as the busiest test reached that expression.
    const hitLimit = 100 * Math.max(10, ...testFilter.map((id) => this.#dryRun.perTest[id][activeMutant.id]));
    const likely = this.#killers.filter((id) => testFilter.includes(id));
    for (const ids of [likely, testFilter.filter((id) => !likely.includes(id))]) {
      const killer = await this.#firstFailure(ids, activeMutant.id, hitLimit);
      if (killer)
        return toMutantRunResult(determineHitLimitReached(stryker.hitCount, hitLimit) ?? (await this.#confirm(killer)));
    }
    return { status: "survived", nrOfTests: testFilter.length };
  }

  /** A test that also fails without the mutant proves nothing. An error keeps the mutant out of the score. */
  async #confirm(killer) {
    const unsound = !this.#sound.has(killer.id) && (await this.#firstFailure([killer.id]));
    if (unsound) return { status: "error", errorMessage: `"${unsound.name}" fails by itself: ${unsound.failure}` };
    this.#sound.add(killer.id);
    this.#killers = [...new Set([killer.id, ...this.#killers])].slice(0, RECENT);
    return reportOf([killer]);
  }

  /** Runs these tests on a fresh copy of the source, until one fails. With no `mutant`, the source is unchanged. */
  async #firstFailure(ids, mutant, hitLimit) {
    Object.assign(stryker, { activeMutant: mutant, hitLimit, hitCount: 0 });
    const [copy, wanted] = [this.#freshCopy({ mutant }), new Set(ids)];
    const options = { wanted: (id) => wanted.has(id), onTest: (id) => id && Object.assign(stryker, { hitCount: 0 }) };
    for (const file of this.#dryRun.quickestFirst) {
      if (!ids.some((id) => id.startsWith(`${file}#`))) continue;
      const failed = (await this.#runFile(file, copy[file], options)).find(hasFailed);
      if (failed) return failed;
    }
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.TestRunner, "in-process", InProcessRunner)];
export const strykerValidationSchema = { properties: { inProcess: { type: "object" } } };
