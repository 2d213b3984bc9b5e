import { type Halt as Halted, isCatchable, isHalt } from "../../common/halt.ts";
import { KeyScope } from "../../common/key-scope.ts";
import type { Holdpoint, HoldpointError } from "../../index.ts";

export type Halt = HoldpointError & { readonly code: Halted["status"] };

/**
 * Runs a handler that may be started again from its top. Its stops and steps are keyed to this call, unless they have
 * keys of their own. As under `run`, a handler that catches a halt is still halted.
 */
export async function replaying<Result>(
  ctx: Holdpoint,
  call: string,
  handler: (ctx: Holdpoint) => Result,
): Promise<Awaited<Result>> {
  const running = new Set<Promise<unknown>>();
  let halt: Halt | undefined;

  function latched<Value>(task: () => Promise<Value>): Promise<Value> {
    if (halt) return Promise.reject(halt);
    const result = task();
    running.add(
      result.catch((error) => {
        if (isHalt(error) && !isCatchable(error) && (!halt || halt.code === "suspended")) halt = error;
      }),
    );
    return result;
  }

  const scoped = new KeyScope("mcpCall", call).wrap(ctx, latched);
  const [outcome] = await Promise.allSettled([(async () => handler(scoped))()]);
  // A parallel branch may still be recording its answer.
  for (const task of running) await task;
  if (halt) throw halt;
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value as Awaited<Result>;
}
