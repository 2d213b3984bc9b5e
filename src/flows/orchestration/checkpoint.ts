import type { Block } from "../../index.ts";
import { type Context, once, type VisitOptions, visit } from "../visit.ts";
import { type Health, healthOf, healthSince, named, type Usage } from "./health.ts";
import { MODES, type Mode } from "./machine.ts";
import { loadProgress, type Progress } from "./progress.ts";
import { ASKED, Turn, type TurnOptions } from "./turn.ts";
import type { Writing } from "./update.ts";

export interface CheckpointOptions extends Writing, VisitOptions {
  /** A rating, or figures to rate. Without either it is unknown, which counts as low. */
  readonly health?: Health | Usage | undefined;
  /** Overrides the file's `orchestration_mode`, without changing the file. */
  readonly mode?: Mode | undefined;
  /** The command that resumes the work, for the message after a save. */
  readonly resume?: string | undefined;
}

export interface CheckpointOutcome {
  readonly action: "continue" | "save" | "done";
  /** The code of the next workflow, or null if none is left. */
  readonly workflow: string | null;
}

/** Shows the progress, and decides or asks whether the work goes on. */
export async function orchestrationCheckpoint(ctx: Context, options: CheckpointOptions): Promise<CheckpointOutcome> {
  const turnOptions = turnOptionsOf(options);
  return visit(ctx, "orchestration-checkpoint", options.file.name, options, (key) =>
    runTurns(ctx, key, () => turnOptions),
  );
}

export function turnOptionsOf({ file, now, resume, health, mode }: CheckpointOptions): TurnOptions {
  return { file, now, resume, health: healthOf(health), mode: mode && named("mode", mode, MODES) };
}

/**
 * Runs turns until one ends in an action. A turn is one showing of the checkpoint and what follows from its answer.
 * Each is recorded as a step, so a resumed run neither repeats a skip nor reuses its answer.
 */
export async function runTurns(
  ctx: Context,
  checkpoint: string,
  readOptions: () => TurnOptions | Promise<TurnOptions>,
): Promise<CheckpointOutcome> {
  let previousNotice: readonly Block[] = [];
  let progress: Progress | undefined;
  for (let turn = 1; ; turn++) {
    const key = `${checkpoint}.${turn}`;
    const { action, workflow, notice } = await once(ctx, "orchestration-turn", key, async () => {
      const given = await readOptions();
      const earlier = (await ctx.recorded(ASKED, key)) as { health: Health } | undefined;
      const health = earlier ? healthSince(earlier.health, given.health) : given.health;
      const turnOptions = { ...given, health, asked: turn > 1 || earlier !== undefined };
      progress = await loadProgress(turnOptions.file, progress);
      return new Turn(ctx, key, turnOptions, progress, previousNotice).run();
    });
    if (action !== "again") return { action, workflow };
    previousNotice = notice;
  }
}
