import { expect, test, vi } from "vitest";
import { createHoldpoint } from "../index.ts";
import { scriptedHost } from "../testing/index.ts";
import { normalize } from "./normalize.ts";

test.each([undefined, "NFD"])("ordinary text gets the engine's form %s", (form) => {
  const text = "Việt e\u0301\u0316 \u1112\u1161\u11ab ﬁ Å ".repeat(20);
  expect(normalize(text, form)).toBe(text.normalize(form));
});

test("no long run of marks in a label, an id, a phrase or a reply is given to the engine", async () => {
  const marks = `a${"\u0301\u0316".repeat(500)}`;
  const native = vi.spyOn(String.prototype, "normalize");
  const ctx = createHoldpoint({ host: scriptedHost([`b${marks}`, marks, `b${marks}`, marks]) });
  expect(await ctx.ask({ kind: "choice", question: "Which?", options: [marks, "Other"] })).toBe(marks);
  await ctx.must({ id: "ship-it", condition: "Ready", phrase: marks });
  await expect(ctx.must({ id: marks, condition: "Ready" })).rejects.toMatchObject({ code: "invalid" });
  const texts = native.mock.contexts.map(String);
  native.mockRestore();
  expect(texts.some((text) => text.includes("\u0316"))).toBe(true);
  expect(texts.filter((text) => /\p{M}{31}/u.test(text))).toEqual([]);
});
