import type { GrantScope } from "../../machines/terms.ts";
import type { Block } from "../../renderers/view.ts";
import { HoldpointError } from "../common/error.ts";
import type { Locale } from "../common/locale.ts";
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

/** Refuses the call, and asks nobody. The model reads the reason. */
type Denial = { readonly tier: "deny"; readonly reason?: string | undefined };

/** `false` lets the call run unasked. */
type Fixed = Tier | ToolCheckpoint | "deny" | Denial | false;

// As a method, so that a rule may declare the type of its own tool's arguments.
type Computed = { rule(input: unknown, call: ToolCall): Fixed | Promise<Fixed> }["rule"];

export type ToolRule = Fixed | Computed;

/** Which tools need which tier, by name. `"*"` is for the tools that are not named. */
export type ToolPolicy = Readonly<Record<string, ToolRule>>;

/** What a policy file adds to a checkpoint. None of it is part of the call's identity. */
export interface Judged {
  /** Which parts of the call are held, and by which rules. */
  why(locale: Locale): Block;
  /** The call passes if a grant covers each of these. With none, no grant can cover it. */
  readonly needs: readonly Pick<GrantScope, "command" | "folder">[];
}

export type Held = ToolCheckpoint & { readonly id: string; readonly tier: Tier; readonly judged?: Judged | undefined };

export type Denied = Denial & { readonly id: string; why?(locale: Locale): string };

/** The `"*"` of a policy that was read from a file. It judges every tool, including those that a registry lists. */
export interface FileRule {
  (input: unknown, call: ToolCall): Omit<Held, "id"> | Omit<Denied, "id"> | false;
  /** Whether the file's rules let this tool run unasked. */
  frees(tool: string): boolean;
}

const REST = "*";
const TIERS: readonly unknown[] = ["MAY", "SHOULD", "MUST", "deny"];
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

/** Whether a tool that runs out of our hands may be left unguarded. */
export function leavesFree(policy: ToolPolicy, name: string, registry: Registry | undefined): boolean {
  const rule = ruleFor(policy, name, registry);
  return rule === false || (isFileRule(rule) && rule.frees(name) && !registered(registry, idOf(name)));
}

export function isDenial(rule: unknown): rule is Denial | "deny" {
  return rule === "deny" || (isPlain(rule) && rule.tier === "deny");
}

/** Undefined if this call may run unasked. */
export async function checkpointFor(
  policy: ToolPolicy,
  call: ToolCall,
  registry: Registry | undefined,
): Promise<Held | Denied | undefined> {
  const name = ruleName(policy, call, registry);
  const written = ruleFor(policy, name, registry);
  const rule = typeof written === "function" ? await written(call.input, call) : written;
  checkRule(name, rule);
  const id = idOf(name);
  if (isDenial(rule)) return { ...(rule !== "deny" && rule), tier: "deny", id };
  const held = rule === false ? undefined : heldBy(name, rule, registry);
  // A registry can make a policy file stricter, and never looser.
  const listed = isFileRule(written) ? registered(registry, id)?.tier : undefined;
  if (!listed || TIERS.indexOf(listed) <= TIERS.indexOf(held?.tier)) return held;
  return heldBy(name, { ...held, tier: listed } as ToolCheckpoint, registry);
}

/** The name that a tool's rule is under. */
export function ruleName(
  policy: ToolPolicy,
  { name, bareName }: Pick<ToolCall, "name" | "bareName">,
  registry: Registry | undefined,
): string {
  return bareName === undefined || Object.hasOwn(policy, name) || registered(registry, idOf(name)) ? name : bareName;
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
  const rest = policy[REST] ?? false;
  return isFileRule(rest) ? rest : (registered(registry, idOf(name))?.tier ?? rest);
}

function isFileRule(rule: unknown): rule is FileRule {
  return typeof rule === "function" && "frees" in rule;
}

function checkRule(name: string, rule: unknown): void {
  if (rule === false || TIERS.includes(rule)) return;
  if (!isPlain(rule)) {
    const given = typeof rule === "string" ? JSON.stringify(rule) : String(rule);
    throw invalid([name], `must give "MUST", "SHOULD", "MAY", "deny", a checkpoint or false, not ${given}.`);
  }
  if (rule.tier === "deny") {
    const idle = Object.keys(rule).find((field) => !["tier", "reason", "why"].includes(field));
    if (idle) throw invalid([name, idle], "has no effect, since a deny asks nobody. It takes only a reason.");
    if (typeof (rule.reason ?? "") !== "string") throw invalid([name, "reason"], "must be text.");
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
