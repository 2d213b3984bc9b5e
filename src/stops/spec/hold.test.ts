import { expect, test } from "vitest";
import { render } from "../render.ts";

const must = {
  tier: "MUST",
  condition: "it is safe",
  next: "deploy",
  rationalizations: [{ excuse: "a", reality: "b" }],
};
const review = { type: "validation", title: "Brief", data: { context: "x", item_to_validate: "y" } };

function warningsOf(spec) {
  const warnings = [];
  render(spec, { onWarning: (text) => warnings.push(text) });
  return warnings;
}

test.each([must, review, { kind: "confirm", question: "Go?" }])("a hold is drawn in words on %j", (spec) => {
  const hold = { deadline: "30m", approvers: ["lead", "@release"], except: ["author"] };
  expect(render({ ...spec, hold }, { format: "plain" })).toMatch(
    /Approvers: +lead, @release\n +May not approve: author\n +Deadline: +30m after it is first asked/,
  );
  expect(warningsOf({ ...spec, hold })).toEqual(warningsOf(spec));
});

test.each([
  [{ deadline: 30 }, /^hold.deadline: must be text such as 30m/],
  [{ deadline: "soon" }, /^hold.deadline: must be a time span/],
  [{ deadline: "0s" }, /^hold.deadline/],
  [{ deadline: "2030-02-30T10:00:00Z" }, /^hold.deadline/],
  [{ deadline: "2030-02-01T10:00" }, /with its zone/],
  [{ deadline: "1h", aprovers: ["lead"] }, /^hold.aprovers: is not enforced. Did you mean "approvers"/],
  [{ quorum: 2, timeout: "1h" }, /^hold.timeout: .* "deadline"/],
  [{ approvers: [] }, /^hold.approvers: is empty/],
  [{ approvers: "lead" }, /^hold.approvers: must be a list/],
  [{ approvers: null }, /^hold.approvers/],
  [{ quorum: 0 }, /^hold.quorum: must be at least 1/],
  [
    { approvers: ["lead", "LEAD", "author"], except: ["Author"], quorum: 2 },
    /leaves 1 who may approve, and it takes 2/,
  ],
])("the hold %j is refused", (hold, message) => {
  expect(() => render({ ...must, hold })).toThrow(message);
});

test.each([
  [{ tier: "MAY", action: "Go", hold: { quorum: 2 } }, /only for a MUST/],
  [{ type: "info-only", hold: { deadline: "1h" } }, /asks nothing/],
  [{ ...must, requires: ["check"], hold: { approvers: ["lead"] } }, /requires only its check/],
  [{ ...must, hold: { deadline: "1h" }, volatile: ["hold.deadline"] }, /cannot be volatile/],
  [{ ...must, call: { tool: "x" }, volatile: ["call"] }, /cannot be volatile/],
])("%j is refused, since it would look enforced and not be", (spec, message) => {
  expect(() => render(spec)).toThrow(message);
});

test.each([
  ["approvers", ["lead"], "hold.approvers"],
  ["quorum", 2, "hold.quorum"],
  ["timeout", "5m", "hold.deadline"],
  ["hodl", { deadline: "5m" }, 'Did you mean "hold"'],
  ["hold", { reason: "audit" }, "needs one of deadline"],
  ["hold", { approver: ["lead"] }, 'Nothing in it is enforced. For "approver", did you mean "approvers"?'],
  ["hold", { timeout: "5m" }, 'did you mean "deadline"?'],
  ["hold", [{ approvers: ["lead"] }], "in a map"],
])("%s outside a hold is shown as data, and its warning points there", (key, value, hint) => {
  for (const spec of [must, review]) {
    expect(warningsOf({ ...spec, [key]: value }).join()).toContain(hint);
    expect(render({ ...spec, [key]: value }).toLowerCase()).toContain(key);
  }
});
