import type { Block } from "../../renderers/view.ts";
import { HoldpointError } from "../common/error.ts";
import { isPlain } from "../stops/calls/literal.ts";
import type { Registry } from "../stops/checkpoints/registry.ts";
import type { CheckpointSpec, Tier } from "../stops/checkpoints/spec.ts";
import type { ToolCall } from "./call.ts";

type Fields<Spec> = Spec extends { options: unknown } ? never : Omit<Spec, "tier" | "key" | "volatile" | "call">;

/** A checkpoint for a tool. The tier may be left to a registry. */
export type ToolCheckpoint = Fields<CheckpointSpec> & {
  readonly tier?: Tier | undefined;
  /** For a MUST: passes only by giving `true`. After an edit, it is given the edited call. */
  readonly check?: ((call: ToolCall & { readonly tool: string }) => boolean | Promise<boolean>) | undefined;
  /** Draws the call in the rule's own way. Its arguments are still shown as well. */
  view?(
    input: unknown,
    call: ToolCall,
  ): readonly (Block | { readonly block: "diff"; readonly before: string; readonly after: string })[];
};

/** `false` lets the call run unasked. */
type Fixed = Tier | ToolCheckpoint | false;

// As a method, so that a rule may declare the type of its own tool's arguments.
type Computed = { rule(input: unknown, call: ToolCall): Fixed | Promise<Fixed> }["rule"];

export type ToolRule = Fixed | Computed;

/** Which tools need which tier, by name. `"*"` is for the tools that are not named. */
export type ToolPolicy = Readonly<Record<string, ToolRule>>;

export type Held = ToolCheckpoint & { readonly id: string; readonly tier: Tier };

const REST = "*";
const TIERS: readonly unknown[] = ["MUST", "SHOULD", "MAY"];
const CONDITIONS = ["check", "phrase", "confirm", "requires"];

/** Refuses a wrong rule now, and not at the first call. A misspelt name would leave its tool unguarded. */
export function checkPolicy(policy: ToolPolicy, tools?: readonly string[]): void {
  if (!isPlain(policy)) throw invalid([], 'must map tool names to tiers, such as { deploy: "MUST" }.');
  for (const [name, rule] of Object.entries(policy)) {
    if (typeof rule !== "function") checkRule(name, rule);
    if (name === REST || !tools || tools.includes(name)) continue;
    throw invalid([name], `matches no tool. The tools are ${tools.join(", ") || "none"}.`);
  }
}

/** False if no call to this tool can be held, whatever its arguments. */
export function covers(policy: ToolPolicy, name: string, registry: Registry | undefined): boolean {
  return ruleFor(policy, name, registry) !== false;
}

/** Undefined if this call may run unasked. */
export async function checkpointFor(
  policy: ToolPolicy,
  call: ToolCall,
  registry: Registry | undefined,
): Promise<Held | undefined> {
  const written = ruleFor(policy, call.name, registry);
  const rule = typeof written === "function" ? await written(call.input, call) : written;
  checkRule(call.name, rule);
  return rule === false ? undefined : heldBy(call.name, rule, registry);
}

export function heldBy(name: string, rule: Tier | ToolCheckpoint, registry: Registry | undefined): Held {
  const checkpoint: ToolCheckpoint = typeof rule === "string" ? { tier: rule } : rule;
  const id = checkpoint.id ?? idOf(name);
  const entry = registered(registry, id);
  const tier = checkpoint.tier ?? entry?.tier;
  if (!tier) throw invalid([name, "tier"], `is missing. Add it, or put "${id}" in the registry.`);
  // Only a MUST enforces `check` and `phrase`. Reject them on other tiers, where they would be silently ignored.
  const idle = tier !== "MUST" && CONDITIONS.find((field) => Object(checkpoint)[field] != null);
  if (idle) throw invalid([name, idle], `holds only a MUST, and this is a ${tier}. Remove it, or make it a MUST.`);
  return { ...checkpoint, id, tier, description: checkpoint.description ?? (entry?.description || undefined) };
}

function ruleFor(policy: ToolPolicy, name: string, registry: Registry | undefined): ToolRule {
  if (Object.hasOwn(policy, name)) return policy[name] as ToolRule;
  return registered(registry, idOf(name))?.tier ?? policy[REST] ?? false;
}

function checkRule(name: string, rule: unknown): void {
  if (rule === false || TIERS.includes(rule)) return;
  if (!isPlain(rule)) {
    const given = typeof rule === "string" ? JSON.stringify(rule) : String(rule);
    throw invalid([name], `must give "MUST", "SHOULD", "MAY", a checkpoint or false, not ${given}.`);
  }
  const extra = ["options", "key", "volatile"].find((field) => rule[field] !== undefined);
  if (extra) throw invalid([name, extra], "cannot be set: the answer is a yes or a no to one exact call. Remove it.");
}

function registered(registry: Registry = [], id: string): { tier: Tier; description?: string | undefined } | undefined {
  if (Array.isArray(registry)) return registry.find((entry) => entry.id === id);
  return Object.entries(registry).find(([name]) => name === id)?.[1];
}

/** `deleteFile` and `delete_file` give `tool-delete-file`. */
function idOf(name: string): string {
  const words = name.replace(/([a-z0-9])(?=[A-Z])/g, "$1 ").toLowerCase();
  return ["tool", ...(words.match(/[a-z0-9]+/g) ?? [])].join("-");
}

function invalid(keys: readonly string[], message: string): HoldpointError {
  const path = ["policy", ...keys];
  return new HoldpointError("invalid", `${path.join(".")}: ${message}`, { path });
}
