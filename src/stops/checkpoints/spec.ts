import type { Requirement } from "../../../machines/terms.ts";
import type { Call } from "../spec/call.ts";
import type { ChoiceSpec, Scalar } from "../spec/choices.ts";
import type { ContentSpec } from "../spec/content.ts";

export const TIERS = ["MUST", "SHOULD", "MAY"] as const;

export type Tier = (typeof TIERS)[number];

/** Passes only by giving `true`. One that throws has failed, and the person is shown why. */
export type Check = () => boolean | Promise<boolean>;

interface Described extends ContentSpec {
  /** The checkpoint's name, as a title and in the skip line. A registry can supply it. */
  readonly description?: string | undefined;
  /** The tool call that it holds. */
  readonly call?: Omit<Call, "input"> & { readonly input?: unknown };
}

export interface MustSpec extends Described {
  /** Completes "Cannot proceed until …". */
  readonly condition?: string | undefined;
  /** The step that must wait until this checkpoint is met. */
  readonly next?: string | undefined;
  readonly rationalizations?: readonly { readonly excuse: string; readonly reality: string }[] | undefined;
  readonly phrase?: string | undefined;
  /** Asks for an explicit yes as well as the check or the phrase. */
  readonly confirm?: boolean | undefined;
  readonly requires?: readonly Requirement[] | undefined;
}

export interface MaySpec extends Described {
  /** What is offered, such as "Run QA verification". It is shown as a question. */
  readonly action?: string | undefined;
}

export interface ShouldSpec extends MaySpec {
  readonly risk?: string | undefined;
  /** Replaces the description in the skip line. */
  readonly skipLabel?: string | undefined;
  /** Which answer is the skip. `"yes"` suits a warning, where no is the careful answer. */
  readonly skipOn?: "yes" | "no" | undefined;
}

export interface ChooseSpec<Choice extends ChoiceSpec = ChoiceSpec> extends MaySpec {
  readonly options: readonly Choice[];
  readonly default?: Scalar | undefined;
}

export type CheckpointSpec =
  | ({ readonly tier: "MUST" } & MustSpec)
  | ({ readonly tier: "SHOULD" } & (ShouldSpec | ChooseSpec))
  | ({ readonly tier: "MAY" } & MaySpec);
