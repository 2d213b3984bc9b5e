import { isLive } from "../../machines/grants.ts";
import type { GrantScope } from "../../machines/terms.ts";
import { HoldpointError } from "../common/error.ts";
import { toJson } from "../common/limits.ts";
import type { Locale } from "../common/locale.ts";
import { printable, quote } from "../common/messages.ts";
import type { Person } from "../common/person.ts";
import type { Grant, History, Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { type Clock, Ledger, timeOf } from "../journal/ledger.ts";
import { settlingWording } from "../locales/settling.ts";

/** A yes that covers later calls too. `by` and `note` are from whoever gave it. */
export interface LiveGrant extends GrantScope, Person {
  /** The ref of the request that it was given on. */
  readonly id: string;
  /** What it covers, in words. */
  readonly covers: string;
  readonly since: string;
  /** Absent if it lasts as long as its conversation. */
  readonly expires?: string | undefined;
}

interface Timed {
  readonly now?: Clock | undefined;
}

/** The grants that can still be used, oldest first. */
export async function grants(journal: Journal, { now = Date.now }: Timed = {}): Promise<LiveGrant[]> {
  const { history } = await Ledger.open(journal);
  const time = history.grants.size > 0 ? await timeOf(journal, now) : 0;
  return [...history.grants.values()].filter((grant) => isLive(grant, time)).map(describeGrant);
}

export function describeGrant({ id, scope, by, note, since, expires }: Grant): LiveGrant {
  return { id, ...scope, covers: scopeText(scope, "en"), by, note, since, expires };
}

/** Ends a grant. Once this resolves, no call starts on it, even one that it had already approved. */
export async function revoke(
  journal: Journal,
  id: string,
  { by, note, now = Date.now }: Person & Timed = {},
): Promise<void> {
  toJson({ by, note }, "note");
  const ledger = await Ledger.open(journal);
  const grant = ledger.history.grants.get(id);
  if (!grant) throw new HoldpointError("closed", `There is no grant ${quote(id)}. List the grants.`);
  if (journal.inbox) return journal.inbox.revoke(id, note);
  await ledger.write(now, () => (grant.revoked ? undefined : { type: "revoked", grant: id, by, note }));
}

export function scopeText({ tool, folder, command }: GrantScope, locale: Locale): string {
  const words = settlingWording[locale];
  if (command !== undefined) return printable(words.commandScope(tool, command));
  return printable(folder === undefined ? words.scope(tool) : words.folderScope(tool, folder));
}

/** Whether a request was answered by a grant that has since been revoked, or has run out. */
export function restsOnLapsedGrant(history: History, { reply }: Request, time: number): boolean {
  return [reply?.granted, ...(reply?.alsoGranted ?? [])].some((id) => {
    const grant = id === undefined ? undefined : history.grants.get(id);
    return grant !== undefined && !isLive(grant, time);
  });
}
