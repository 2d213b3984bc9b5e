import type { Holdpoint } from "../../index.ts";

/**
 * A `ctx` whose stops and steps belong to one run of one workflow. A resumed pass does not enter the workflows that
 * have ended, so with the caller's own `ctx`, a later workflow's question would be given an earlier one's answer.
 */
export function scoped<Ctx extends Pick<Holdpoint, "step" | "recorded">>(outer: Ctx, scope: string): Ctx {
  const ctx = outer as unknown as Holdpoint;
  const counts = new Map<string, number>();

  /** An answer stands for its key, so each call that brings none is given its own. */
  function keyFor(family: string, id: unknown, key: unknown): string {
    if (key != null) return `${scope}/${key}`;
    const name = `${family} ${id}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return `${scope}#${counts.get(name)}`;
  }

  function keyed<Spec>(spec: Spec): Spec {
    if (typeof spec !== "object" || spec === null) return spec;
    const { id, key, title, question } = spec as Record<string, unknown>;
    return { ...spec, key: keyFor("stop", id ?? title ?? question, key) };
  }

  const inner: Holdpoint = {
    ...ctx,
    breakpoint: (spec, options) => ctx.breakpoint(keyed(spec), options),
    must: (spec, options) => ctx.must(keyed(spec), options),
    should: (spec, options) => ctx.should(keyed(spec), options),
    choose: (spec, options) => ctx.choose(keyed(spec), options),
    may: (spec, options) => ctx.may(keyed(spec), options),
    ask: (spec, options) => ctx.ask(keyed(spec), options),
    stop: (spec, options) => ctx.stop(keyed(spec), options),
    step: (id, work, options) => ctx.step(id, work, { ...options, key: keyFor("step", id, options?.key) }),
    recorded: (id, key) => ctx.recorded(id, keyFor("step", id, key)),
  };
  return inner as unknown as Ctx;
}
