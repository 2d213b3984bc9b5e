// What is mutated, in order of stakes, and which tests run against it.
// List only tests that run in one process and never sleep: each runs thousands of times.

const INBOX_TESTS = ["src/inbox/*.test.ts", "src/engine/{holdpoint,run}.test.ts"];
const GUARD_TESTS = ["src/guard/*.test.ts", "!src/guard/{contract,examples}*.test.ts"];
const POLICY_TESTS = ["src/guard/{rules,shell}/*.test.ts", "!src/guard/rules/long-lines.test.ts"];

/** A part is the source files directly in its folder. */
export const PARTS = [
  { folder: "machines", tests: ["machines/*.test.ts"] },
  { folder: "src/inbox", tests: [...INBOX_TESTS, ...GUARD_TESTS] },
  { folder: "src/guard", tests: [...GUARD_TESTS, "src/node/policy.test.ts"] },
  { folder: "src/guard/rules", tests: [...POLICY_TESTS, "src/node/policy.test.ts"] },
  { folder: "src/guard/shell", tests: POLICY_TESTS },
  { folder: "src/inbox/index", tests: ["src/inbox/index/*.test.ts", "!src/inbox/index/inbox-index*.test.ts"] },
];
