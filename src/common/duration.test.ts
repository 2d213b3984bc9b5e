import { expect, test } from "vitest";
import { durationMs } from "./duration.ts";

test("reads each unit", () => {
  expect(["0s", "45s", "30m", "2h", "90d"].map(durationMs)).toEqual([0, 45_000, 1_800_000, 7_200_000, 7_776_000_000]);
});

test.each(["", "90", "d", "-1d", "1.5h", "1e3s", "30M", "2w", "1h30m", " 1d", "1d\n", `${"9".repeat(20)}d`])(
  "refuses %j",
  (text) => expect(durationMs(text)).toBeUndefined(),
);
