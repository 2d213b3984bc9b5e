import { expect, test } from "vitest";
import { checkPolicy, checkpointFor, covers, heldBy, leavesFree } from "./policy.ts";

const tierOf = async (policy, call, registry?) =>
  (await checkpointFor(policy, { id: "1", input: {}, ...call }, registry))?.tier;

test("a tool in a namespace is held by the rule for its own name, or else by that for its bare name", async () => {
  const call = { name: "ops.deploy", bareName: "deploy" };
  expect(await tierOf({ deploy: "MUST" }, call)).toBe("MUST");
  expect(await tierOf({ deploy: false, "ops.deploy": "MUST" }, call)).toBe("MUST");
  expect(await tierOf({ deploy: false }, call, { "tool-ops-deploy": { tier: "MUST" } })).toBe("MUST");
});

test("a registry that is a list gives each tool its own entry", () => {
  const registry = [
    { id: "tool-search", tier: "MAY" },
    { id: "tool-deploy", tier: "MUST", description: "Deploying" },
  ];
  expect(heldBy("deploy", {}, registry)).toEqual({ id: "tool-deploy", tier: "MUST", description: "Deploying" });
});

test("only a tool whose rule is false, or that has none, is left free", () => {
  const policy = { search: false, deploy: "MAY", maybe: () => false };
  const names = ["search", "other", "deploy", "maybe"];
  expect(names.filter((name) => leavesFree(policy, name))).toEqual(["search", "other"]);
  expect(names.filter((name) => covers(policy, name))).toEqual(["deploy", "maybe"]);
});

test.each(["deny", { tier: "deny", reason: "No." }])("the rule %j denies a call", async (deploy) => {
  const rule = await checkpointFor({ deploy }, { id: "1", name: "deploy", input: {} });
  expect(rule).toStrictEqual({ tier: "deny", id: "tool-deploy", ...(deploy.reason && { reason: "No." }) });
});

test.each([
  [{ tier: "SHOULD", confirm: true }, "confirm"],
  [{ tier: "SHOULD", requires: ["confirm"] }, "requires"],
  [{ tier: "MUST", key: "always" }, "key"],
  [{ tier: "deny", reason: 1 }, "reason"],
])("the rule %j is refused at its %s", (deploy, field) => {
  const reading = () => checkPolicy({ deploy }) ?? heldBy("deploy", deploy);
  expect(reading).toThrow(expect.objectContaining({ code: "invalid", path: ["policy", "deploy", field] }));
});
