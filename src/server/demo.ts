// A scripted agent for `holdpoint serve --demo`. Its calls go through the real guard, and its tools do nothing.
import { unlessAborted } from "../common/abort.ts";
import { createHoldpoint, type Holdpoint } from "../engine/holdpoint.ts";
import { Guard } from "../guard/guard.ts";
import type { ToolCheckpoint } from "../guard/policy.ts";
import { answer } from "../inbox/answer.ts";
import type { Journal } from "../journal/journal.ts";
import type { Host } from "../stops/spec/prompt.ts";
import { type Agent, SCENES, type Scene } from "./demo-scenes.ts";

/** A scene that has ended starts again after this long, so the demo never runs dry. */
const INTERVAL_MS = 45_000;

/** Plays every scene, each in a run of its own, until the signal aborts. It rejects if a journal fails. */
export async function startDemo(journalFor: (run: string) => Journal, signal: AbortSignal): Promise<void> {
  async function play(name: string, scene: Scene, onAsking: () => void): Promise<void> {
    for (let round = 1; !signal.aborted; round++) {
      const run = round === 1 ? name : `${name}-${round}`;
      try {
        await scene.play(agentFor(journalFor(run), run, scene.cwd, signal, onAsking));
      } catch (error) {
        // A question that is cancelled or withdrawn ends its scene.
        if (!signal.aborted && !["cancelled", "expired", "blocked"].includes(Object(error).code)) throw error;
      }
      await pause(INTERVAL_MS, signal);
    }
  }

  // Each scene waits for the one before it to ask, so that the list is always in the same order.
  const playing: Promise<void>[] = [];
  for (const [name, scene] of Object.entries(SCENES)) {
    await new Promise<void>((asking, fail) => {
      playing.push(play(name, scene, asking));
      playing.at(-1)?.then(asking, fail);
    });
  }
  await Promise.all(playing);
}

function agentFor(journal: Journal, run: string, cwd: string, signal: AbortSignal, onAsking: () => void): Agent {
  // Nobody answers at the agent. While this host waits, the engine watches the journal for the inbox's answer.
  const host: Host = async ({ expects, ref, hold }, asking) => {
    // Whoever tries the demo is alone, so a colleague has already given one of a quorum's two approvals.
    if (hold?.quorum && !hold.approvals?.length) await answer(journal, ref, { value: true, by: "on-call" });
    onAsking();
    if (expects === "answer") await unlessAborted(aborted(asking.signal), signal);
    return { defer: true };
  };
  const ctx: Holdpoint = createHoldpoint({ journal, host });
  let calls = 0;
  return {
    ctx,
    async use(name: string, input: object, rule: ToolCheckpoint) {
      const guard = new Guard({ journal, host, conversation: run, policy: { [name]: rule } });
      const call = { id: `call-${++calls}`, name, input, cwd };
      const attempt = await guard.run(call, (approved) => approved, { signal, editing: true });
      signal.throwIfAborted();
      if (attempt.status === "ran") return { ran: Object(attempt.value), edited: attempt.edited !== undefined };
      return attempt.status === "refused" ? { reason: attempt.note, expired: attempt.expired } : {};
    },
  };
}

function aborted(signal: AbortSignal): Promise<unknown> {
  return unlessAborted(new Promise(() => {}), signal);
}

async function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  await unlessAborted(
    new Promise((resolve) => {
      timer = setTimeout(resolve, ms);
    }),
    signal,
  );
  clearTimeout(timer);
}
