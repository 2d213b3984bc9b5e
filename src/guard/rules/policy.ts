// Makes a policy that the guard and every adapter take, from a function that judges calls by a file's rules.
import { sortOfTool } from "../../stops/calls/known-tools.ts";
import type { Call } from "../../stops/spec/call.ts";
import type { ToolCall } from "../call.ts";
import { callData } from "../checkpoint.ts";
import type { FileRule, Judged, ToolPolicy } from "../policy.ts";
import type { Judgement } from "./judge.ts";
import { whyDenied, whyHeld } from "./why.ts";

/** It names no tool, so one file serves agents that have different tools. */
export function policyFrom(judge: (call: Call & Pick<ToolCall, "bareName">) => Judgement): ToolPolicy {
  const rule = (_input: unknown, call: ToolCall): ReturnType<FileRule> => {
    const judgement = judge({ ...callData(call), bareName: call.bareName });
    const { tier, phrase, hold } = judgement;
    if (tier === "free") return false;
    if (tier === "deny") return { tier, why: (locale) => whyDenied(judgement, locale) };
    const judged: Judged = { why: (locale) => whyHeld(judgement, locale), needs: needsOf(judgement, call.name) };
    return { tier, ...(phrase && { phrase }), ...(hold && { hold }), judged };
  };
  const frees = (tool: string): boolean => !sortOfTool(tool) && judge({ tool }).tier === "free";
  return { "*": Object.assign(rule, { frees }) satisfies FileRule };
}

function needsOf({ actions }: Judgement, tool: string): Judged["needs"] {
  const sort = sortOfTool(tool);
  if (!sort) return [{}];
  const scopes = new Set(actions.filter(({ tier }) => tier !== "free").map(({ scope }) => scope));
  if (scopes.has(undefined)) return [];
  return [...scopes].map((scope) => (sort === "shell" ? { command: scope } : { folder: scope }));
}
