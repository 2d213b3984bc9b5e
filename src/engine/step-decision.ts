import { namesPeople } from "../../machines/people.ts";
import type { Approvers } from "../../machines/terms.ts";
import type { Ending } from "../common/halt.ts";
import type { Json } from "../common/json.ts";
import { madeUpKey } from "../common/shown-key.ts";
import { digestOf } from "../journal/digest.ts";
import type { History, Request, Step } from "../journal/history.ts";
import { stepWording } from "../locales/steps.ts";
import { parseStop } from "./raised-stop.ts";
import type { Session } from "./session.ts";
import { holdStop } from "./stop.ts";

/** A step whose earlier attempt never finished, threw, or had another input. */
interface EarlierAttempt {
  readonly id: string;
  /** The key that the caller gave. */
  readonly key: string | undefined;
  /** Shown in place of its name and key. */
  readonly title: string | undefined;
  readonly input: Json | undefined;
  readonly digest: string;
  readonly earlier: Step;
  /** Whether going on without the step stands for later calls. */
  readonly lasting: boolean;
  /** False once the earlier attempt has ended after all, or another has started. */
  readonly unchanged: () => boolean;
}

const keyFor = (start: number): string => `attempt-${start}:`;

/** Asks one of `people`, or anyone, about a step that may have run. Undefined if they want it run again. */
export async function askAgain(
  session: Session,
  attempt: EarlierAttempt,
  people: Approvers = {},
): Promise<Ending<unknown> | undefined> {
  const { id, key, input, digest, earlier, lasting, unchanged } = attempt;
  const words = stepWording[session.locale];
  const why = { started: words.started, failed: words.failed(earlier.error ?? ""), done: words.changed };
  const spec = {
    kind: "choice",
    id,
    // A decision covers one attempt and one input, and never the next.
    ...madeUpKey(keyFor(earlier.start) + digest.slice(0, 16)),
    title: attempt.title ?? words.title(key ? `${id} (${key})` : id),
    question: words.question,
    details: why[earlier.state],
    context: input === undefined ? undefined : { input: session.masked(JSON.stringify(input, null, 2)) },
    options: (["rerun", "skip", "stop"] as const).map((value) => ({ ...words[value], value })),
    ...(namesPeople(people) && { hold: { approvers: people.approvers, except: people.except ?? [] } }),
  };
  const ending = await holdStop(session, {
    ...parseStop(session, spec),
    singleUse: lasting ? ["stop"] : ["stop", "skip"],
    wanted: unchanged,
    replaces: false,
    // The wording is left out of the digest, so that a new release or another locale does not ask again.
    digest: digestOf(earlier.state),
  });
  if (ending.status !== "done") return ending;
  const { value, by, note } = ending.value;
  if (value === "stop") return { status: "blocked", id, by, note };
  return value === "skip" ? { status: "done", value: await (await session.ledger()).resultOf(earlier) } : undefined;
}

/** The open requests about one attempt, raised by callers who found it still running. */
export function requestsAbout(history: History, id: string, start: number): Request[] {
  return history.openWith(id).filter(({ record }) => record.key?.startsWith(keyFor(start)));
}
