// `npm run test:slow`: every test that has one of the tags that slow.js chose.
import { mergeConfig } from "vitest/config";
import all from "../../vitest.config.ts";
import { skippedTests } from "./reporter.js";
import { filesWithTags, SLOW } from "./suites.js";

const chosen = process.env.HOLDPOINT_TEST_TAGS?.split(" ") ?? Object.keys(SLOW);

const slow = mergeConfig(all, {
  test: { tagsFilter: [chosen.join(" || ")], include: filesWithTags(chosen), typecheck: { enabled: false } },
});
slow.test.reporters = ["default", skippedTests(({ tags }) => tags.some((tag) => chosen.includes(tag)))];

export default slow;
