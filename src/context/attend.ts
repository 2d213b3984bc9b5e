import type { View } from "../../renderers/view.ts";
import type { Request } from "../journal/history.ts";
import type { Ledger } from "../journal/ledger.ts";
import { readDefault } from "../replies/read.ts";
import { onAbort, unlessAborted } from "./abort.ts";
import { type Conversation, converse } from "./conversation.ts";
import type { Turn } from "./floor.ts";
import { newRef } from "./ref.ts";
import type { Session } from "./session.ts";
import { type Decided, isSecret, validated } from "./verdict.ts";

/** How often a journal is read for an answer from elsewhere. */
const POLL_MS = 200;

/** One stop's dealings with the person: its turn at the host, and its wait for an answer from elsewhere. */
export class Attendant {
  /** What the host threw, if it did. */
  failure: unknown;
  readonly #session: Session;
  readonly #signals: readonly (AbortSignal | undefined)[];
  readonly #turn: Turn;

  constructor(session: Session, signal: AbortSignal | undefined) {
    this.#session = session;
    this.#signals = [signal, session.options.signal, session.pass?.signal];
    this.#turn = session.floor.turn();
  }

  /** Gets a reply here. Undefined if there is none, or if the request was closed elsewhere meanwhile. */
  async attend(
    request: Request,
    ledger: Ledger,
    about: Conversation,
    onWait: () => void,
  ): Promise<Decided | undefined> {
    const { host, wait, defaults } = this.#session.options;
    const preset = defaults === true && !this.#signals.some((signal) => signal?.aborted) && (await unattended(about));
    const waits = wait && !isSecret(about.asked);
    if (preset) return preset;
    onWait();
    if (!host && !waits) return undefined;

    return this.#abortable(async (controller) => {
      const { signal } = controller;
      const watch = watchFor(request, ledger, controller);
      try {
        const reply = host && (await this.#atHost(about.id, signal, () => converse(host, about, signal)));
        if (reply) return reply;
        this.leave();
        if (waits) await unlessAborted(new Promise(() => {}), signal);
        return undefined;
      } finally {
        await watch.stop();
      }
    });
  }

  /** Shows what needs no answer. False if no host took it. */
  async show(view: View, { id, spec, locale }: Pick<Conversation, "id" | "spec" | "locale">): Promise<boolean> {
    const { host } = this.#session.options;
    if (!host) return false;
    const prompt = { ref: newRef(), id, spec, view, schema: { type: "null" }, locale, fallback: false };
    const shown = await this.#abortable(({ signal }) =>
      this.#atHost(id, signal, async () => [await host({ ...prompt, expects: "none" }, { signal })]),
    );
    return shown !== undefined;
  }

  /** What the work gives, or undefined as soon as the stop is no longer wanted. */
  unlessAborted<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    return this.#abortable(async ({ signal }) => (signal.aborted ? undefined : unlessAborted(work(), signal)));
  }

  leave(): void {
    this.#turn.leave();
  }

  async #abortable<Result>(task: (controller: AbortController) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const forget = onAbort(this.#signals, () => controller.abort());
    try {
      return await task(controller);
    } finally {
      forget();
    }
  }

  async #atHost<Result>(id: string, signal: AbortSignal, call: () => Promise<Result>): Promise<Result | undefined> {
    try {
      const inTurn = this.#turn.take().then(() => (signal.aborted ? undefined : call()));
      return await unlessAborted(inTurn, signal);
    } catch (error) {
      this.failure = error;
      this.#session.emit({ type: "host-failed", id, error });
      return undefined;
    }
  }
}

async function unattended({ asked, locale, validator }: Conversation): Promise<Decided | undefined> {
  const { value, refusal } = readDefault(asked, locale);
  if (refusal || (await validated(value, validator, asked, locale)).refusal) return undefined;
  return { is: "answer", value, by: "default", unattended: true };
}

/** Aborts when the request is closed elsewhere, or when the journal fails. `stop` then rejects with that failure. */
function watchFor(request: Request, ledger: Ledger, controller: AbortController): { stop(): Promise<void> } {
  let reading: Promise<void> | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = !ledger.journal;
  function next(): void {
    if (stopped) return;
    if (request.state !== "open") controller.abort();
    else timer = setTimeout(read, POLL_MS);
  }
  function read(): void {
    reading = ledger.refresh();
    reading.then(next, () => controller.abort());
  }
  next();
  return {
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await reading;
    },
  };
}
