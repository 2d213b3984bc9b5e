import * as v from "valibot";
import { expect, test } from "vitest";
import { HoldpointError } from "../common/error.ts";
import { readEdit } from "../inbox/refusals.ts";
import { checkedBy, reparsedBy, tellingEdit } from "./editing.ts";

const call = (input) => ({ id: "1", name: "pay", input });
const inCents = (input) => ({ amount: v.parse(v.object({ amount: v.number("Not a number.") }), input).amount * 100 });
const refusing = () => {
  throw new Error("Too much.");
};

test("an edit is checked by the tool's parser, and passed on as it was written", async () => {
  expect(await readEdit({ amount: 5 }, checkedBy(inCents), "en")).toEqual({ value: { amount: 5 } });
  expect((await readEdit({ amount: "5" }, checkedBy(inCents), "en")).refusal.message).toContain(
    "amount: Not a number.",
  );
  expect((await readEdit({ amount: 5 }, checkedBy(refusing), "en")).refusal.message).toContain("Too much.");
});

test("parsed arguments are offered for editing only if parsing them again leaves them as they are", async () => {
  const editing = await reparsedBy((input) => ({ amount: Math.round(input.amount) }), call({ amount: 5 }));
  expect(await readEdit({ amount: 6.2 }, editing, "en")).toEqual({ value: { amount: 6 } });
  for (const parse of [inCents, refusing]) expect(await reparsedBy(parse, call({ amount: 5 }))).toBeUndefined();
  const at = new Date(0);
  expect(await reparsedBy(() => ({ at }), call({ at: at.toJSON() }))).toBeUndefined();
  expect(await reparsedBy(() => ({ at: at.toJSON() }), call({ at }))).toBeUndefined();
});

test("work that fails after an edit says what ran, and any other failure is left as it is", async () => {
  expect(await tellingEdit("It was edited.", () => 1)).toBe(1);
  await expect(tellingEdit("It was edited.", refusing)).rejects.toMatchObject({
    message: "It was edited.\n\nToo much.",
    cause: { message: "Too much." },
  });
  await expect(tellingEdit(undefined, refusing)).rejects.toThrow(/^Too much.$/);
  const halt = new HoldpointError("suspended", "It waits.");
  await expect(tellingEdit("It was edited.", () => Promise.reject(halt))).rejects.toBe(halt);
});
