import { messageOf } from "../error.ts";
import { digestOf } from "../journal/digest.ts";
import { identify, type Step } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";
import type { Identity } from "../journal/record.ts";
import type { Json } from "../json.ts";
import { stepWording } from "../locales/steps.ts";
import { invalid, quote } from "../spec/issues.ts";
import { toJson } from "../spec/limits.ts";
import type { Ending } from "./ending.ts";
import type { Session } from "./session.ts";
import { holdStop } from "./stop.ts";

export interface StepOptions {
  /** What the step is about this time. Outside `run`, a step runs once for each key. */
  readonly key?: string | undefined;
  /** What its work depends on. If this changes, a person decides whether it runs again. */
  readonly input?: unknown;
  /** It is harmless to run twice, so nobody is asked first. */
  readonly repeatable?: boolean | undefined;
}

interface Attempt {
  readonly identity: Identity;
  readonly input: Json | undefined;
  readonly digest: string;
  readonly ledger: Ledger;
}

/** Gives a step's recorded result, or runs it. Where it may have run before, a person decides. */
export async function holdStep(
  session: Session,
  id: string,
  work: () => unknown,
  options: StepOptions,
): Promise<Ending<unknown>> {
  const { pass } = session;
  const { key, repeatable } = options;
  if (typeof id !== "string" || !id || typeof work !== "function" || !["string", "undefined"].includes(typeof key)) {
    throw invalid([], 'A step takes a name, a function and perhaps a text key: ctx.step("deploy", deploy, { key }).');
  }
  const input = toJson(options.input, "step's input");
  const digest = digestOf(input);
  const name = identify({ id, key });
  const late = pass?.suspending;
  const release = session.claim(name, id);
  const identity = { id, key, occurrence: pass?.occurrence(name) };
  try {
    const attempt = { identity, input, digest, ledger: await session.ledger() };
    for (;;) {
      const earlier = attempt.ledger.history.steps.get(identify(identity));
      const state = earlier?.state;
      const finished = state === "done" && (pass || key !== undefined ? earlier?.input === digest : undefined);
      if (finished) return { status: "done", value: structuredClone(earlier?.result) };
      // Outside `run` and with no key, a finished step was another call's, and says nothing about this one.
      if (earlier && finished !== undefined && !repeatable) {
        const decided = await askAgain(session, attempt, earlier);
        if (decided) return decided;
      }
      if (late || pass?.halted || session.options.signal?.aborted) return { status: "suspended", id };
      const start = await attempt.ledger.write(session.now, ({ steps }) => {
        const unchanged = steps.get(identify(identity)) === earlier && earlier?.state === state;
        const checks = [...(pass?.passedChecks ?? [])];
        return unchanged ? { type: "step-started", ...identity, input: digest, checks } : undefined;
      });
      if (start?.type !== "step-started") continue;
      for (const seq of start.checks) pass?.passedChecks.delete(seq);
      return { status: "done", value: await perform(session, attempt, start.seq, work) };
    }
  } finally {
    release();
  }
}

async function perform(
  session: Session,
  { identity, ledger }: Attempt,
  start: number,
  work: () => unknown,
): Promise<unknown> {
  let result: Json | undefined;
  try {
    const running = session.nesting.inside(work);
    const json = toJson(await (session.pass?.aside(running) ?? running), `result of the step ${quote(identity.id)}`);
    result = json === undefined ? json : JSON.parse(JSON.stringify(json));
  } catch (thrown) {
    const error = masked(messageOf(thrown), session.secrets).slice(0, 2000);
    await ledger.write(session.now, () => ({ type: "step-failed", start, error }));
    throw thrown;
  }
  await ledger.write(session.now, () => ({ type: "step-done", start, result }));
  return structuredClone(result);
}

/** Undefined if the person wants the step run again. */
async function askAgain(
  session: Session,
  { identity, input, digest }: Attempt,
  earlier: Step,
): Promise<Ending<unknown> | undefined> {
  const words = stepWording[session.locale];
  const { id, key } = identity;
  const why = { started: words.started, failed: words.failed(earlier.error ?? ""), done: words.changed };
  const spec = {
    kind: "choice",
    id,
    // A decision covers one attempt and one input, and never the next.
    key: `${earlier.start}:${digest.slice(0, 16)}`,
    title: words.title(key === undefined ? id : `${id} (${key})`),
    question: words.question,
    details: why[earlier.state],
    context: input === undefined ? undefined : { input: masked(JSON.stringify(input, null, 2), session.secrets) },
    options: (["rerun", "skip", "stop"] as const).map((value) => ({ ...words[value], value })),
  };
  const ending = await holdStop(session, spec, { passing: "stop" });
  if (ending.status !== "done") return ending;
  const { value, by, note } = ending.value;
  if (value === "stop") return { status: "blocked", id, by, note };
  return value === "skip" ? { status: "done", value: structuredClone(earlier.result) } : undefined;
}

function masked(text: string, secrets: ReadonlySet<string>): string {
  const spellings = [...secrets].flatMap((secret) => (secret ? [secret, JSON.stringify(secret).slice(1, -1)] : []));
  return spellings.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
}
