import type { Refusal, Reply } from "../../../stops/spec/prompt.ts";
import type { Key } from "../keys.ts";
import type { Look } from "../look.ts";

/** One of the five inputs as pure functions: nothing here reads a key or writes to the screen. */
export interface KeyControl<State> {
  readonly start: State;
  /** Where to go on from, when the reply that `state` gave was refused. */
  resume(state: State, refusal: Refusal): State;
  press(state: State, key: Key): Step<State>;
  draw(state: State, look: Look): Picture;
}

export interface Step<State> {
  readonly state: State;
  /** Why the key did nothing. Shown until the next one. */
  readonly notice?: string | undefined;
  /** The reply, and the words for it that stay on the screen. */
  readonly done?: { readonly reply: Reply; readonly summary: string };
}

/** Rows are drawn on demand, so a list of 10,000 costs only what is on the screen. */
export interface Rows {
  readonly count: number;
  /** The lines of one row. */
  at(index: number): readonly string[];
}

export interface Picture {
  /** Stays above the rows while they scroll. */
  readonly status?: string | undefined;
  readonly rows: Rows;
  /** The row to keep in sight. */
  readonly focus: number;
  readonly hints: readonly (string | false | undefined)[];
}

export function rowsOf(rows: readonly (readonly string[])[]): Rows {
  return { count: rows.length, at: (index) => rows[index] ?? [] };
}

const PAGE = 10;

/** Where a key moves the cursor in a list, from -1 when no row is selected. Undefined for other keys. */
export function moved(cursor: number, count: number, { name }: Key): number | undefined {
  const last = count - 1;
  if (name === "down" || name === "tab") return count === 0 ? -1 : (cursor + 1) % count;
  if (name === "up" || name === "backTab") return cursor <= 0 ? last : cursor - 1;
  if (name === "pageDown") return Math.min(cursor + PAGE, last);
  if (name === "pageUp") return Math.min(Math.max(cursor - PAGE, 0), last);
  if (name === "home") return Math.min(0, last);
  return name === "end" ? last : undefined;
}
