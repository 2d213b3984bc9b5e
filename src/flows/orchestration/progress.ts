import { quote } from "../../common/messages.ts";
import { type Editable, parseEditable } from "../../documents/editable.ts";
import { fault, lineAt, type Source } from "../../documents/source.ts";
import { isBlank, type Members, member, membersOf, normalized, type Tree, textOf } from "../../documents/tree.ts";
import type { FlowFile } from "../file.ts";
import type { Mode } from "./machine.ts";

export type Status = "pending" | "in-progress" | "complete" | "skipped";

/** A workflow of the progress file. */
export interface Workflow {
  /** Its key in the file's `workflows` map. */
  readonly code: string;
  readonly name: string;
  readonly phase: string;
  readonly status: Status;
  readonly required: boolean;
  readonly agent: string | undefined;
  readonly tree: Tree;
}

export interface Phase {
  readonly code: string;
  readonly name: string;
  /** The status written in the file, which may lag behind the statuses of its workflows. */
  readonly written: Status | undefined;
  readonly workflows: readonly Workflow[];
  readonly tree: Tree;
}

export interface Progress {
  readonly document: Editable;
  readonly project: string | undefined;
  readonly mode: Mode;
  readonly session: number | undefined;
  readonly current: string | undefined;
  readonly phases: readonly Phase[];
  readonly workflows: readonly Workflow[];
}

/** Each value, and the other ways in which people write it. */
type Spellings<Value extends string> = Readonly<Record<Value, readonly string[]>>;

const STATUSES: Spellings<Status> = {
  pending: ["todo", "notstarted"],
  "in-progress": ["started", "running"],
  complete: ["completed", "done", "finished"],
  skipped: ["skip"],
};
const MODES: Spellings<Mode> = { auto: ["automatic"], standard: [], manual: [] };
const FLAGS = { true: ["yes", "y", "on", "1"], false: ["no", "n", "off", "0"] };

export async function loadProgress(file: FlowFile, earlier?: Progress): Promise<Progress> {
  const text = await file.read();
  return text === earlier?.document.text ? earlier : readProgress({ name: file.name, text });
}

function readProgress(source: Source): Progress {
  const document = parseEditable(source);
  const { root } = document;
  const listed = member(root, "phases");
  if (!listed) throw fault(source, root.offset, "has no phases. Add a map of phases, each with its workflows.");
  const phases = Array.from(mapOf(source, "phases", listed), ([code, tree]) => phaseOf(source, code, tree));
  const workflows = phases.flatMap((phase) => phase.workflows);
  const seen = new Map<string, Workflow>();
  for (const workflow of workflows) {
    const other = seen.get(workflow.code);
    if (other) {
      const taken = `${quote(workflow.code)} is also the code of the workflow on line ${lineAt(source.text, other.tree.offset)}`;
      throw fault(source, workflow.tree.offset, `${taken}. Rename one.`);
    }
    seen.set(workflow.code, workflow);
  }
  const count = member(root, "session_count");
  if (count && !/^\d{1,9}(?:\.0+)?$/.test(textOf(count) ?? ""))
    throw fault(source, count.offset, "session_count must be a whole number.");
  return {
    document,
    project: textOf(member(root, "project_name")),
    mode: oneOf(source, "orchestration_mode", member(root, "orchestration_mode"), MODES) ?? "standard",
    session: count && Number(textOf(count)),
    current: textOf(member(root, "current_workflow")),
    phases,
    workflows,
  };
}

function phaseOf(source: Source, code: string, tree: Tree): Phase {
  const members = mapOf(source, `The phase ${quote(code)}`, tree);
  const listed = member(tree, "workflows");
  const keys = [...members.keys()].map(normalized);
  // A misspelt or badly indented `workflows` is an error. Otherwise the phase would look empty and be skipped in
  // silence.
  if (!keys.includes("workflows") && [...members.values()].some(membersOf))
    throw fault(source, tree.offset, `The phase ${quote(code)} has no workflows key. Put its workflows under one.`);
  const workflows = Array.from(mapOf(source, "workflows", listed), ([key, each]) =>
    workflowOf(source, code, key, each),
  );
  const written = oneOf(source, "status", member(tree, "status"), STATUSES);
  const open = written === "skipped" && workflows.find(isOpen);
  if (open) {
    const clash = `${quote(open.code)} is ${open.status}, but its phase is skipped`;
    throw fault(source, open.tree.offset, `${clash}. Mark it skipped too, or change the phase's status.`);
  }
  return { code, name: textOf(member(tree, "name")) ?? code, written, workflows, tree };
}

/** `code: pending` is short for a map that holds only the status. */
function workflowOf(source: Source, phase: string, code: string, tree: Tree): Workflow {
  if (code.trim() === "") throw fault(source, tree.offset, "A workflow has an empty code. Give it one.");
  const status = membersOf(tree) || isBlank(tree) ? member(tree, "status") : tree;
  return {
    code,
    name: textOf(member(tree, "name")) ?? code,
    phase,
    status: oneOf(source, "status", status, STATUSES) ?? "pending",
    required: oneOf(source, "required", member(tree, "required"), FLAGS) === "true",
    agent: textOf(member(tree, "agent")),
    tree,
  };
}

export function isOpen({ status }: Pick<Workflow, "status">): boolean {
  return status === "pending" || status === "in-progress";
}

function mapOf(source: Source, what: string, tree: Tree | undefined): Members {
  if (!tree || isBlank(tree) || (Array.isArray(tree.value) && tree.value.length === 0)) return new Map();
  const members = membersOf(tree);
  if (!members) throw fault(source, tree.offset, `${what} must be a map. Write each entry as "key:", with no dash.`);
  return members;
}

function oneOf<Value extends string>(
  source: Source,
  key: string,
  tree: Tree | undefined,
  spellings: Spellings<Value>,
): Value | undefined {
  if (!tree) return undefined;
  const text = textOf(tree) ?? "";
  const values = Object.keys(spellings) as Value[];
  const value = values.find(
    (each) => normalized(each) === normalized(text) || spellings[each].includes(normalized(text)),
  );
  if (value) return value;
  throw fault(source, tree.offset, `${key} must be one of ${values.join(", ")}${text && `, not ${quote(text)}`}.`);
}
