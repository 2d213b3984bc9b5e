import type { Data } from "../../documents/tree.ts";
import type { Brainstorm, Loss } from "./brainstorm.ts";

/** What the gate adds to the session's state. */
export interface GateState {
  /** In Markdown. */
  readonly exploration_summary: string;
  readonly generation_ready: boolean;
  readonly output_mode: "full" | "quick";
  readonly preview_requested: boolean;
}

export interface GenerationContext extends Omit<GateState, "exploration_summary"> {
  readonly final_ems: number;
  readonly final_decisions: Data[];
  readonly open_threads_to_include: Data[];
  readonly techniques_summary: Data[];
}

export type FinishOutcome = (
  | { readonly action: "generate" | "preview"; readonly context: GenerationContext }
  | { readonly action: "continue" | "restart" }
  | { readonly action: "save"; readonly session_id: string }
  | { readonly action: "free"; readonly freeText: string }
) & {
  /** All that the file holds, with the gate's four values. */
  readonly state: GateState & { readonly [key: string]: unknown };
  /** What could not be read, if the state was damaged. */
  readonly lost?: readonly Loss[];
};

export function generationContext(brainstorm: Brainstorm, gate: GateState, keepThreads: boolean): GenerationContext {
  return {
    generation_ready: gate.generation_ready,
    output_mode: gate.output_mode,
    preview_requested: gate.preview_requested,
    final_ems: brainstorm.score as number,
    final_decisions: brainstorm.decisions,
    open_threads_to_include: keepThreads ? brainstorm.threads : [],
    techniques_summary: brainstorm.techniques,
  };
}
