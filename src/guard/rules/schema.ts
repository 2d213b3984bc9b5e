import * as v from "valibot";
import { durationMs } from "../../common/duration.ts";
import { holdSchema } from "../../stops/spec/hold.ts";
import { RULE_TIERS } from "./rules.ts";

const text = v.pipe(v.string(), v.regex(/\S/, "is empty. Fill it in, or remove it."));

const span = v.pipe(
  v.string("must be text such as 30m, since a number has no unit."),
  v.regex(/^[1-9]\d*[smhd]$/, "must be a time span such as 90s, 30m, 4h or 2d."),
  v.check((written) => (durationMs(written) ?? Number.POSITIVE_INFINITY) <= 3650 * 86_400_000, "is over ten years."),
);

const patterns = v.union(
  [text, v.pipe(v.array(text), v.minLength(1, "is empty, so the rule would match nothing. List something."))],
  "must be text or a list of texts. Put quotes around each pattern.",
);

function optional<Schema extends v.GenericSchema>(schema: Schema, about: string): v.OptionalSchema<Schema, undefined> {
  return v.optional(v.pipe(schema, v.description(about)) as unknown as Schema);
}

export const ruleHoldSchema = v.strictObject({ ...holdSchema.entries, deadline: v.optional(span) });

export const ruleSchema = v.strictObject({
  tool: optional(patterns, "Tool names, in any letter case. * stands for any text."),
  run: optional(patterns, "Shell commands. A last * stands for any arguments, or none."),
  write: optional(patterns, "Globs of the files written, relative to this file's folder."),
  tier: v.pipe(v.picklist(RULE_TIERS), v.description("free runs unasked, deny never runs, and the others ask.")),
  reason: optional(text, "Why. The model reads it on a deny, and the person on a held call."),
  phrase: optional(text, "For a MUST: what the person types to approve."),
  hold: optional(ruleHoldSchema, "Who may answer, and until when."),
});

/** The policy file, as it is written. */
export const policySchema = v.strictObject({
  $schema: v.optional(v.string()),
  journal: optional(text, "Where requests are kept: a .jsonl file, a folder or a URL. By default, ~/.holdpoint."),
  deadline: optional(span, "How long a held call waits, unless its rule says otherwise."),
  rules: optional(v.array(ruleSchema), "Each action of a call takes the first rule that matches."),
  otherwise: optional(v.picklist(RULE_TIERS), "The tier of an action that no rule matches. By default, SHOULD."),
});
