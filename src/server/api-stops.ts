// Stops that are raised through the JSON API. Their caller has no engine, so the server is their asking side.
import type { Json } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { invalid } from "../common/messages.ts";
import { madeUpKey } from "../common/shown-key.ts";
import { parseStop, type RaisedStop, type StopEnding } from "../engine/raised-stop.ts";
import { newRef } from "../engine/ref.ts";
import { Session } from "../engine/session.ts";
import { holdStop } from "../engine/stop.ts";
import type { InLedger } from "../inbox/settle.ts";
import { identify, type Request } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import type { Ledger } from "../journal/ledger.ts";
import { isSecret } from "../replies/reply.ts";

/** Raises a spec, and gives its first request. With a key, that may be one from before. `beforeNew` can refuse a new one. */
export async function raiseSpec(
  journal: Journal,
  spec: Record<string, unknown>,
  locale: Locale,
  beforeNew: () => Promise<void>,
): Promise<{ request: Request; warnings: string[] }> {
  const warnings: string[] = [];
  const session = new Session({
    journal,
    locale,
    onEvent: (event) => event.type === "warning" && warnings.push(event.message),
  });
  // With no key of the caller's, each POST is a request of its own, whose answer can be read any number of times.
  const raised = parseStop(session, spec.key == null ? { ...spec, ...madeUpKey(`api-${newRef()}`) } : spec);
  if (!raised.stop.ask)
    throw invalid(["type"], "asks nothing, so there would be nothing to answer. Use a type that asks.");
  if (isSecret(raised.stop.ask("answer")))
    throw invalid(["secret"], "cannot be asked through the inbox, which stores every answer.");
  const { history } = await session.ledger();
  const requests = (): readonly Request[] => history.stops.get(identify(raised))?.latest ?? [];
  const isOver = ({ state }: Request): boolean => state === "cancelled" || state === "withdrawn" || state === "stale";
  if (requests().length === 0 || requests().some(isOver)) await beforeNew();
  await drive(session, raised);
  return { request: requests()[0] as Request, warnings };
}

function drive(session: Session, raised: RaisedStop): Promise<StopEnding> {
  return holdStop(session, { ...raised, api: true, inFormat1: undefined });
}

/**
 * Records that the agent acts on a stop's yes. Gives false if it has done so before. The server cannot see the action
 * itself, so as with a coding agent's hook, the step is the permission.
 */
export async function useOnce({ ledger, request }: InLedger): Promise<boolean> {
  const { id, key, digest } = request.record;
  const start = await ledger.write(Date.now, ({ stops }) => {
    const parts = stops.get(identify(request.record))?.latest ?? [];
    if (parts.some(({ step }) => step !== undefined)) return undefined;
    const refs = parts.map(({ record }) => record.ref);
    return { type: "step-started", id, key, digest, input: digest as string, checks: [], call: { refs } };
  });
  if (start) await ledger.write(Date.now, () => ({ type: "step-done", start: start.seq }));
  return start !== undefined;
}

/** The latest request of the same stop, if it came after this one. */
export function followingOf({ ledger, request }: InLedger): Request | undefined {
  const { part, seq } = request.record;
  const others = ledger.history.stops.get(identify(request.record))?.latest ?? [];
  return others.findLast(({ record }) => record.part !== part && record.seq > seq);
}

/** Takes an answered request's stop on, to its next question or to its end. Gives its value once it has one. */
export async function resumeStop(ledger: Ledger, request: Request): Promise<{ value: Json } | undefined> {
  const following = followingOf({ ledger, request });
  // Driving a stop whose second question was cancelled would ask that again.
  if (following && following.state !== "answered") return undefined;
  const { locale, digest, shownKey, seq, ref } = request.record;
  const { spec } = await ledger.reread(seq, { type: "request", ref });
  const session = new Session({ journal: ledger.journal, locale });
  const raised = { ...parseStop(session, spec), digest: digest as string, shownKey, replaces: false };
  const ending = await drive(session, raised);
  if (ending.status === "done") return { value: ending.value.value as Json };
  return ending.status === "blocked" ? { value: false } : undefined;
}
