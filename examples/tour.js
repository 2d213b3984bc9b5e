// An agent adds rate limits to an API, and stops wherever it needs a person. Run it with `npm start`.
import { readFile } from "node:fs/promises";
import { createHoldpoint, HoldpointError } from "holdpoint";
import { terminalHost } from "holdpoint/node";
import { parse } from "yaml";

const ctx = createHoldpoint({ host: terminalHost({ output: process.stdout }) });

const breakpoint = (type) => async () =>
  ctx.breakpoint(parse(await readFile(new URL(`specs/${type}.yaml`, import.meta.url), "utf8")));

const tour = {
  "ems-status: the agent has been thinking the idea through": breakpoint("ems-status"),
  "validation: it checks that it has understood": breakpoint("validation"),
  "analysis: it has read the code": breakpoint("analysis"),
  "decomposition: it splits the work (Modify opens a second menu)": breakpoint("decomposition"),
  "plan-review: it plans the first part": breakpoint("plan-review"),
  "phase-transition: it has written the code": breakpoint("phase-transition"),
  "diagnostic: a test has failed": breakpoint("diagnostic"),
  "info-only: it reports, and does not wait": breakpoint("info-only"),

  "MAY: an extra, which Enter declines": () =>
    ctx.may({
      id: "release-write-guide",
      action: "Write a guide for API clients",
      details: "One page on reading Retry-After and backing off.",
    }),
  "SHOULD: a step that Enter accepts, and whose skipping is logged": () =>
    ctx.should({
      id: "release-replay-traffic",
      action: "Replay yesterday's traffic",
      description: "Traffic replay",
      details: "Runs a day of requests against the limiter, in about ten minutes.",
      risk: "A partner that peaks above the limit is cut off without warning.",
    }),
  "MUST: a gate that nothing skips": () =>
    ctx.must({
      id: "release-enforce-limits",
      condition: "you type enforce",
      phrase: "enforce",
      next: "refusing live requests",
      rationalizations: [{ excuse: "It only affects abusive clients", reality: "Two partners peak above the limit." }],
    }),

  "multiChoice: a typed question": () =>
    ctx.ask({
      kind: "multiChoice",
      id: "teams",
      question: "Who should hear about the rollout?",
      options: ["ops", "support", "partners", "security"],
      min: 1,
    }),
  "parameterForm: several values, reviewed before they are sent": () =>
    ctx.ask({
      kind: "parameterForm",
      id: "rollout",
      question: "How shall I roll it out?",
      fields: [
        { name: "region", label: "First region", type: "enum", options: ["eu", "us", "asia"], required: true },
        { name: "percent", label: "Share of keys", type: "integer", min: 1, max: 100, default: 10 },
        { name: "page", label: "Page ops on errors", type: "boolean", default: true },
      ],
    }),
};

// A job runner may leave stdin open and never write to it.
if (!process.stdin.isTTY) setTimeout(() => process.stdin.bytesRead || process.stdin.destroy(), 1000).unref();

console.log("A tour of holdpoint. No answer changes anything, and Ctrl-C leaves.");
for (const [index, [caption, stop]] of Object.entries(tour).entries()) {
  console.log(`\n${index + 1}/${Object.keys(tour).length} ${caption}\n`);
  try {
    const result = await stop();
    if (result !== null) console.log("The agent gets:", result ?? "permission to go on");
  } catch (error) {
    if (!(error instanceof HoldpointError)) throw error;
    if (error.code === "cancelled") break;
    if (error.code === "suspended") console.log("Nobody answered, so nothing is decided. A real run would wait here.");
    else if (error.code === "blocked") console.log("The gate holds. A real run would end here.");
    else throw error;
  }
}
