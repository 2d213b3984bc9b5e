import { renderView } from "../../renderers/index.ts";
import type { FlowFile } from "../../src/flows/index.ts";
import { createHoldpoint, type HoldpointOptions, type Prompt } from "../../src/index.ts";
import { type ScriptedReply, scriptedHost } from "../../src/testing/scripted-host.ts";

export const NOW = "2027-01-15T08:30:00Z";

export const now = () => new Date(NOW);

/** A file in memory, which keeps each text that was written to it. */
export function fileOf(text: string, name = "file.yaml") {
  const file = {
    name,
    text,
    writes: [] as string[],
    read: () => file.text,
    write(next: string) {
      file.writes.push(next);
      file.text = next;
    },
    readOutput: (path: string) => (path === "out/a.md" ? { text: "Findings of a\n" } : { fault: "missing" as const }),
  };
  return file satisfies FlowFile;
}

/** A strict `ctx` that gives these replies. */
export function replying(replies: ScriptedReply[], options: HoldpointOptions = {}) {
  const host = scriptedHost(replies);
  return {
    ctx: createHoldpoint({ host, strict: true, ...options }),
    prompts: host.prompts,
    screen: (index = 0) => screenOf(host.prompts.at(index)),
  };
}

export function screenOf(prompt: Prompt | undefined): string {
  return prompt ? renderView(prompt.view, { format: "plain", width: 200 }).replace(/ +/g, " ") : "";
}

export function keysOf(prompt: Prompt | undefined): string[] {
  return prompt?.expects === "answer" && "options" in prompt.input ? prompt.input.options.map(({ key }) => key) : [];
}

export function brainstormOf(score: number | string = 74, threads = "[Who pays?]"): string {
  return `session_id: shed-1 # kept
iteration: 4
ems: { global: ${score}, initial: 50 }
decisions:
  - Lend for three days
open_threads: ${threads}
brief_v0: A shared shed.
techniques_applied: [Five Whys]
`;
}

/** `a` is complete and `b` is next. Only `c` is required. */
export const PROGRESS = `# plan
project_name: Shed
orchestration_mode: standard # or auto
last_updated: "2026-01-01T00:00:00Z"
current_phase: one
current_workflow: a
session_count: 1
phases:
  one:
    status: in-progress
    workflows:
      a:
        status: complete
        completed_at: "2026-01-01T00:00:00Z"
        output_file: out/a.md
      b:
        status: pending # b
        agent: writer
  two:
    status: pending # two
    workflows:
      c:
        status: pending # c
        required: true
      d: { status: pending }
`;
