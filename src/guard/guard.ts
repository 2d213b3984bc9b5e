import { toolCallTable } from "../../machines/tool-call.ts";
import { HoldpointError } from "../common/error.ts";
import { valueOrThrow } from "../common/halt.ts";
import { Queue } from "../common/queue.ts";
import { type CallStep, holdStep } from "../engine/step.ts";
import { restsOnLapsedGrant } from "../inbox/grants.ts";
import { digestOf } from "../journal/digest.ts";
import type { Journal } from "../journal/journal.ts";
import { Ledger } from "../journal/ledger.ts";
import { summaryOf } from "../stops/calls/describe.ts";
import { render } from "../stops/render.ts";
import { Asker, type AskerOptions, type CallOptions, type Messages, type Refused, type Waiting } from "./asker.ts";
import type { ToolCall } from "./call.ts";
import { callData, specFor } from "./checkpoint.ts";
import { type Cleared, decideCall, stepKeyOf } from "./decide.ts";
import { placed } from "./origins.ts";
import {
  checkPolicy,
  checkpointFor,
  covers,
  type Denied,
  type Held,
  heldBy,
  isDenial,
  leavesFree,
  ruleName,
  type ToolPolicy,
} from "./policy.ts";
import { recordable } from "./recordable.ts";
import { refusalOf } from "./refusal.ts";

export interface GuardOptions extends AskerOptions {
  readonly policy: ToolPolicy;
}

/** `free`: the policy does not hold this call. `spent`: it was approved, and has run. `unasked`: no person said yes. */
export type Verdict =
  { readonly status: "free" | "approved" | "spent"; readonly edit?: Edit; readonly unasked?: true } | Refused | Waiting;

/** The arguments that a person approved in place of the model's, and the sentence that tells the model so. */
export interface Edit {
  readonly input: unknown;
  readonly told: string;
}

/** `edited` is the sentence for the model if `input` is a person's edit, for work that fails and so gives no attempt. */
export type Work<Value> = (input: unknown, edited?: string) => Value;

/** `edited` is there if the person changed the arguments. It tells the model what ran, and must reach it. */
export type Attempt<Value> =
  | { readonly status: "ran"; readonly value: Value; readonly edited?: string }
  /** It had run already. `value` is its result as JSON, or a sentence where that could not be kept. */
  | { readonly status: "replayed"; readonly value: unknown; readonly edited?: string }
  | Refused
  | Waiting;

/** What the step of an edited call records: its result, and the sentence that tells the model what ran. */
interface EditedResult {
  readonly json: string | undefined;
  readonly edited: string;
}

/** The most of an edit's arguments that the model is told. */
const MAX_TOLD = 20_000;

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
      if (rule && typeof rule !== "function" && !open && !isDenial(rule))
        this.#checkSpec(name, heldBy(name, rule, options.registry));
    }
  }

  /** Draws a rule's spec once, so that a misspelt field is found now and not when the model first calls the tool. */
  #checkSpec(name: string, held: Held): void {
    try {
      render(specFor({ ...held, view: undefined }, { id: name, name, input: {} }, name), {
        strict: this.#options.strict,
      });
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

  /** The name that a tool's rule is under, where the tool may have a namespace. */
  ruleName(tool: Pick<ToolCall, "name" | "bareName">): string {
    return ruleName(this.#options.policy, tool, this.#options.registry);
  }

  /** Whether a tool that runs out of our hands may be left unguarded. */
  leavesFree(name: string): boolean {
    return leavesFree(this.#options.policy, name, this.#options.registry);
  }

  /** Raises the call's request, puts it to the host if there is one, and runs nothing. It can be called again. */
  async decide(call: ToolCall, options?: CallOptions): Promise<Verdict> {
    const decided = await this.#decide(call, options);
    if (!("state" in decided)) return decided;
    const halt = options?.askRerun && (await this.#askRerun(decided, options));
    if (halt) return halt;
    const told = this.#editTold(decided);
    const status = decided.state === "done" ? "spent" : "approved";
    return {
      status,
      ...(decided.unasked && { unasked: true }),
      ...(told && { edit: { input: decided.call.input, told } }),
    };
  }

  /** Takes the call's step as far as its start. Gives undefined if `run` would get that far without a person. */
  async #askRerun(cleared: Cleared, options: CallOptions): Promise<Refused | Waiting | undefined> {
    const { call, stepKey: key, people } = cleared;
    const neverStarts: CallStep = {
      call: undefined,
      title: () => this.#summary(call),
      people,
      timed: false,
      mayStart: () => false,
    };
    const ask = (): Promise<Refused | Waiting | undefined> =>
      this.asker.hold(
        async (_ctx, session) => void valueOrThrow(await holdStep(session, call.name, () => {}, { key }, neverStarts)),
        this.#messages(call),
        options,
      );
    const halt = await this.#attempts.run(ask, key);
    return halt && (halt.status === "refused" || halt.ref) ? this.#haltOfStep(call, halt) : undefined;
  }

  /** A step asks only about an earlier attempt. A model that was told "it did not run" would make the call again. */
  #haltOfStep({ name }: ToolCall, halt: Refused | Waiting): Refused | Waiting {
    const { words } = this.asker;
    if (halt.status === "refused") return { ...this.asker.refusal(words.rerunRefused(name), halt), rerun: true };
    return halt.ref ? { ...halt, message: words.rerunWaiting(name) } : halt;
  }

  get #attempts(): Queue<string> {
    if (!attemptsBy.has(this.journal)) attemptsBy.set(this.journal, new Queue());
    return attemptsBy.get(this.journal) as Queue<string>;
  }

  /** What the model must be told of a call that has already run with a person's edit. It raises and writes nothing. */
  async pastEdit(given: ToolCall): Promise<string | undefined> {
    const { history } = await Ledger.open(this.journal);
    if (history.editedInto.size === 0) return undefined;
    const call = await this.#stored(given);
    const ranAs = history.editedInto.get(stepKeyOf(this.asker.keyOf(call), digestOf(callData(call))));
    return ranAs ? Object(await this.asker.ctxFor({}).recorded(call.name, ranAs)).edited : undefined;
  }

  #editTold({ call, editOf, state }: Cleared): string | undefined {
    if (!editOf || state !== "approved") return undefined;
    return this.asker.words.edited(call.name, JSON.stringify(callData(call).input).slice(0, MAX_TOLD));
  }

  /**
   * Decides, and then does the work at most once for this call. It rejects if the work does. The work must use the
   * input that it is given: that is the call's own, unless `options.editing` let a person change it.
   */
  async run<Value>(call: ToolCall, work: Work<Value>, options?: CallOptions): Promise<Attempt<Awaited<Value>>> {
    for (;;) {
      const decided = await this.#decide(call, options);
      if (!("state" in decided))
        return decided.status === "free" ? { status: "ran", value: await work(call.input) } : decided;
      const attempt = await this.#attempts.run(() => this.#runOnce(decided, work, options), decided.stepKey);
      if (attempt) return attempt;
    }
  }

  async #decide(given: ToolCall, options?: CallOptions): Promise<Cleared | { status: "free" } | Refused | Waiting> {
    const { asker } = this;
    const { policy, registry, conversation } = this.#options;
    const made = conversation === undefined ? given : { ...given, conversation: given.conversation ?? conversation };
    const ruleFor = (each: ToolCall): Promise<Held | Denied | undefined> => checkpointFor(policy, each, registry);
    const held = await ruleFor(made);
    if (!held) return { status: "free" };
    const call = await this.#stored(made);
    const key = asker.keyOf(call);
    return asker.hold<Cleared | Refused>(
      async (_ctx, session) => {
        const { editing, replyTo } = options ?? {};
        const context = { session, ledger: await session.ledger(), key, editing, replyTo, ruleFor };
        const decided = await decideCall(context, call, held);
        return decided.state === "refused" ? refusalOf(asker, call.name, decided) : decided;
      },
      this.#messages(call),
      options,
    );
  }

  /** The call under the id and the name that the journal has for it. Format 1 stored no namespace. */
  async #stored(given: ToolCall): Promise<ToolCall> {
    const call = await placed(this.asker, given);
    if (call.bareName === undefined) return call;
    const { history } = await Ledger.open(this.journal);
    return history.format1Keys.has(this.asker.keyOf(call)) ? { ...call, name: call.bareName } : call;
  }

  /** Gives undefined if the call is held again, because the grant that approved it ended before it could start. */
  async #runOnce<Value>(
    cleared: Cleared,
    work: Work<Value>,
    options?: CallOptions,
  ): Promise<Attempt<Awaited<Value>> | undefined> {
    const { call, stepKey: key, editOf, requests, people } = cleared;
    const { words } = this.asker;
    const edited = this.#editTold(cleared);
    let live: Promise<Awaited<Value>> | undefined;
    let state: string | undefined;
    const perform = async (): Promise<EditedResult | string | undefined> => {
      live = Promise.resolve().then(() => work(call.input, edited)) as Promise<Awaited<Value>>;
      const json = recordable(await live);
      return edited ? { json, edited } : json;
    };
    const step = await this.asker.hold(
      async (_ctx, session) => {
        const { history } = await session.ledger();
        const callStep: CallStep = {
          call: requests && { refs: requests.map(({ record }) => record.ref), editOf },
          title: () => this.#summary(call),
          people,
          timed: requests?.some(({ reply }) => reply?.granted !== undefined) === true,
          mayStart(attempt, time) {
            const grantLapsed = requests?.some((request) => restsOnLapsedGrant(history, request, time));
            state = toolCallTable.next(cleared.state, { type: "start", ...attempt, grantLapsed }, {});
            return state === "running";
          },
        };
        return { recorded: valueOrThrow(await holdStep(session, call.name, perform, { key }, callStep)) };
      },
      this.#messages(call),
      options,
    );
    if (live) return { status: "ran", value: await live, ...(edited && { edited }) };
    if (!("recorded" in step)) return state === "held" ? undefined : this.#haltOfStep(call, step);
    const { json, ...told } = (
      typeof step.recorded === "object" ? step.recorded : { json: step.recorded }
    ) as Partial<EditedResult>;
    return { status: "replayed", value: json === undefined ? words.unrecorded(call.name) : JSON.parse(json), ...told };
  }

  #summary(call: ToolCall): string {
    return summaryOf(callData(call), this.#options.locale ?? "en");
  }

  #messages({ name }: ToolCall): Messages {
    return { refused: this.asker.words.refused(name), waiting: this.asker.words.waiting(name) };
  }
}
