import { createHoldpoint, type Holdpoint } from "../engine/holdpoint.ts";
import { run } from "../engine/run.ts";
import type { Values } from "./command.ts";
import { DRAWING_FLAGS, drawingOf } from "./drawing.ts";
import { EXIT, type ExitCode, usage } from "./exit.ts";
import { hostFor } from "./host-for.ts";
import { JOURNAL_FLAGS } from "./journal-flags.ts";
import { tell } from "./output.ts";
import { conclude } from "./result.ts";
import { openTerminal, TTY_FLAG } from "./terminal.ts";
import { openRun } from "./where.ts";

/** The flags of both flows. */
export const FLOW_FLAGS = { ...TTY_FLAG, ...JOURNAL_FLAGS, ...DRAWING_FLAGS } as const;

/** Runs a flow on the terminal, and prints its outcome. */
export function runFlow(
  path: string,
  flags: Values<typeof FLOW_FLAGS>,
  flow: (ctx: Holdpoint) => Promise<unknown>,
): Promise<ExitCode> {
  if (path === "-") throw usage("A flow may write to its file, so it cannot read stdin. Name a file.");
  const drawing = drawingOf(flags);
  const { host, onEvent } = openTerminal(drawing, flags.tty);
  const options = { host, onEvent, locale: drawing.locale, strict: drawing.strict };
  return conclude(async () => {
    const kept = await openRun(flags);
    if (!kept) return { outcome: await flow(createHoldpoint(options)), exit: EXIT.yes };
    // `run` keeps a second process from acting on the same answer, and closes requests for menus that no longer apply.
    const result = await run(flow, { ...options, host: hostFor(kept.journal, host), journal: kept.journal });
    if (result.status === "done") return { outcome: result.value, exit: EXIT.yes };
    if (result.status === "busy") {
      tell(`holdpoint: another process is running on ${kept.label}. Try again when it has ended.`);
      return { outcome: result, exit: EXIT.waiting };
    }
    if (result.status !== "suspended") return { outcome: result, exit: EXIT.cancelled };
    const { id, ref } = result.pending[0] ?? {};
    const message = `Answer it with: holdpoint answer ${kept.place}. Then run this command again.`;
    return { outcome: { status: result.status, id, ref, message }, exit: EXIT.waiting };
  });
}
