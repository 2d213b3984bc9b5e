import type { View } from "../../renderers/view.ts";
import { unlessAborted, withSignal } from "../common/abort.ts";
import type { JsonObject } from "../common/json.ts";
import type { Turn } from "../common/queue.ts";
import { askHost, type HostRequest, type LastReply } from "../inbox/ask-host.ts";
import { untilDeadline } from "../inbox/deadline.ts";
import type { EndReport } from "../inbox/end-report.ts";
import { settleByGrant } from "../inbox/settle.ts";
import { whileOpen } from "../inbox/watch.ts";
import { isSecret } from "../replies/reply.ts";
import { passingRef } from "./ref.ts";
import type { Session } from "./session.ts";

/** Presents one stop at the host. The stop keeps its turn there from its first prompt until `leave`. */
export class Presenter {
  /** What the host threw, if it did. */
  failure: unknown;
  readonly #session: Session;
  readonly #stop: { readonly id: string; readonly spec: JsonObject };
  readonly #signals: readonly (AbortSignal | undefined)[];
  readonly #turn: Turn;

  constructor(session: Session, stop: { id: string; spec: JsonObject }, signals: readonly (AbortSignal | undefined)[]) {
    this.#session = session;
    this.#stop = stop;
    this.#signals = signals;
    this.#turn = session.prompts.turn();
  }

  /**
   * Gets a reply from the host. Without one, and with the `wait` option, it waits until the request is settled
   * elsewhere. It gives undefined whenever the host gave no reply.
   */
  async ask(asking: HostRequest, report: EndReport): Promise<LastReply | undefined> {
    const { host, wait } = this.#session.options;
    // A secret never arrives through the journal.
    const waits = wait && !isSecret(asking.asked);
    if (!host && !waits) return undefined;
    const { now } = this.#session;
    const atHost = async (signal: AbortSignal): Promise<LastReply | undefined> => {
      // A call that was ahead in the queue may have brought a grant that covers this one.
      await settleByGrant(asking, now);
      return host && asking.request.state === "open" ? askHost(host, asking, report, signal) : undefined;
    };
    return untilDeadline(asking, now, this.#signals, (signals) =>
      whileOpen(asking, signals, async (signal) => {
        const reply = host && (await this.#inTurn(signal, () => atHost(signal)));
        if (reply || asking.request.state !== "open") return reply;
        this.leave();
        return waits ? unlessAborted(new Promise<never>(() => {}), signal) : undefined;
      }),
    );
  }

  /** Shows a view that needs no answer. Gives false if no host took it. */
  async show(view: View): Promise<boolean> {
    const { locale, options } = this.#session;
    const { host } = options;
    if (!host) return false;
    const { id, spec } = this.#stop;
    const prompt = { ref: passingRef(), id, spec, view, schema: { type: "null" }, locale, fallback: false };
    const shown = await withSignal(this.#signals, (signal) =>
      this.#inTurn(signal, async () => [await host({ ...prompt, expects: "none" }, { signal })]),
    );
    return shown !== undefined;
  }

  get aborted(): boolean {
    return this.#signals.some((signal) => signal?.aborted);
  }

  /** Lets the next stop have the host. */
  leave(): void {
    this.#turn.leave();
  }

  async #inTurn<Result>(signal: AbortSignal, task: () => Promise<Result>): Promise<Result | undefined> {
    try {
      const inTurn = this.#turn.take().then(() => (signal.aborted ? undefined : task()));
      return await unlessAborted(inTurn, signal);
    } catch (error) {
      this.failure = error;
      this.#session.emit({ type: "host-failed", id: this.#stop.id, error });
      return undefined;
    }
  }
}
