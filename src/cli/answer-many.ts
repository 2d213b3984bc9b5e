// `holdpoint answer` with no REF: one request after another.
import { HoldpointError } from "../common/error.ts";
import { answerAs, type SignedIn } from "../inbox/answer.ts";
import { arrivals } from "../inbox/arrivals.ts";
import { gather, type Inbox } from "../inbox/gather.ts";
import { scopeText } from "../inbox/grants.ts";
import { type PendingRequest, pending } from "../inbox/pending.ts";
import type { Journal } from "../journal/journal.ts";
import { Ledger } from "../journal/ledger.ts";
import type { Run, Runs } from "../journal/runs.ts";
import { whyNotTheirs } from "../replies/people.ts";
import type { Hold } from "../stops/spec/hold.ts";
import { EXIT, type ExitCode } from "./exit.ts";
import { counted, tell, tellError } from "./output.ts";
import type { Terminal } from "./terminal.ts";

/** Asks each request that is waiting now. */
export async function walk(inbox: Inbox, terminal: Terminal, person: SignedIn, tty = false): Promise<ExitCode> {
  const { items, complete } = await gather(inbox, pending, ({ since }) => since, { waiting: true });
  if (items.length === 0 && complete) tell("Nothing is waiting.");
  let exit: ExitCode = EXIT.yes;
  for (const [index, { item, run }] of items.entries()) {
    tell([`${index + 1} of ${items.length}`, item.ref, item.id, run.label].join("  "));
    exit = (await answerOne(run, item, terminal, person, tty)) ?? exit;
  }
  return complete ? exit : EXIT.failure;
}

/** Asks each request as it arrives, until the person leaves or the input ends. */
export async function watch(inbox: Inbox & Runs, terminal: Terminal, person: SignedIn, tty = false): Promise<ExitCode> {
  tell(`Watching ${inbox.where}. Ctrl-C ends it, and leaves what is waiting as it is.`);
  for await (const { item, run } of arrivals(inbox, terminal.interrupted)) {
    tell([item.ref, item.id, run.label].join("  "));
    await answerOne(run, item, terminal, person, tty);
  }
  return EXIT.cancelled;
}

/** Gives an exit code if the request was passed over. */
async function answerOne(
  { journal }: Run,
  request: PendingRequest,
  { host }: Terminal,
  person: SignedIn,
  tty: boolean,
): Promise<ExitCode | undefined> {
  const { ref, spec, approvals } = request;
  try {
    const why =
      approvals && whyNotTheirs({ hold: { ...(spec.hold as Hold), approvals }, locale: "en" }, person.by, person);
    if (why) throw new HoldpointError("refused", why, { ref });
    await answerAs(journal, ref, host, person);
    if (approvals) await tellRecorded(journal, ref);
    return undefined;
  } catch (error) {
    const code = error instanceof HoldpointError ? error.code : "";
    // Piped replies are in order, so with a request passed over, each would land on the wrong one.
    if (!["closed", "expired", "refused"].includes(code) || !(tty || process.stdin.isTTY)) throw error;
    tellError(error);
    return code === "refused" ? EXIT.waiting : EXIT.no;
  }
}

export async function tellRecorded(journal: Journal, ref: string): Promise<void> {
  // The answer is durable already, so a failed read must not make the command fail.
  const history = (await Ledger.open(journal).catch(() => undefined))?.history;
  const request = history?.requests.get(ref);
  const missing = request?.state === "open" ? (request.record.hold?.quorum ?? 1) - (request.approvals?.length ?? 0) : 0;
  tell(
    missing > 0
      ? `Recorded your yes to ${ref}. It needs ${counted(missing, "other")}.`
      : `Recorded the answer to ${ref}.`,
  );
  // With --grant, the person has not been shown how far it reaches.
  const scope = history?.grants.get(ref)?.scope;
  if (scope) tell(`It also covers ${scopeText(scope, "en")}. To end that: holdpoint grants WHERE --revoke ${ref}`);
}
