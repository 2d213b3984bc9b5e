import { messageOf } from "../common/error.ts";
import type { Locale } from "../common/locale.ts";
import { invalid, quote } from "../common/messages.ts";
import { Queue } from "../common/queue.ts";
import { isRelay } from "../common/relay.ts";
import { type Clock, Ledger } from "../journal/ledger.ts";
import { asCaller, retried, unlessStuck } from "../journal/outage.ts";
import { newMatcher } from "../replies/pattern/matcher.ts";
import { enforce, type Registry } from "../stops/checkpoints/registry.ts";
import { localeOf, type ParseOptions } from "../stops/parse.ts";
import { type Emit, emitter, type Skip } from "./events.ts";
import { Nesting } from "./nesting.ts";
import type { HoldpointOptions } from "./options.ts";
import type { Pass } from "./pass.ts";

interface Setting {
  /** Present under `run`, which alone replays. */
  readonly pass?: Pass | undefined;
  /** Present for a tool call. Calls that share a host share its queue, and each has a signal of its own. */
  readonly toolCall?: { readonly prompts: Queue; readonly signal: AbortSignal | undefined } | undefined;
}

/** What the stops and steps of one `ctx` share. */
export class Session {
  readonly options: HoldpointOptions<Registry | undefined>;
  readonly pass: Pass | undefined;
  readonly isToolCall: boolean;
  /** When one of these aborts, nothing more is asked or started. */
  readonly signals: readonly (AbortSignal | undefined)[];
  /** A person reads one thing at a time, so stops take turns at the host. */
  readonly prompts: Queue;
  readonly locale: Locale;
  readonly now: Clock;
  readonly emit: Emit;
  readonly parsing: ParseOptions;
  readonly nesting = new Nesting();
  readonly skips: Skip[] = [];
  readonly #secrets = new Set<string>();
  readonly #open = new Set<string>();

  constructor(options: HoldpointOptions<Registry | undefined>, { pass, toolCall }: Setting = {}) {
    const { registry, types, strict, host, wait, journal } = options;
    if (host !== undefined && typeof host !== "function")
      throw invalid(["host"], "must be a function, such as terminalHost().");
    if (wait && !journal) throw invalid(["wait"], "needs a journal, which is where an answer would arrive.");
    if (journal?.inbox && (options.defaults || (host && !toolCall && !isRelay(host)))) {
      const problem = "cannot answer for an inbox server, which takes answers only from people who have signed in";
      throw invalid([options.defaults ? "defaults" : "host"], `${problem}. Leave it out, and pass \`wait: true\`.`);
    }
    this.options = options;
    this.pass = pass;
    this.isToolCall = toolCall !== undefined;
    this.signals = [options.signal, toolCall?.signal];
    this.prompts = toolCall?.prompts ?? new Queue();
    this.locale = localeOf(options.locale);
    this.now = options.now ?? Date.now;
    this.emit = emitter(options.onEvent);
    const onWarning = (message: string): void => this.emit({ type: "warning", message });
    this.parsing = {
      locale: this.locale,
      types,
      strict,
      onWarning,
      newMatcher,
      register: registry && enforce(registry),
    };
  }

  /** With no journal, each stop has a ledger of its own, and nothing is kept. */
  async ledger(): Promise<Ledger> {
    const { journal } = this.options;
    return this.pass?.ledger ?? (journal ? retried(journal, () => Ledger.open(journal)) : new Ledger());
  }

  /** Runs a task that uses the journal. Gives undefined if the journal holds it up after a signal has aborted. */
  unlessStuck<Result>(task: () => Promise<Result>, ...more: (AbortSignal | undefined)[]): Promise<Result | undefined> {
    const signals = [...this.signals, ...more];
    return unlessStuck(asCaller(this.options.journal, { signals, emit: this.emit }, task), signals);
  }

  /** Remembers a secret for `masked`, both as it was typed and as its validator returned it. */
  keepSecret(...forms: unknown[]): void {
    for (const form of forms) {
      const secret = typeof form === "object" ? "" : String(form ?? "").trim();
      if (secret) this.#secrets.add(secret).add(JSON.stringify(secret).slice(1, -1));
    }
  }

  /** Hides this ctx's secrets in text that is about to be journaled, such as the error of a step or a check. */
  masked(text: string): string {
    // Longest first, since one may hold another.
    const secrets = [...this.#secrets].sort((a, b) => b.length - a.length);
    return secrets.reduce((rest, secret) => rest.replaceAll(secret, "***"), text);
  }

  /** What a step or a check threw, fit to be journaled. */
  errorText(thrown: unknown): string {
    return this.masked(messageOf(thrown)).slice(0, 2000);
  }

  /**
   * Marks a stop or a step as in progress, and gives the function that releases it. Two identical ones at once are
   * refused, because the journal could not tell them apart and a replay might swap their answers.
   */
  claim(identity: string, id: string): () => void {
    if (!this.options.journal) return () => {};
    if (this.#open.has(identity)) {
      throw invalid(
        ["key"],
        `${quote(id)} is open twice at once, with nothing to tell the two apart. Give each its own key.`,
      );
    }
    this.#open.add(identity);
    return () => this.#open.delete(identity);
  }
}
