// The order of requests and decisions across runs, and the cursors that name a place in it.
import { HoldpointError } from "../../common/error.ts";

export interface Position {
  /** ISO 8601, which sorts as text. */
  readonly at: string;
  readonly run: string;
  /** Its place within its run. */
  readonly seq: number;
}

/** Oldest first. */
export function compare(a: Position, b: Position): number {
  if (a.at !== b.at) return a.at < b.at ? -1 : 1;
  if (a.run !== b.run) return a.run < b.run ? -1 : 1;
  return a.seq - b.seq;
}

/** It holds the position itself, so it outlives what was there, and any server can read it. It is safe in a URL. */
export function cursorOf({ at, run, seq }: Position): string {
  const bytes = new TextEncoder().encode(JSON.stringify([at, run, seq]));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function positionOf(cursor: string, parameter: string): Position {
  try {
    const bytes = Uint8Array.from(cursor.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
    const [at, run, seq] = JSON.parse(new TextDecoder().decode(bytes));
    if (typeof at === "string" && typeof run === "string" && Number.isInteger(seq)) return { at, run, seq };
  } catch {
    // It is refused below.
  }
  throw new HoldpointError("invalid", `${parameter}: is not a cursor. Pass the "next" of the previous page as it is.`);
}
