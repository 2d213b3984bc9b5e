import { type Change, edited } from "../../documents/edit.ts";
import { member, membersOf, type Scalar, type Tree } from "../../documents/tree.ts";
import type { FlowFile } from "../file.ts";
import type { Phase, Progress, Status, Workflow } from "./progress.ts";
import { phaseStatus } from "./status.ts";

export interface Writing {
  /** The progress, as YAML or JSON. */
  readonly file: FlowFile;
  /** The clock for the times that are written in it. */
  readonly now?: (() => Date | number) | undefined;
}

/** Writes the changes and `last_updated`. `progress` must have just been read, or an edit made since would be lost. */
export async function update(
  { file, now = Date.now }: Writing,
  { document }: Progress,
  changes: (time: string) => Change[] = () => [],
): Promise<void> {
  const time = new Date(now()).toISOString().replace(/\.\d+Z$/, "Z");
  await file.write(edited(document, [...changes(time), ...set(document.root, { last_updated: time })]));
}

export function set(map: Tree, values: Readonly<Record<string, Scalar>>): Change[] {
  return Object.entries(values).map(([key, value]) => ({ map, key, value }));
}

/** Sets a workflow's status, and its phase's to match. A status that is already right keeps its spelling. */
export function mark(
  { phases }: Progress,
  workflow: Workflow,
  status: Status,
  values: Readonly<Record<string, Scalar>> = {},
): Change[] {
  const phase = phases.find(({ code }) => code === workflow.phase) as Phase;
  const after = phase.workflows.map((each) => (each === workflow ? { status } : each));
  const overall = phaseStatus(after, phase.written);
  const moves = workflow.status !== status;
  const own = membersOf(workflow.tree)
    ? set(workflow.tree, moves ? { status, ...values } : values)
    : set(member(phase.tree, "workflows") as Tree, moves ? { [workflow.code]: status } : {});
  return phase.written && phase.written !== overall ? [...own, ...set(phase.tree, { status: overall })] : own;
}

export function pointAt({ document }: Progress, { code, phase }: Workflow): Change[] {
  return set(document.root, { current_phase: phase, current_workflow: code });
}

/** Makes a workflow the next one. One that was complete or skipped is pending again. */
export function jumpTo(progress: Progress, workflow: Workflow): Change[] {
  const status = workflow.status === "in-progress" ? "in-progress" : "pending";
  const cleared = member(workflow.tree, "completed_at") && { completed_at: null };
  return [...mark(progress, workflow, status, cleared), ...pointAt(progress, workflow)];
}
