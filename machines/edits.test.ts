import { describe, expect, test } from "vitest";
import { editorSaidYes, isStricter, owesQuorum } from "./edits.ts";
import { toolCallTable } from "./tool-call.ts";

const must = (more?) => ({ tier: "MUST", requires: ["confirm"], ...more });

describe("an edit's rule", () => {
  test.each([
    ["a SHOULD after a MAY", { tier: "SHOULD" }, { tier: "MAY" }],
    ["a MUST after a SHOULD", { tier: "MUST" }, { tier: "SHOULD" }],
    ["one more question", must({ requires: ["confirm", "phrase"] }), must()],
    ["a phrase", must({ phrase: "ship" }), must()],
    ["a quorum", must({ quorum: 2 }), must()],
    ["a larger quorum", must({ quorum: 3 }), must({ quorum: 2 })],
    ["approvers", must({ approvers: ["lead"] }), must()],
    ["fewer approvers", must({ approvers: ["lead"] }), must({ approvers: ["lead", "ops"] })],
    ["fewer groups", must({ approvers: ["@release"] }), must({ approvers: ["@release", "@staff"] })],
    ["an exception", must({ except: ["author"] }), must()],
    ["a named person", must({ except: [] }), must()],
    ["one more exception", must({ except: ["author", "ops"] }), must({ except: ["author"] })],
  ])("is stricter if it asks for %s, and not the other way round", (_, more, less) => {
    expect([isStricter(more, less), isStricter(less, more), isStricter(more, more)]).toEqual([true, false, false]);
  });

  test("is stricter with another phrase, and not with a check or the same names in another case", () => {
    expect(isStricter(must({ phrase: "drop" }), must({ phrase: "ship" }))).toBe(true);
    expect(isStricter(must({ requires: ["check", "confirm"] }), must())).toBe(false);
    expect(isStricter(must({ approvers: ["LEAD"] }), must({ approvers: ["lead"] }))).toBe(false);
  });
});

test.each([
  ["is approved if the policy lets it by", must(), undefined, "approved"],
  ["is approved under the same terms", must(), must(), "approved"],
  ["is approved under lesser terms", must({ requires: ["check", "confirm"] }), { tier: "MAY" }, "approved"],
  ["is held under stricter terms", { tier: "SHOULD" }, must(), "held"],
  ["is held if the phrase was typed for the old input", must({ requires: ["phrase", "confirm"] }), must(), "held"],
  ["is held if others said yes to the old input", must({ quorum: 2 }), must({ quorum: 2 }), "held"],
  ["is refused if the policy denies it", must(), { tier: "deny" }, "refused"],
])("an edited call %s", (_, before, after, state) => {
  expect(toolCallTable.next("held", { type: "edit", before, after }, {})).toBe(state);
});

test("the editor of a call that asks one question has given a whole yes", () => {
  expect(editorSaidYes({ tier: "SHOULD" }, undefined)).toBe(true);
});

test("an edit still owes the quorum that it was made under, unless its own rule asks as much", () => {
  expect(owesQuorum(must({ quorum: 2 }), must({ phrase: "ship" }))).toBe(true);
  expect(owesQuorum(must({ quorum: 2 }), must({ quorum: 2, phrase: "ship" }))).toBe(false);
  expect(owesQuorum(must({ approvers: ["lead"] }), must({ phrase: "ship" }))).toBe(false);
});
