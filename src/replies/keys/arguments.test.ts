import { expect, test } from "vitest";
import { simpleArguments, textOfPart, withPart } from "./arguments.ts";

const input = { order: "1042", amount: 40, urgent: true, items: [1] };

test("a text or a number is edited on its own, and keeps its type", () => {
  expect(simpleArguments(input)).toEqual(["order", "amount"]);
  expect(textOfPart(input, "amount")).toBe("40");
  expect(withPart(input, "amount", " -12.5 ", "en")).toEqual({ value: { ...input, amount: -12.5 } });
  expect(withPart(input, "order", "7", "en")).toEqual({ value: { ...input, order: "7" } });
});

test.each(["", " ", "1,5", "0x10", "1e999", "forty"])("%j is not taken for a number", (text) => {
  expect(withPart(input, "amount", text, "en").refusal.message).toMatch(/Type a number/);
});
