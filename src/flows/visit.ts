import type { Holdpoint } from "../index.ts";

/** What the flows need of a `ctx`. They raise no checkpoint, so any registry will do. */
export type Context = Pick<Holdpoint, "breakpoint" | "ask" | "step" | "recorded" | "locale">;

export interface VisitOptions {
  /** Under `run`, asks again once the last call has ended, where a replay would give that call's outcome. */
  readonly anew?: boolean | undefined;
}

/**
 * Plays a stretch of a flow until it has ended once, and from then on gives its result without entering it. A plain
 * replay would not do: the file that the stretch read has changed since, so its stops would not be the ones answered.
 * It is entered again after a suspension or a crash, so its writes set values and never add to them.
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
 * One call of a flow on a file. Visits are numbered, and `play` keys its stops with the number: a suspended visit finds
 * its answers, and a later one cannot. Save is never replayed, since coming back after it is how one resumes.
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
    // Under `run`, the step gives the visit that this call made on an earlier pass.
    const key = `${name}#${anew ? open : await ctx.step(`${id} ${name}`, () => open, { repeatable: true })}`;
    const earlier = (await ctx.recorded(id, key)) as Outcome | undefined;
    if (earlier?.action !== "save") return once(ctx, id, key, () => play(key));
  }
}
