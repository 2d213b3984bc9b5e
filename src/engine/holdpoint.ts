import { type Ending, valueOrThrow } from "../common/halt.ts";
import { isObject } from "../common/json.ts";
import type { Locale } from "../common/locale.ts";
import { invalid } from "../common/messages.ts";
import type { BreakpointSpec } from "../stops/breakpoints/spec.ts";
import type { BreakpointOutcome } from "../stops/breakpoints/stop.ts";
import type { Registered, Registry } from "../stops/checkpoints/registry.ts";
import type { Check, ChooseSpec, MaySpec, MustSpec, ShouldSpec, Tier } from "../stops/checkpoints/spec.ts";
import type { Answer, QuestionSpec } from "../stops/questions/spec.ts";
import type { ChoiceSpec, ChoiceValue } from "../stops/spec/choices.ts";
import type { Skip } from "./events.ts";
import type { HoldpointOptions } from "./options.ts";
import { type Outcome, parseStop, type StopOptions } from "./raised-stop.ts";
import { Session } from "./session.ts";
import { holdStep, recordedStep, type StepOptions } from "./step.ts";
import { holdStop } from "./stop.ts";

type CallOptions = Pick<StopOptions, "signal">;

/** A value as it is after being written as JSON and read back. */
type Recorded<Value> = Value extends { toJSON(): infer Written }
  ? Written
  : Value extends Map<unknown, infer Member>
    ? Record<string, Recorded<Member>>
    : Value extends Set<infer Member>
      ? Recorded<Member>[]
      : Value extends object
        ? { [Key in keyof Value]: Recorded<Value[Key]> }
        : Value;

/** Each method rejects with a `HoldpointError` unless the caller may go on. */
export interface Holdpoint<R extends Registry | undefined = undefined, Custom extends string = never> {
  /** Null for a display-only type. */
  breakpoint(spec: BreakpointSpec<Custom>, options?: CallOptions): Promise<BreakpointOutcome | null>;
  /** Returns only when its condition holds. */
  must(
    spec: MustSpec & { readonly check?: Check | undefined } & Registered<R, "MUST">,
    options?: CallOptions,
  ): Promise<void>;
  should(spec: ShouldSpec & Registered<R, "SHOULD">, options?: CallOptions): Promise<boolean>;
  /** A SHOULD that is a menu. It logs no skip. */
  choose<const Choice extends ChoiceSpec>(
    spec: ChooseSpec<Choice> & Registered<R, "SHOULD">,
    options?: CallOptions,
  ): Promise<ChoiceValue<Choice>>;
  may(spec: MaySpec & Registered<R, "MAY">, options?: CallOptions): Promise<boolean>;
  ask<const Spec extends QuestionSpec>(spec: Spec, options?: CallOptions): Promise<Answer<Spec>>;
  /** Takes a spec of any sort, as JSON has it, and also says who answered. A MUST's value is `true`. */
  stop(spec: unknown, options?: StopOptions): Promise<Outcome>;
  /** Does work once, and gives its recorded result on a replay. */
  step<Result>(id: string, work: () => Result, options?: StepOptions): Promise<Recorded<Awaited<Result>>>;
  /** What the first step with this id and key recorded, without running it. Undefined until it has finished. */
  recorded(id: string, key: string): Promise<unknown>;
  /** The locale that stops are worded in, for a caller that words its own. */
  readonly locale: Locale;
  /** The SHOULDs that were declined so far, replayed ones included. */
  skips(): readonly Skip[];
}

export function createHoldpoint<const R extends Registry | undefined = undefined, Data = unknown>(
  options: HoldpointOptions<R, Data> = {},
): Holdpoint<R, keyof Data & string> {
  return holdpointFor(new Session(options));
}

export function holdpointFor<R extends Registry | undefined>(session: Session): Holdpoint<R, string> {
  function call<Value>(task: () => Promise<Ending<unknown>>): Promise<Value> {
    return (session.pass?.track(task) ?? task().then(valueOrThrow)) as Promise<Value>;
  }

  /** Gives only the answer. `spec` is a function, so that a wrong spec rejects the promise and does not throw. */
  function answerTo<Value>(
    spec: () => unknown,
    options: StopOptions = {},
    pick = (value: unknown) => value,
  ): Promise<Value> {
    return call(async () => {
      const ending = await holdStop(session, parseStop(session, spec(), options));
      return ending.status === "done" ? { status: "done", value: pick(ending.value.value) } : ending;
    });
  }

  return {
    breakpoint: (spec, options) => answerTo(() => having("type", spec), options),
    ask: (spec, options) => answerTo(() => having("kind", spec), options),
    must(spec, options) {
      const check = spec?.check;
      const requires = spec?.requires ?? (check ? ["check"] : undefined);
      const written = (): object => {
        if ((options as StopOptions | undefined)?.check) throw invalid(["check"], "goes in the spec. Move it there.");
        return { ...atTier("MUST", spec), check: undefined, requires };
      };
      return answerTo(written, { ...options, check }, () => undefined);
    },
    should: (spec, options) => answerTo(() => atTier("SHOULD", spec, false), options),
    choose: (spec, options) => answerTo(() => atTier("SHOULD", having("options", spec), true), options),
    may: (spec, options) => answerTo(() => atTier("MAY", spec), options),
    stop: (spec, options) => call(async () => holdStop(session, parseStop(session, spec, options))),
    step: (id, work, options = {}) => call(() => holdStep(session, id, work, options)),
    recorded: (id, key) => call(() => recordedStep(session, id, key)),
    locale: session.locale,
    skips: () => [...session.skips],
  };
}

function having(field: string, spec: unknown): unknown {
  if (isObject(spec) && spec[field] == null)
    throw invalid([field], "is missing. Add it, or use ctx.stop for any spec.");
  return spec;
}

function atTier(tier: Tier, spec: unknown, menu?: boolean): object {
  if (!isObject(spec)) throw invalid([], "A spec must be an object.");
  if ((spec.tier ?? tier) !== tier) throw invalid(["tier"], `is not ${tier}. Call the method of the spec's own tier.`);
  if (menu === false && spec.options != null) throw invalid(["options"], "makes this a menu. Call ctx.choose.");
  return { ...spec, tier };
}
