import type { Hold } from "../../stops/spec/hold.ts";

/** From the loosest to the strictest. */
export const RULE_TIERS = ["free", "MAY", "SHOULD", "MUST", "deny"] as const;

export type RuleTier = (typeof RULE_TIERS)[number];

/** A `run` pattern, split into words. */
export interface RunPattern {
  readonly text: string;
  readonly assignments: readonly string[];
  readonly words: readonly string[];
  /** It ends in `*`, which is not among its words. */
  readonly open: boolean;
}

export interface Rule {
  readonly tier: RuleTier;
  readonly line?: number | undefined;
  readonly tool?: readonly string[] | undefined;
  readonly run?: readonly RunPattern[] | undefined;
  readonly write?: readonly string[] | undefined;
  readonly reason?: string | undefined;
  readonly phrase?: string | undefined;
  readonly hold?: Hold | undefined;
}

/** How a rule fits an action. */
export interface Match {
  /** The rule's pattern that matches, if one does. */
  readonly pattern?: string | undefined;
  /** It matches one reading of the action, and a later rule may match the true one. */
  readonly doubtful?: boolean;
  /** A pattern would match for some values of a word that is not known yet. */
  readonly maybe?: boolean;
}

/** A policy file, checked. It is plain JSON, so it can be cached and used without the YAML library. */
export interface Rules {
  /** The file's absolute path. `write` patterns start from its folder. */
  readonly file: string;
  /** An absolute path or a URL. Undefined if the file names none. */
  readonly journal?: string | undefined;
  readonly deadline?: string | undefined;
  readonly rules: readonly Rule[];
  readonly otherwise: RuleTier;
  /** Rules that are valid, but that an earlier one keeps from applying. */
  readonly warnings: readonly string[];
}

export function rank(tier: RuleTier): number {
  return RULE_TIERS.indexOf(tier);
}

export function folderOf({ file }: Pick<Rules, "file">): string {
  return file.slice(0, file.lastIndexOf("/")) || "/";
}
