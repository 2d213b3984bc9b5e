import { HoldpointError, messageOf } from "../../common/error.ts";
import type { InboxIndex } from "../../inbox/index/inbox-index.ts";
import type { Journal } from "../../journal/journal.ts";
import { timeOf } from "../../journal/ledger.ts";
import { unlessStuck } from "../../journal/outage.ts";
import { Notebook } from "../notebook.ts";
import { deliver, type Failure } from "./deliver.ts";
import { MENTIONED, type MessageOptions, messageFor, type Waiting } from "./message.ts";
import { type Note, Outbox } from "./outbox.ts";
import { keyOf, plan, type Seen, type Task, type Timing } from "./plan.ts";
import type { Delivery } from "./service.ts";
import type { Target } from "./targets.ts";

export interface SenderOptions extends MessageOptions {
  readonly index: Pick<InboxIndex, "open" | "refresh" | "subscribe">;
  /** The agent whose run this is. */
  agentOf(run: string): Promise<string | undefined> | string | undefined;
  report(error: unknown): void;
  readonly timing: Timing;
}

/** Statuses that refuse one message, where the next might be taken. */
const REFUSALS = { send: [400, 413, 422], withdraw: [500, 501] };
/** How often a refused message is tried. More would hold up the notifications behind it. */
const TRIES = 5;

/** Keeps one target told of what is open. It has no timer while there is nothing to send or withdraw. */
export class Sender {
  readonly #target: Target;
  readonly #journal: Journal;
  readonly #options: SenderOptions;
  readonly #outbox = new Outbox();
  readonly #notebook: Notebook<Note>;
  readonly #unsubscribe: () => void;
  readonly #abandon = new AbortController();
  /** When this server first saw each open request. */
  #firstSeen = new Map<string, number>();
  /** How the last attempt ended, until the notebook has taken it. */
  #outcome: Note | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #working: Promise<void> | undefined;
  #changed = false;
  #hasTried = false;
  #stopped = false;
  #reported: string | undefined;

  constructor(target: Target, journal: Journal, options: SenderOptions) {
    this.#target = target;
    this.#journal = journal;
    this.#options = options;
    this.#notebook = new Notebook<Note>(journal, (note) => this.#outbox.apply(note));
    this.#unsubscribe = options.index.subscribe(({ type }) => {
      if (type === "changed") return;
      this.#changed = true;
      this.#wakeIn(options.timing.momentMs / 4);
    });
    this.#wakeIn(0);
  }

  /** Gives an attempt that is under way a moment to end, and then leaves it to the next server. */
  async close(): Promise<void> {
    this.#stop();
    const working = this.#working ?? Promise.resolve();
    await unlessStuck(working, [AbortSignal.abort()]);
    this.#abandon.abort();
    await unlessStuck(working, [this.#abandon.signal]);
  }

  #stop(): void {
    this.#stopped = true;
    this.#unsubscribe();
    clearTimeout(this.#timer);
  }

  #wakeIn(ms: number): void {
    if (this.#stopped || this.#working || this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#working = this.#work();
    }, ms);
  }

  async #work(): Promise<void> {
    const { momentMs, gatherMs } = this.#options.timing;
    this.#changed = false;
    const wait = await this.#step().catch((error) => {
      if (!this.#stopped) this.#report(`${messageOf(error)} It will be tried again.`);
      return gatherMs;
    });
    this.#working = undefined;
    if (wait !== undefined || this.#changed) this.#wakeIn(wait ?? momentMs / 4);
  }

  /** Does at most one task. Gives the time until the next step, or undefined if that is up to the requests. */
  async #step(): Promise<number | undefined> {
    const { index, timing } = this.#options;
    await this.#writeOutcome();
    await this.#notebook.refresh();
    const { version } = this.#outbox;
    const first = await this.#plan();
    if (typeof first !== "object") return first;

    // This server's index may be behind that of the server which wrote the notebook. So a task is planned again, from
    // journals that were read after the notebook was.
    const runs = runsOf(first);
    for (const run of runs) await index.refresh(run);
    const task = await this.#plan();
    if (typeof task !== "object") return task;
    if (![...runsOf(task)].every((run) => runs.has(run))) return 0;

    const time = await timeOf(this.#journal, Date.now);
    const id = task.notification?.id ?? `msg_${crypto.randomUUID().replaceAll("-", "")}`;
    const delivery = await this.#deliveryOf(task, id, task.notification?.time ?? time);
    const isNew = task.to === "send" && !task.notification;
    const requests = isNew && { requests: task.requests.map(({ run, ref }) => [run, ref] as const) };
    const note: Note = delivery ? { step: "claim", id, time, ...requests } : { step: "done", id };
    const won = await this.#notebook.write(() =>
      this.#outbox.version === version && !this.#stopped ? note : undefined,
    );
    if (!won || !delivery) return 0;

    this.#hasTried = true;
    const failure = await deliver(delivery, timing.attemptMs, this.#abandon.signal);
    this.#outcome = this.#outcomeOf(task, id, failure, await timeOf(this.#journal, Date.now).catch(() => time));
    await this.#writeOutcome();
    return 0;
  }

  async #plan(): Promise<Task | number | undefined> {
    const { index, timing } = this.#options;
    const listed = await index.open();
    const moment = performance.now();
    const open = new Map<string, Seen>();
    const firstSeen = new Map<string, number>();
    for (const request of listed) {
      const key = keyOf(request.run, request.ref);
      const since = this.#firstSeen.get(key) ?? moment;
      firstSeen.set(key, since);
      open.set(key, { ...request, ageMs: moment - since });
    }
    this.#firstSeen = firstSeen;

    const now = await timeOf(this.#journal, Date.now);
    const next = plan(this.#outbox, open, now, timing);
    if (next === undefined) return undefined;
    const { claim, failed } = this.#outbox;
    if (claim && now < claim.time + timing.claimMs) return timing.momentMs;
    // A server that has just started may have the setting that mends the fault, so it skips our own back-off once.
    const resume = Math.max(failed?.asked ?? 0, this.#hasTried ? (failed?.until ?? 0) : 0);
    // Another server may end the pause sooner, so a long one is not slept through.
    return now < resume ? Math.min(resume - now, timing.claimMs) : next;
  }

  /** Undefined for a withdrawal from a service that has none. */
  async #deliveryOf(task: Task, id: string, time: number): Promise<Delivery | undefined> {
    if (task.to === "withdraw") return this.#target.withdraw?.(id);
    const named = async (request: Waiting, position: number): Promise<Waiting> =>
      position < MENTIONED ? { ...request, agent: await this.#options.agentOf(request.run) } : request;
    const requests = await Promise.all(task.requests.map(named));
    return this.#target.send(messageFor({ id, at: new Date(time).toISOString() }, requests, this.#options));
  }

  #outcomeOf(task: Task, id: string, failure: Failure | undefined, now: number): Note {
    const finished: Note = task.to === "send" ? { step: "sent", id, time: now } : { step: "done", id };
    if (!failure) {
      this.#reported = undefined;
      return finished;
    }
    if (this.#abandon.signal.aborted) return { step: "failed", id, until: now };
    const { why, status = 0, retryAfterMs } = failure;
    if (status === 410) {
      this.#report(`${why}, so the URL is gone. Nothing more is sent to it until the server is started again.`);
      this.#stop();
      return { step: "failed", id, until: now };
    }

    const failures = this.#outbox.notifications.get(id)?.failures ?? 0;
    // An ntfy before 2.16, or a receiver that knows only one event, refuses every withdrawal.
    if (task.to === "withdraw" && status >= 400 && status < 500 && status !== 408 && status !== 429) return finished;
    const isRefusal = REFUSALS[task.to].includes(status);
    if (isRefusal && failures + 1 >= TRIES) {
      this.#report(`${why}. That one is given up, after ${failures + 1} attempts.`);
      return finished;
    }
    this.#report(`${why}. ${this.#adviceFor(status)}It will be tried again.`);
    const { firstPauseMs, longestPauseMs } = this.#options.timing;
    const until = now + Math.min(firstPauseMs * 2 ** failures, longestPauseMs);
    return { step: "failed", id, until, ...(retryAfterMs && { asked: now + retryAfterMs }) };
  }

  #adviceFor(status: number): string {
    if (status === 401 || status === 403) return `${this.#target.ifDenied} `;
    if (status >= 300 && status < 400) return "Redirects are not followed, so give the URL that it leads to. ";
    return status === 404 ? "Check the URL. " : "";
  }

  async #writeOutcome(): Promise<void> {
    if (this.#outcome) await this.#notebook.write(() => this.#outcome);
    this.#outcome = undefined;
  }

  /** A fault that goes on is reported once. */
  #report(problem: string): void {
    if (problem === this.#reported) return;
    this.#reported = problem;
    this.#options.report(new HoldpointError("refused", `Could not notify ${this.#target.name}: ${problem}`));
  }
}

function runsOf(task: Task): Set<string> {
  return new Set(
    task.to === "send" ? task.requests.map(({ run }) => run) : task.notification.requests.map(([run]) => run),
  );
}
