// An ask rule sends a call on to `canUseTool` even after the hook has allowed it. The two callbacks are made apart and
// may share no journal, but the SDK calls both in one process, so the hook leaves word here.
import { callDigest } from "../../guard/checkpoint.ts";

/** Most calls never reach `canUseTool`, so the oldest are dropped. One that is dropped too early is denied. */
const KEPT = 1000;

/** By the call's id, a digest of the tool and the arguments that a person approved. */
const approved = new Map<string, string>();

export function noteApproval(id: string, name: string, input: unknown): void {
  approved.set(id, callDigest(name, input));
  if (approved.size > KEPT) approved.delete(approved.keys().next().value as string);
}

export function forgetApproval(id: string): void {
  approved.delete(id);
}

/** Whether a person has just approved this very call. It is true only once. */
export function takeApproval(id: string, name: string, input: unknown): boolean {
  return approved.get(id) === callDigest(name, input) && approved.delete(id);
}
