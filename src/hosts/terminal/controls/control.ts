import type { Sent } from "../../../replies/keys/state.ts";
import type { Refusal } from "../../../stops/spec/prompt.ts";
import type { Key } from "../key-names.ts";
import type { Look } from "../look.ts";

/** One of the five inputs as pure functions: nothing here reads a key or writes to the screen. */
export interface KeyControl<State> {
  /** `seen` says whether the person can have seen the whole box. Until then no default is selected. */
  start(now: number, seen: boolean): State;
  seen(state: State, now: number): State;
  /** Where to go on from when the control comes back: after Ctrl-Z, or because its reply was refused. */
  resume(state: State, now: number, refusal?: Refusal): State;
  press(state: State, key: Key, now: number): Step<State>;
  draw(state: State, look: Look): Picture;
}

export interface Step<State> {
  readonly state: State;
  /** Why the key did nothing. Shown until the next one. */
  readonly notice?: string | undefined;
  /** The reply, and the words for it that stay on the screen. */
  readonly sent?: Sent | undefined;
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
  /** What Enter will do, where the person may expect something else. */
  readonly caution?: string | undefined;
  readonly hints: readonly (string | false | undefined)[];
}

export function rowsOf(rows: readonly (readonly string[])[]): Rows {
  return { count: rows.length, at: (index) => rows[index] ?? [] };
}
