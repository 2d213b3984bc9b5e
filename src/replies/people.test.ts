import { expect, test } from "vitest";
import { whyNotTheirs } from "./people.ts";

test("only someone who has not signed in is told that a group needs it", () => {
  const prompt = { hold: { approvers: ["@ops"] }, locale: "en" } as const;
  expect(whyNotTheirs(prompt, "intern")).toContain("where people sign in");
  expect(whyNotTheirs(prompt, "intern", { groups: [] })).toMatch(/^"intern" is not one of its approvers\. (?!A group)/);
});
