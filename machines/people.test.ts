import { describe, expect, test } from "vitest";
import { ableCount, isListed, nameKey, namesPeople, standsAlone, whyIneligible, whyUncounted } from "./people.ts";

test("a name is the same in any case or spelling, and with spaces around it", () => {
  expect([" Lead ", "ＬＥＡＤ", "Straße"].map(nameKey)).toEqual(["lead", "lead", "strasse"]);
  expect(nameKey("a".repeat(300))).toHaveLength(256);
});

test("a group is listed for its members, and not for someone who takes its name", () => {
  expect(isListed("ops", ["@release"], ["staff", "Release"])).toBe(true);
  expect(isListed("ops", ["@release"], ["staff"])).toBe(false);
  expect(isListed("@release", ["@release"])).toBe(false);
  expect(isListed("ops", ["release"], ["release"])).toBe(false);
  expect(isListed("ops")).toBe(false);
});

describe.each([{ approvers: ["lead"] }, { except: ["author"] }, { quorum: 2 }])("a hold of %j", (hold) => {
  test("takes a reply only from a named person", () => {
    expect(namesPeople(hold)).toBe(true);
    expect(whyIneligible({ by: "lead", via: "web" }, hold)).toBeUndefined();
    for (const by of [undefined, "", " "]) expect(whyIneligible({ by }, hold)).toBe("nobody");
    for (const via of ["pipe", "default", "grant"]) expect(whyIneligible({ by: "lead", via }, hold)).toBe("nobody");
  });
});

test("an exception wins over the list of approvers, by name or by group", () => {
  const hold = { approvers: ["lead", "ops"], except: ["ops", "@interns"] };
  expect(whyIneligible({ by: "ops" }, hold)).toBe("excepted");
  expect(whyIneligible({ by: "lead", groups: ["interns"] }, hold)).toBe("excepted");
  expect(whyIneligible({ by: "guest" }, hold)).toBe("unlisted");
});

test("under a quorum a yes needs others, and a no or an edit does not", () => {
  const votes = [{ value: true }, { value: "ship" }, { value: false }, { value: true, input: {} }];
  expect(votes.map((vote) => standsAlone(vote, { quorum: 2 }))).toEqual([false, false, true, true]);
  expect(standsAlone({ value: true })).toBe(true);
});

test("a yes counts once, and after a phrase only from those who typed it", () => {
  const facts = { approvals: ["qa", "lead"], hold: { among: ["lead", "ops", "qa"] } };
  expect(["LEAD", "ops", "guest"].map((by) => whyUncounted({ by }, facts))).toEqual(["counted", undefined, "noPhrase"]);
  expect(whyUncounted({ by: "lead" }, {})).toBeUndefined();
});

test.each([
  [{}, Infinity],
  [{ approvers: ["lead", "@release"] }, Infinity],
  [{ approvers: ["lead", "LEAD", "ops"] }, 2],
  [{ approvers: ["lead", "ops", "qa"], except: ["OPS"] }, 2],
])("with %j, the number of people who may answer is %s", (hold, count) => expect(ableCount(hold)).toBe(count));
