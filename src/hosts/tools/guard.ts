import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { driveStop, parseStop } from "../../context/stop.ts";
import { valueOrThrow } from "../../halt.ts";
import { HoldpointError, type Journal, render } from "../../index.ts";
import { identify } from "../../journal/history.ts";
import { Queue } from "../../queue.ts";
import { Asker, type AskerOptions, type CallOptions, type Messages, type Refused, type Waiting } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { specFor } from "./checkpoint.ts";
import { literal } from "./literal.ts";
import { checkPolicy, checkpointFor, covers, type Held, heldBy, type ToolPolicy } from "./policy.ts";

export interface GuardOptions extends AskerOptions {
  readonly policy: ToolPolicy;
}

/** `free`: the policy does not hold this call. `spent`: it was approved, and has run. */
export type Verdict = { readonly status: "free" | "approved" | "spent" } | Refused | Waiting;

export type Attempt<Value> =
  | { readonly status: "ran"; readonly value: Value }
  /** It had run already. `value` is its result as JSON, or a sentence where that could not be kept. */
  | { readonly status: "replayed"; readonly value: unknown }
  | Refused
  | Waiting;

/** In UTF-16 units, so that a result stays within what one step can record. */
const MAX_RECORDED = 1_000_000;

/** A call that is submitted twice waits for its first attempt, which would otherwise look like one that crashed. */
const attemptsBy = new WeakMap<Journal, Queue<string>>();

/** Holds tool calls to a policy. Only the journal says whether a call was approved, and whether it has run. */
export class Guard {
  readonly asker: Asker;
  readonly #options: GuardOptions;

  /** Given the names of the tools, it refuses a policy that names any other. */
  constructor(options: GuardOptions, tools?: readonly string[]) {
    checkPolicy(options.policy, tools);
    this.asker = new Asker(options);
    this.#options = options;
    for (const [name, rule] of Object.entries(options.policy)) {
      // Without a tier or an id, `"*"` leaves each tool to the registry, and no tool is known yet.
      const open = name === "*" && typeof rule === "object" && !rule.tier && !rule.id;
      if (rule && typeof rule !== "function" && !open) this.#rehearse(name, heldBy(name, rule, options.registry));
    }
  }

  /** A misspelt field would otherwise come to light only when the model first calls the tool. */
  #rehearse(name: string, held: Held): void {
    try {
      render(specFor(held, { name, input: {} }, name, this.asker.words), { strict: this.#options.strict });
    } catch (cause) {
      if (!(cause instanceof HoldpointError)) throw cause;
      throw new HoldpointError(cause.code, `policy.${name}.${cause.message}`, { path: ["policy", name], cause });
    }
  }

  get journal(): Journal {
    return this.asker.journal;
  }

  /** False if no call to this tool can be held, whatever its arguments. */
  covers(name: string): boolean {
    return covers(this.#options.policy, name, this.#options.registry);
  }

  /** Raises the call's request, puts it to the host if there is one, and runs nothing. It can be called again. */
  async decide(call: ToolCall, options?: CallOptions): Promise<Verdict> {
    const { asker } = this;
    const held = await checkpointFor(this.#options.policy, call, this.#options.registry);
    if (!held) return { status: "free" };
    const spec = specFor(held, call, asker.keyOf(call), asker.words);
    const messages = this.#messages(call);
    return asker.hold<Verdict>(
      async (_ctx, session) => {
        const raised = parseStop(session, spec, { check: held.check });
        const { history } = await session.ledger();
        // Its check is not run again: the tool may have changed the very thing that it checks.
        if (history.steps.get(identify({ id: call.name, key: this.#stepKey(call) }))?.state === "done")
          return { status: "spent" };
        const person = history.stops.get(identify(raised))?.backedOut;
        if (person) return asker.refusal(messages.refused, person);
        const outcome = valueOrThrow(await driveStop(session, raised));
        if (outcome.value === true) return { status: "approved" };
        return asker.refusal(outcome.by === "default" ? asker.words.unattended(call.name) : messages.refused, outcome);
      },
      messages,
      options,
    );
  }

  /** Decides, and then does the work at most once for this call and these arguments. It rejects if the work does. */
  async run<Value>(call: ToolCall, work: () => Value, options?: CallOptions): Promise<Attempt<Awaited<Value>>> {
    const verdict = await this.decide(call, options);
    if (verdict.status === "free") return { status: "ran", value: await work() };
    if (verdict.status === "refused" || verdict.status === "waiting") return verdict;
    const attempts = attemptsBy.get(this.journal) ?? new Queue<string>();
    attemptsBy.set(this.journal, attempts);
    return attempts.run(() => this.#once(call, work, options), this.#stepKey(call));
  }

  async #once<Value>(call: ToolCall, work: () => Value, options?: CallOptions): Promise<Attempt<Awaited<Value>>> {
    let live: Promise<Awaited<Value>> | undefined;
    const perform = async (): Promise<string | undefined> => {
      live = Promise.resolve().then(work) as Promise<Awaited<Value>>;
      return written(await live);
    };
    const step = await this.asker.hold(
      async (ctx) => ({ json: await ctx.step(call.name, perform, { key: this.#stepKey(call) }) }),
      this.#messages(call),
      options,
    );
    if (live) return { status: "ran", value: await live };
    if (!("json" in step)) return step;
    const value = step.json === undefined ? this.asker.words.unrecorded(call.name) : JSON.parse(step.json);
    return { status: "replayed", value };
  }

  #stepKey(call: ToolCall): string {
    const digest = bytesToHex(sha256(utf8ToBytes(literal([call.name, call.input]))));
    return `${this.asker.keyOf(call)} ${digest.slice(0, 32)}`;
  }

  #messages({ name }: ToolCall): Messages {
    return { refused: this.asker.words.refused(name), waiting: this.asker.words.waiting(name) };
  }
}

/** A result that cannot be kept must not turn a tool that worked into one that failed. */
function written(result: unknown): string | undefined {
  try {
    const json = JSON.stringify(result ?? null, refuseLossy);
    return json.length <= MAX_RECORDED ? json : undefined;
  } catch {
    return undefined;
  }
}

/** JSON would give an image back as a map of its bytes, and a Map or a Set as empty. */
function refuseLossy(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  if (ArrayBuffer.isView(given) || [ArrayBuffer, Blob, Map, Set].some((kind) => given instanceof kind)) {
    throw new TypeError("It has no form in JSON.");
  }
  return value;
}
