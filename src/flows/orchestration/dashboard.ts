import { member, textOf } from "../../documents/tree.ts";
import type { Block } from "../../index.ts";
import type { OrchestrationWords } from "../../locales/orchestration.ts";
import { heading, list, paragraph } from "../blocks.ts";
import type { FlowFile } from "../file.ts";
import type { Health } from "./health.ts";
import { isOpen, type Progress, type Workflow } from "./progress.ts";
import { type Counts, countsOf, lastOf, nextOf, phaseStatus } from "./status.ts";

const TONES = { healthy: "good", moderate: "good", low: "warn", unknown: "warn", critical: "bad" } as const;

export function titleOf({ project }: Progress, words: OrchestrationWords): string {
  return project ? `${words.title} -- ${project}` : words.title;
}

export function nameOf({ name, code }: Workflow): string {
  return name === code ? code : `${name} (${code})`;
}

export function dashboard(progress: Progress, health: Health, words: OrchestrationWords): Block[] {
  const { session, phases, workflows } = progress;
  const [last, next, counts] = [lastOf(progress), nextOf(progress), countsOf(workflows)];
  const opening = joined(session ? words.session(session) : undefined, last && words.justCompleted(nameOf(last)));
  const rows = phases.map(({ name, written, workflows }) => {
    const { complete, total, skipped } = countsOf(workflows);
    return [name, words.statuses[phaseStatus(workflows, written)], withSkips(`${complete}/${total}`, skipped, words)];
  });
  const fields = [
    { label: words.health, value: words.healths[health], tone: TONES[health] },
    ...(next ? [{ label: words.next, value: nameOf(next), tone: "strong" as const }] : []),
  ];
  const where = next && joined(words.inPhase(phaseName(progress, next)), next.agent && words.byAgent(next.agent));
  return [
    ...(opening ? [paragraph(opening, "strong")] : []),
    ...phaseSummary(progress, last, words),
    ...(rows.length > 0 ? [{ block: "table", columns: words.columns, rows } as const] : []),
    { block: "meter", rows: [{ label: words.overall, ratio: counts.percent / 100, text: figure(counts, words) }] },
    { block: "fields", fields },
    paragraph(where ?? words.nothingLeft, where ? undefined : "good"),
  ];
}

/** The summary of the last workflow's phase. Empty while that phase still has workflows to do. */
function phaseSummary({ phases }: Progress, last: Workflow | undefined, words: OrchestrationWords): Block[] {
  const phase = phases.find(({ code }) => code === last?.phase);
  if (!phase || phase.workflows.some(isOpen)) return [];
  const lines = phase.workflows.map((workflow) => {
    const output = workflow.status === "complete" && outputFileOf(workflow);
    return `${nameOf(workflow)}: ${words.statuses[workflow.status]}${output ? ` (${output})` : ""}`;
  });
  return [heading(words.phaseComplete(phase.name)), list(lines)];
}

/** The message after a save: the progress so far, and how to resume. */
export function savedMessage(progress: Progress, resume: string | undefined, words: OrchestrationWords): Block[] {
  const next = nextOf(progress);
  const fields = [
    { label: words.progress, value: figure(countsOf(progress.workflows), words, " workflows") },
    { label: words.resumeFile, value: progress.document.name },
    { label: words.toResume, value: resume ? words.resumeWith(resume) : words.resumeAnyhow },
    ...(next ? [{ label: words.nextOnResume, value: words.within(nameOf(next), phaseName(progress, next)) }] : []),
  ];
  return [{ block: "fields", fields }, paragraph(words.goodbye(textOf(member(progress.document.root, "user_name"))))];
}

/** A workflow's output, or the reason why it cannot be shown. */
export async function outputOf(
  last: Workflow | undefined,
  file: FlowFile,
  words: OrchestrationWords,
): Promise<Block[]> {
  const path = last && outputFileOf(last);
  if (!last || !path) return [paragraph(last ? words.noOutput(nameOf(last)) : words.noLast, "warn")];
  const output = (await file.readOutput?.(path.replace(/^\{project-root\}[\\/]/, ""))) ?? { fault: "unreadable" };
  if ("fault" in output) return [paragraph(words.outputFault(path, words.faults[output.fault]), "warn")];
  const text = output.text.replace(/^\ufeff/, "").replace(/\r\n/g, "\n");
  if (text.trim() === "") return [paragraph(words.outputFault(path, words.faults.empty), "warn")];
  return [heading(words.output(path)), paragraph(text.trimEnd()), paragraph(words.endOfOutput, "muted")];
}

function outputFileOf({ tree }: Workflow): string | undefined {
  return textOf(member(tree, "output_file"));
}

function phaseName({ phases }: Progress, { phase }: Workflow): string {
  return phases.find(({ code }) => code === phase)?.name ?? phase;
}

function figure({ complete, total, percent, skipped }: Counts, words: OrchestrationWords, noun = ""): string {
  return withSkips(`${complete}/${total}${noun} (${percent}%)`, skipped, words);
}

function withSkips(text: string, skipped: number, words: OrchestrationWords): string {
  return skipped > 0 ? `${text}, ${words.skippedCount(skipped)}` : text;
}

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" | ");
}
