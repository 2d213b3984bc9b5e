import { expect, test } from "vitest";
import { mayTakeOver } from "./takeover.ts";

const left = (more?) => ({ state: "answered", refusal: false, overdue: false, spent: false, ...more });

test("a call goes on with a dead hook's open request, or with its unused yes", () => {
  expect(mayTakeOver(["used", "answered", "open"].map((state) => left({ state })))).toBe(true);
});

test.each([
  { refusal: true },
  { overdue: true },
  { spent: true },
  ...["cancelled", "withdrawn", "expired", "stale"].map((state) => ({ state })),
])("a call is asked about afresh if one of those requests has %j", (facts) => {
  expect(mayTakeOver([left(), left(facts)])).toBe(false);
});
