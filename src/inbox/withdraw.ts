import { toJson } from "../common/limits.ts";
import type { Person } from "../common/person.ts";
import type { Journal } from "../journal/journal.ts";
import type { Clock } from "../journal/ledger.ts";
import { assertOpen, findOpen } from "./find.ts";
import { markWithdrawn } from "./settle.ts";

/** Closes an open request with no answer. Whoever waits on it is cancelled, and a tool call does not run. */
export async function withdraw(
  journal: Journal,
  ref: string,
  options: Person & { readonly now?: Clock | undefined } = {},
): Promise<void> {
  const { by, note, now = Date.now } = options;
  toJson({ by, note }, "note");
  const open = await findOpen(journal, ref, now);
  if ((await markWithdrawn(open, { by, note }, now))?.type !== "withdrawn") assertOpen(open.request);
}
