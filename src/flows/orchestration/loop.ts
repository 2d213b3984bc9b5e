import { KeyScope } from "../../common/key-scope.ts";
import { type Data, dataOf, membersOf } from "../../documents/tree.ts";
import type { Holdpoint } from "../../index.ts";
import { type Context, once, visit } from "../visit.ts";
import { type CheckpointOptions, type CheckpointOutcome, runTurns, turnOptionsOf } from "./checkpoint.ts";
import { loadProgress } from "./progress.ts";
import { nextOf } from "./status.ts";
import { mark, pointAt, set, update, type Writing } from "./update.ts";

/** A workflow that is to be run. */
interface Assignment {
  readonly code: string;
  readonly phase: string;
  readonly agent: string | undefined;
  /** The workflow's whole entry in the progress file, including fields such as `command`. */
  readonly entry: { readonly [key: string]: Data };
}

type Rating = CheckpointOptions["health"];

// biome-ignore lint/suspicious/noConfusingVoidType: a function with no `return` must fit.
type Report = { readonly output_file?: string | undefined } | void;

export interface OrchestrateOptions<Ctx = Holdpoint> extends Omit<CheckpointOptions, "health"> {
  /** Does one workflow. Its stops and steps must go through the `ctx` that it is given here. */
  workflow(workflow: Assignment, ctx: Ctx): Report | Promise<Report>;
  /**
   * If it is a function, it is called at each checkpoint with the number of workflows that this session has completed.
   */
  readonly health?: Rating | ((session: { readonly workflows: number }) => Rating | Promise<Rating>);
}

/** One session: runs the workflows in order, with a checkpoint after each, until it is saved or none is left. */
export async function orchestrate<Ctx extends Context>(
  ctx: Ctx,
  options: OrchestrateOptions<Ctx>,
): Promise<CheckpointOutcome & { readonly action: "save" | "done" }> {
  const { file, health } = options;
  // A wrong option is refused before any work is done.
  const turnOptions = turnOptionsOf({ ...options, health: typeof health === "function" ? undefined : health });
  return visit(ctx, "orchestration-session", file.name, options, async (session) => {
    let next = await openSession(ctx, `session ${session}`, options);
    let workflows = 0;
    for (let round = 1; ; round++) {
      const key = `session ${session}.${round}`;
      // A resumed pass skips the workflows that have ended. Without a scope, a later one would get their answers.
      const scoped = new KeyScope("workflow", `${key} ${next}`).wrap(ctx);
      const work = (): Promise<{ complete: boolean }> => perform(scoped, next, options);
      if ((await once(ctx, "orchestration-workflow", key, work)).complete) workflows++;
      const { action, workflow } = await runTurns(ctx, key, async () =>
        typeof health === "function" ? turnOptionsOf({ ...options, health: await health({ workflows }) }) : turnOptions,
      );
      if (action !== "continue") return { action, workflow };
      next = workflow;
    }
  });
}

/**
 * Starts a session and returns its first workflow. The session's number is journaled before it is written to the file,
 * so that a crash cannot count the session twice.
 */
async function openSession(ctx: Context, key: string, writing: Writing): Promise<string | null> {
  const { number, first } = await once(ctx, "orchestration-start", key, async () => {
    const progress = await loadProgress(writing.file);
    const begun = progress.workflows.some(({ status }) => status === "complete" || status === "in-progress");
    const count = Math.max(progress.session ?? 0, 1);
    return { number: begun ? count + 1 : count, first: nextOf(progress)?.code ?? null };
  });
  if (first === null) return first;
  await once(ctx, "orchestration-count", key, async () => {
    const progress = await loadProgress(writing.file);
    await update(writing, progress, () => set(progress.document.root, { session_count: number }));
    return {};
  });
  return first;
}

/**
 * Runs the workflow `code`. If the file now has another one next, nothing runs, because nobody has agreed to that one.
 */
async function perform<Ctx>(
  ctx: Ctx,
  code: string | null,
  options: OrchestrateOptions<Ctx>,
): Promise<{ complete: boolean }> {
  const before = await loadProgress(options.file);
  const next = nextOf(before);
  if (next?.code !== code)
    return { complete: before.workflows.some((each) => each.code === code && each.status === "complete") };
  if (next.status === "pending" || before.current !== code) {
    await update(options, before, (time) => [
      ...mark(before, next, "in-progress", next.status === "pending" ? { started_at: time } : {}),
      ...pointAt(before, next),
    ]);
  }
  const entry = (membersOf(next.tree) ? dataOf(next.tree) : {}) as Assignment["entry"];
  const report = await options.workflow({ code, phase: next.phase, agent: next.agent, entry }, ctx);
  const made = typeof report?.output_file === "string" && { output_file: report.output_file };

  const after = await loadProgress(options.file);
  const done = after.workflows.find((each) => each.code === code);
  if (done) await update(options, after, (time) => mark(after, done, "complete", { completed_at: time, ...made }));
  return { complete: true };
}
