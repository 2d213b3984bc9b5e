// Ends a run by naming each test that was skipped. With HOLDPOINT_SKIP_NOTHING, which .ci/run sets, that fails the run.
import { APART, canRun, filesWithTags, SLOW } from "./suites.js";

const testsIn = (modules) => modules.flatMap((module) => [...module.children.allTests()]);
const nameOf = (test) => `  ${test.module.relativeModuleId}: ${test.fullName}`;

function say(heading, lines) {
  if (lines.length > 0) console.log(`${heading}\n${lines.join("\n")}\n`);
}

/** `isMeant` tells the tests that this command is to run from those that it leaves to another. */
export function skippedTests(isMeant = () => true) {
  let isFiltered = false;
  return {
    onInit({ config }) {
      isFiltered = Boolean(config.testNamePattern);
    },
    onTestRunEnd(modules) {
      if (isFiltered) return;
      const skipped = testsIn(modules).filter((test) => isMeant(test) && test.result().state === "skipped");
      const lacking = (test) => test.tags.filter((tag) => !canRun(tag));
      say(
        "Skipped for want of a program or a package. These commands run them:",
        [...new Set(skipped.flatMap(lacking))].map((tag) => `  npm run test:slow -- ${tag}`),
      );
      say("Skipped:", skipped.filter((test) => lacking(test).length === 0).map(nameOf));
      if (skipped.length === 0 || !process.env.HOLDPOINT_SKIP_NOTHING) return;
      console.log(`Every test must run, but ${skipped.length} did not.`);
      process.exitCode = 1;
    },
  };
}

/** For `npm test`: names the other suites, and fails if it meets a slow test that `npm run test:slow` would not load. */
export const leftOut = {
  onTestRunEnd(modules) {
    const suites = [
      ...Object.entries(SLOW).map(([tag, { about }]) => [`npm run test:slow -- ${tag}`, about]),
      ...Object.entries(APART).map(([name, about]) => [`npm run test:${name}`, about]),
    ];
    say(
      "This was the quick suite. It left out these, and `bash .ci/run` runs them all:",
      suites.map(([command, about]) => `  ${command.padEnd(32)}${about}`),
    );

    const found = new Map(Object.keys(SLOW).map((tag) => [tag, filesWithTags([tag])]));
    const lost = testsIn(modules).filter(({ tags, module }) =>
      tags.some((tag) => !found.get(tag).includes(module.relativeModuleId)),
    );
    say('No command would run these. Write their tags in the test file itself, as `tags: ["long"]`:', lost.map(nameOf));
    if (lost.length > 0) process.exitCode = 1;
  },
};
