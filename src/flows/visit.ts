import type { Holdpoint } from "../index.ts";

/** What the flows need of a `ctx`. They raise no checkpoint, so any registry will do. */
export type Context = Pick<Holdpoint, "breakpoint" | "ask" | "step" | "recorded" | "locale">;

export interface VisitOptions {
  /** Under `run`, start a new call if the previous one has ended, instead of replaying that call's outcome. */
  readonly anew?: boolean | undefined;
}

/**
 * Runs part of a flow and records its result. Later calls return that result without running it. An ordinary replay
 * would not work, because the file has changed since and so would raise different stops from the ones answered.
 * `play` runs again after a suspension or a crash, so its writes must be safe to repeat: set values, never add to them.
 */
export async function once<Result extends object>(
  ctx: Context,
  id: string,
  key: string,
  play: () => Promise<Result>,
): Promise<Result> {
  const earlier = await ctx.recorded(id, key);
  if (earlier !== undefined) return earlier as Result;
  const result = await play();
  return (await ctx.step(id, () => result, { key, repeatable: true })) as Result;
}

/**
 * Runs one call of a flow on a file, which we call a visit. Visits are numbered, and `play` puts the number in its stops'
 * keys, so a suspended visit finds its own answers and a later visit cannot reuse them. A visit that ended in Save is
 * never replayed: calling the flow again after Save means that the person wants to resume.
 */
export async function visit<Outcome extends { readonly action: string }>(
  ctx: Context,
  id: string,
  name: string,
  { anew }: VisitOptions,
  play: (key: string) => Promise<Outcome>,
): Promise<Outcome> {
  let open = 1;
  for (;;) {
    while (await ctx.recorded(id, `${name}#${open}`)) open++;
    // Under `run`, the step replays the visit number that this call used on an earlier pass.
    const key = `${name}#${anew ? open : await ctx.step(`${id} ${name}`, () => open, { repeatable: true })}`;
    const earlier = (await ctx.recorded(id, key)) as Outcome | undefined;
    if (earlier?.action !== "save") return once(ctx, id, key, () => play(key));
  }
}
