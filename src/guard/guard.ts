import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { toolCallTable } from "../../machines/tool-call.ts";
import { HoldpointError } from "../common/error.ts";
import { haltError, valueOrThrow } from "../common/halt.ts";
import { Queue } from "../common/queue.ts";
import { parseStop } from "../engine/raised-stop.ts";
import { holdStep } from "../engine/step.ts";
import { holdStop } from "../engine/stop.ts";
import { identify } from "../journal/history.ts";
import type { Journal } from "../journal/journal.ts";
import { literal } from "../stops/calls/literal.ts";
import { render } from "../stops/render.ts";
import { Asker, type AskerOptions, type CallOptions, type Messages, type Refused, type Waiting } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { stateAfter, stateOnArrival } from "./call-state.ts";
import { specFor } from "./checkpoint.ts";
import { checkPolicy, checkpointFor, covers, type Held, heldBy, type ToolPolicy } from "./policy.ts";
import { recordable } from "./recordable.ts";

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

/** The states in which a call goes on to its step, which runs the tool or gives its recorded result. */
type Cleared = "approved" | "done";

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
      if (rule && typeof rule !== "function" && !open) this.#checkSpec(name, heldBy(name, rule, options.registry));
    }
  }

  /** Draws a rule's spec once, so that a misspelt field is found now and not when the model first calls the tool. */
  #checkSpec(name: string, held: Held): void {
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
    const decided = await this.#decide(call, options);
    if (typeof decided !== "string") return decided;
    return { status: decided === "done" ? "spent" : "approved" };
  }

  /** Decides, and then does the work at most once for this call and these arguments. It rejects if the work does. */
  async run<Value>(call: ToolCall, work: () => Value, options?: CallOptions): Promise<Attempt<Awaited<Value>>> {
    const decided = await this.#decide(call, options);
    if (typeof decided !== "string")
      return decided.status === "free" ? { status: "ran", value: await work() } : decided;
    const attempts = attemptsBy.get(this.journal) ?? new Queue<string>();
    attemptsBy.set(this.journal, attempts);
    return attempts.run(() => this.#runOnce(call, decided, work, options), this.#stepKey(call));
  }

  /** Takes the call through its machine, as far as the journal and the person allow. */
  async #decide(call: ToolCall, options?: CallOptions): Promise<Cleared | { status: "free" } | Refused | Waiting> {
    const { asker } = this;
    const held = await checkpointFor(this.#options.policy, call, this.#options.registry);
    if (!held) return { status: "free" };
    const spec = specFor(held, call, asker.keyOf(call), asker.words);
    const messages = this.#messages(call);
    return asker.hold<Cleared | Refused>(
      async (_ctx, session) => {
        const raised = parseStop(session, spec, { check: held.check });
        const { history } = await session.ledger();
        let person = history.stops.get(identify(raised))?.backedOut;
        let state = stateOnArrival(person, history.steps.get(identify({ id: call.name, key: this.#stepKey(call) })));
        if (state === "held") {
          const ending = await holdStop(session, raised);
          if (ending.status === "suspended") throw haltError(ending);
          person = ending.status === "done" ? ending.value : ending;
          state = stateAfter(ending);
        }
        if (state === "approved" || state === "done") return state;
        return asker.refusal(
          person?.by === "default" ? asker.words.unattended(call.name) : messages.refused,
          person ?? {},
        );
      },
      messages,
      options,
    );
  }

  async #runOnce<Value>(
    call: ToolCall,
    state: Cleared,
    work: () => Value,
    options?: CallOptions,
  ): Promise<Attempt<Awaited<Value>>> {
    let live: Promise<Awaited<Value>> | undefined;
    const perform = async (): Promise<string | undefined> => {
      live = Promise.resolve().then(work) as Promise<Awaited<Value>>;
      return recordable(await live);
    };
    const step = await this.asker.hold(
      async (_ctx, session) => {
        const ending = await holdStep(
          session,
          call.name,
          perform,
          { key: this.#stepKey(call) },
          (attempt) => toolCallTable.next(state, { type: "start", ...attempt }, {}) === "running",
        );
        return { json: valueOrThrow(ending) as string | undefined };
      },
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
