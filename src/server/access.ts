// Who may touch a run. People see every run. An agent has only those that it began.
import { nameKey } from "../../machines/people.ts";
import { quote } from "../common/messages.ts";
import type { InLedger } from "../inbox/settle.ts";
import type { Journal } from "../journal/journal.ts";
import { Ledger } from "../journal/ledger.ts";
import { stored } from "../journal/outage.ts";
import type { Caller } from "./accounts.ts";
import { type Exchange, forbidden, HttpError, type Served } from "./http.ts";

const ONLY = {
  person: "An agent's token cannot do this. Only a person can answer, grant, or read what other agents have asked.",
  agent:
    "A person's token cannot raise requests or write records. Make one for the agent with `holdpoint token add NAME --agent`.",
};

export function only(c: Exchange, kind: Caller["kind"]): Caller {
  const caller = c.get("caller");
  if (caller.kind !== kind) throw forbidden(ONLY[kind]);
  return caller;
}

export function owns({ accounts }: Served, agent: Caller, run: string): boolean {
  return nameKey(accounts.ownerOf(run) ?? "") === nameKey(agent.name);
}

/** The run that the route names. With `claim`, an agent takes it if nobody has begun it. */
export async function runOf(c: Exchange, served: Served, claim = false): Promise<{ run: string; journal: Journal }> {
  const run = c.req.param("run") as string;
  const caller = c.get("caller");
  const journal = served.index.journal(run);
  if (caller.kind === "person" || owns(served, caller, run)) return { run, journal };
  const isFree =
    served.accounts.ownerOf(run) === undefined && (await stored(() => journal.read(0, { bytes: 1 }))).length === 0;
  if (isFree && claim) await served.accounts.claim(run, caller.name);
  // Its first record may have come from this same agent, a moment ago.
  else await served.accounts.refresh();
  if (owns(served, caller, run)) return { run, journal };
  if (isFree && !claim) return { run, journal: NOT_BEGUN };
  throw forbidden(`The run ${quote(run)} is not this agent's. Choose another name for it.`);
}

/** Stands for a run that nobody has begun, since another agent may begin it at any moment. */
export const NOT_BEGUN: Journal = { read: async () => [], append: async () => false, lease: async () => undefined };

/** The request that the route names. */
export async function requestOf(c: Exchange, served: Served): Promise<InLedger & { run: string; journal: Journal }> {
  const { run, journal } = await runOf(c, served);
  const ledger = await Ledger.open(journal);
  const ref = c.req.param("ref") as string;
  const request = ledger.history.requests.get(ref);
  if (!request) throw new HttpError(404, "closed", `There is no request ${quote(ref)} in the run ${quote(run)}.`);
  return { run, journal, ledger, request };
}

/** Refuses a new request from an agent that has too many open. */
export async function assertRoom(served: Served, agent: Caller): Promise<void> {
  const count = (await served.index.open()).filter(({ run }) => owns(served, agent, run)).length;
  if (count < served.maxOpen) return;
  throw new HttpError(
    429,
    "limit",
    `This agent has ${count} requests open, which is the limit. Withdraw some, or wait for answers.`,
  );
}
