import type { Approvers } from "../../machines/terms.ts";
import type { Ending } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import { toJson } from "../common/limits.ts";
import { invalid, quote } from "../common/messages.ts";
import { shownKeyOf } from "../common/shown-key.ts";
import { makeStale } from "../inbox/settle.ts";
import { digestOf } from "../journal/digest.ts";
import { identify, type Step } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";
import { asCaller, retried, stored } from "../journal/outage.ts";
import type { Entry, StepStartedEntry } from "../journal/record.ts";
import type { Session } from "./session.ts";
import { askAgain, requestsAbout } from "./step-decision.ts";

export interface StepOptions {
  /** What the step is about this time. Outside `run`, a step runs once for each key. */
  readonly key?: string | undefined;
  /** What its work depends on. If this changes, a person decides whether it runs again. */
  readonly input?: unknown;
  /** It is harmless to run twice, so nobody is asked first. */
  readonly repeatable?: boolean | undefined;
}

/** What a step that runs a tool call adds. */
export interface CallStep {
  readonly call: StepStartedEntry["call"];
  /** What the call would do, in words, for the question whether to run it again. */
  title(): string;
  /** Who could approve the call. Only one of them can have it run again. */
  readonly people: Approvers | undefined;
  /** Whether `mayStart` needs the time. */
  readonly timed: boolean;
  /** Asked as the attempt is recorded, so that it sees every record before it. With false, the step does not start. */
  mayStart(attempt: { first: boolean; rerunApproved: boolean }, time: number): boolean;
}

/** Gives a step's recorded result, or runs it. Where it may have run before, a person decides. */
export async function holdStep(
  session: Session,
  id: string,
  work: () => unknown,
  options: StepOptions,
  callStep?: CallStep,
): Promise<Ending<unknown>> {
  session.nesting.refuse();
  const { pass } = session;
  const { key, repeatable, input: given, ...others } = options;
  // A misspelt key or input would run the step twice, or not at all.
  const [stray] = Object.keys(others);
  if (stray) throw invalid([stray], "is not an option of a step, which has key, input and repeatable.");
  if (typeof id !== "string" || !id || typeof work !== "function" || !["string", "undefined"].includes(typeof key)) {
    throw invalid([], 'A step takes a name, a function and perhaps a text key: ctx.step("deploy", deploy, { key }).');
  }
  const input = toJson(given, "step's input");
  const digest = digestOf(input);
  const name = identify({ id, key });
  const suspending = pass?.suspending;
  const release = session.claim(name, id);
  const identity = { id, key, occurrence: pass?.occurrence(name) };
  // Outside `run` and with no key, a finished step belongs to an earlier call, and this one runs anew.
  const lasting = pass !== undefined || key !== undefined;
  const { journal } = session.options;
  let unpin: (() => void) | undefined;
  try {
    const ledger = await session.unlessStuck(() => session.ledger());
    if (!ledger) return { status: "suspended", id };
    const latest = (): Step | undefined => ledger.history.steps.get(identify(identity));
    for (;;) {
      const earlier = latest();
      const unchanged = (): boolean => latest() === earlier;
      const finished = earlier?.state === "done";
      if (finished && lasting && earlier.input === digest)
        return { status: "done", value: await ledger.resultOf(earlier) };
      let rerunApproved = false;
      if (earlier && (lasting || !finished) && repeatable !== true) {
        const shown = shownKeyOf(options) ?? key;
        const attempt = { id, key: shown, title: callStep?.title(), input, digest, earlier, lasting, unchanged };
        const decided = await askAgain(session, attempt, callStep?.people);
        if (decided && unchanged()) return decided;
        if (!unchanged()) continue;
        rerunApproved = true;
      }
      const interrupted = suspending || pass?.halted || session.signals.some((signal) => signal?.aborted);
      if (interrupted) return { status: "suspended", id };

      const checks = [...(pass?.passedChecks ?? [])];
      const entry = { type: "step-started", ...identity, input: digest, checks, call: callStep?.call } as const;
      const decide = (time: number): Entry | undefined =>
        unchanged() && callStep?.mayStart({ first: !earlier, rerunApproved }, time) !== false ? entry : undefined;
      const start = await asCaller(journal, session, async () => {
        if (repeatable && journal) unpin ??= await retried(journal, () => stored(async () => pass?.lease?.pin?.()));
        return callStep?.timed ? ledger.writeTimed(session.now, decide) : ledger.write(session.now, () => decide(0));
      });
      if (!start && unchanged()) return { status: "suspended", id };
      if (!start) continue;
      for (const seq of checks) pass?.passedChecks.delete(seq);
      return { status: "done", value: await perform(session, ledger, id, start.seq, work) };
    }
  } finally {
    unpin?.();
    release();
  }
}

export async function recordedStep(session: Session, id: string, key: string): Promise<Ending<unknown>> {
  const ledger = await session.ledger();
  const step = ledger.history.steps.get(identify({ id, key, occurrence: session.pass && 1 }));
  return { status: "done", value: step && (await ledger.resultOf(step)) };
}

async function perform(
  session: Session,
  ledger: Ledger,
  id: string,
  start: number,
  work: () => unknown,
): Promise<unknown> {
  function record(entry: Entry): Promise<void> {
    return asCaller(ledger.journal, session, async () => {
      await ledger.write(session.now, () => entry);
      await makeStale(ledger, session.now, (history) => requestsAbout(history, id, start));
    });
  }

  let result: Json | undefined;
  try {
    const running = session.nesting.inside(work);
    const json = toJson(await (session.pass?.aside(running) ?? running), `result of the step ${quote(id)}`);
    result = json === undefined ? json : JSON.parse(JSON.stringify(json));
  } catch (thrown) {
    await record({ type: "step-failed", start, error: session.errorText(thrown) });
    throw thrown;
  }
  await record({ type: "step-done", start, result });
  return structuredClone(result);
}
