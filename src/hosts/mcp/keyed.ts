import { type Holdpoint, HoldpointError } from "../../index.ts";

export type Halt = HoldpointError & { readonly code: "suspended" | "blocked" | "cancelled" };

export function isHalt(error: unknown): error is Halt {
  return error instanceof HoldpointError && ["suspended", "blocked", "cancelled"].includes(error.code);
}

const STOPS = ["breakpoint", "must", "should", "choose", "may", "ask", "stop"] as const;

/**
 * Runs a handler whose stops and steps stand for one call, unless they have keys of their own, so that it can start
 * again from its top. As under `run`, catching a halt does not let it go on.
 */
export async function replaying<Result>(
  ctx: Holdpoint,
  call: string,
  handler: (ctx: Holdpoint) => Result,
): Promise<Awaited<Result>> {
  const counts = new Map<unknown, number>();
  const running = new Set<Promise<unknown>>();
  let halt: Halt | undefined;

  function keyed<Given>(id: unknown, given: Given): Given {
    if (typeof given !== "object" || given === null || Object(given).key != null) return given;
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return { ...given, key: `${call}/${counts.get(id)}` };
  }

  function latched<Value>(task: () => Promise<Value>): Promise<Value> {
    if (halt) return Promise.reject(halt);
    const result = task();
    running.add(
      result.catch((error) => {
        if (isHalt(error) && (!halt || halt.code === "suspended")) halt = error;
      }),
    );
    return result;
  }

  const stops = STOPS.map((name) => {
    const stop = ctx[name] as Holdpoint["stop"];
    const held: Holdpoint["stop"] = (spec, options) => latched(() => stop(keyed(Object(spec).id, spec), options));
    return [name, held];
  });
  const step: Holdpoint["step"] = (id, work, options = {}) => latched(() => ctx.step(id, work, keyed(id, options)));
  const [outcome] = await Promise.allSettled([(async () => handler({ ...ctx, ...Object.fromEntries(stops), step }))()]);
  // A parallel branch may still be recording its answer.
  for (const task of running) await task;
  if (halt) throw halt;
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value as Awaited<Result>;
}
