// `npm test`: every test that has no tag.
import { mergeConfig } from "vitest/config";
import all from "../../vitest.config.ts";
import { leftOut, skippedTests } from "./reporter.js";
import { filesWithOnlySlowTests } from "./suites.js";

const quick = mergeConfig(all, { test: { tagsFilter: ["!*"], exclude: filesWithOnlySlowTests() } });
quick.test.reporters = ["default", skippedTests(({ tags }) => tags.length === 0), leftOut];

export default quick;
