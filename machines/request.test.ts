import { describe, expect, test } from "vitest";
import { requestTable } from "./request.ts";

const expires = "2030-01-01T00:00:00Z";
const next = (state, type, facts = {}, vote = {}) => requestTable.next(state, { type, ...vote }, facts);

test("a yes leaves a request open until it is the last of its quorum", () => {
  const yes = (approvals, by = "qa") =>
    ["approval", "answer"].map((type) => next("open", type, { hold: { quorum: 3 }, approvals }, { by, value: true }));
  expect(yes(undefined)).toEqual(["open", undefined]);
  expect(yes(["lead"])).toEqual(["open", undefined]);
  expect(yes(["lead", "ops"])).toEqual([undefined, "answered"]);
  expect(yes(["lead"], "lead")).toEqual([undefined, undefined]);
  expect(yes(["lead"], "")).toEqual([undefined, undefined]);
  expect(next("open", "approval")).toBeUndefined();
});

test("only a request with a deadline expires, and its record is believed when it is read back", () => {
  expect(next("open", "expired")).toBeUndefined();
  expect(next("open", "expired", { hold: { quorum: 2 } })).toBeUndefined();
  expect(next("open", "expired", { hold: { expires } })).toBe("expired");
});

test("an answer is replayed unless it was a secret, and is delivered once", () => {
  expect([next("answered", "replay"), next("answered", "replay", { secret: true })]).toEqual(["answered", undefined]);
  expect([next("answered", "delivered"), next("used", "delivered")]).toEqual(["used", undefined]);
});

describe("an expiry", () => {
  test("is replayed and used up as an answer is", () => {
    expect(["replay", "delivered", "stop.ended"].map((type) => next("expired", type))).toEqual([
      "expired",
      "used",
      "used",
    ]);
    expect(next("expired", "stop.ended", { lasting: true })).toBeUndefined();
  });

  test("cannot be caught on a MUST", () => {
    expect([next("expired", "catch"), next("expired", "catch", { must: true })]).toEqual(["expired", undefined]);
  });
});
