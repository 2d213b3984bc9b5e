import { expect, test } from "vitest";
import { toolCallTable } from "./tool-call.ts";

test.each([
  ["held", { type: "answer", value: false }, "refused"],
  ["held", { type: "cancel" }, "refused"],
  ["held", { type: "expire" }, "refused"],
  ["approved", { type: "start", first: true }, "running"],
  ["approved", { type: "start", first: false, rerunApproved: true }, "running"],
  ["approved", { type: "start", first: false, rerunApproved: false }, undefined],
  ["approved", { type: "start", first: true, grantLapsed: true }, "held"],
  ["running", { type: "finish" }, "done"],
  ["running", { type: "fail" }, "failed"],
  ["running", { type: "resubmit" }, "held"],
  ["failed", { type: "resubmit" }, "held"],
  ["done", { type: "resubmit" }, undefined],
  ["refused", { type: "answer", value: true }, undefined],
])("a call that is %s, on %j, becomes %s", (state, event, next) => {
  expect(toolCallTable.next(state, event, {})).toBe(next);
});
