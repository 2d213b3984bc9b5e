import { isHalt } from "../common/halt.ts";
import type { Person } from "../common/person.ts";
import { describeRequest, type PendingRequest } from "../inbox/pending.ts";
import { makeStale } from "../inbox/settle.ts";
import type { Journal } from "../journal/journal.ts";
import { checkedJournal, Ledger } from "../journal/ledger.ts";
import { retried, unlessStuck } from "../journal/outage.ts";
import type { Registry } from "../stops/checkpoints/registry.ts";
import { type Holdpoint, holdpointFor } from "./holdpoint.ts";
import { giveBack, takeLease } from "./lease.ts";
import type { HoldpointOptions } from "./options.ts";
import { Pass } from "./pass.ts";
import { Session } from "./session.ts";

export type RunResult<Value> =
  | { readonly status: "done"; readonly value: Value }
  | { readonly status: "suspended"; readonly pending: PendingRequest[] }
  | ({ readonly status: "blocked"; readonly id: string } & Person)
  | { readonly status: "cancelled" }
  | { readonly status: "expired"; readonly id: string }
  | { readonly status: "busy" };

/** Runs a workflow from its top, replaying what the journal holds. It rejects if the workflow or the journal does. */
export async function run<Value, const R extends Registry | undefined = undefined, Data = unknown>(
  workflow: (ctx: Holdpoint<R, keyof Data & string>) => Value | Promise<Value>,
  options: HoldpointOptions<R, Data> & { readonly journal: Journal },
): Promise<RunResult<Value>> {
  const journal = checkedJournal(options?.journal);
  const pass = new Pass(new Ledger(journal));
  const session = new Session(options, { pass });
  const { emit, signals } = session;
  const taking = takeLease(journal).then((lease) => ({ lease }));
  const taken = await unlessStuck(taking, signals);
  if (!taken) {
    taking.then(({ lease }) => lease && giveBack(journal, lease, emit)).catch(() => {});
    return { status: "suspended", pending: [] };
  }
  if (!taken.lease) return { status: "busy" };
  pass.lease = taken.lease;
  const letGo = pass.ledger.holdForReplay();
  try {
    if (!(await session.unlessStuck(() => retried(journal, () => pass.ledger.adopt()).then(() => true)))) {
      return { status: "suspended", pending: [] };
    }
    const value = await play(pass, async () => workflow(holdpointFor(session)));
    // A pass that was cut short from outside says nothing about the requests that it did not reach.
    if (!options.signal?.aborted) await session.unlessStuck(() => closeUnraised(pass, session));
    return resultOf(pass, value as Value);
  } finally {
    letGo();
    await unlessStuck(giveBack(journal, taken.lease, emit), signals);
  }
}

async function play<Value>(pass: Pass, workflow: () => Promise<Value>): Promise<Value | undefined> {
  let thrown: { error: unknown } | undefined;
  const value = await Promise.race([workflow(), pass.abandoned]).catch((error) => {
    // After a halt, whatever the workflow throws comes of being unwound.
    if (pass.halted) return undefined;
    if (isHalt(error) && error.code === "expired") pass.halted = { status: "expired", id: error.id as string };
    else thrown = { error };
    return undefined;
  });
  await pass.finish();
  if (pass.failure) throw pass.failure;
  if (thrown) throw thrown.error;
  return value;
}

/** Closes the requests that earlier passes left open and that this one did not raise. */
function closeUnraised({ ledger, raised }: Pass, { now }: Session): Promise<void> {
  return makeStale(ledger, now, ({ open }) =>
    [...open].filter((request) => request.record.occurrence !== undefined && !raised.has(request)),
  );
}

function resultOf<Value>({ halted, ledger, raised }: Pass, value: Value): RunResult<Value> {
  if (!halted) return { status: "done", value };
  const { status, id, by, note } = halted;
  if (status === "blocked") return { status, id, by, note };
  if (status === "cancelled") return { status };
  if (status === "expired") return { status, id };
  const pending = [...ledger.history.open].filter((request) => raised.has(request));
  return { status, pending: pending.map((request) => describeRequest(request)) };
}
