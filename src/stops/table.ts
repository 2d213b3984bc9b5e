import type * as v from "valibot";
import type { JsonObject } from "../common/json.ts";
import { maySchema, parseMay } from "./checkpoints/may.ts";
import { mustSchema, parseMust } from "./checkpoints/must.ts";
import { parseShould, shouldSchema } from "./checkpoints/should.ts";
import type { Tier } from "./checkpoints/spec.ts";
import { choiceSchema, parseChoice } from "./questions/choice.ts";
import { confirmSchema, parseConfirm } from "./questions/confirm.ts";
import { fileSelectSchema, parseFileSelect } from "./questions/file-select.ts";
import { freeTextSchema, parseFreeText } from "./questions/free-text.ts";
import { multiChoiceSchema, parseMultiChoice } from "./questions/multi-choice.ts";
import { parameterFormSchema, parseParameterForm } from "./questions/parameter-form.ts";
import type { QuestionSpec } from "./questions/spec.ts";
import type { Settings } from "./spec/settings.ts";
import type { Stop } from "./spec/stop.ts";

interface Entry {
  readonly schema: v.GenericSchema & { readonly entries: object };
  readonly parse: (json: JsonObject, settings: Settings) => Stop;
}

export const TIERS: Readonly<Record<Tier, Entry>> = {
  MUST: { schema: mustSchema, parse: parseMust },
  SHOULD: { schema: shouldSchema, parse: parseShould },
  MAY: { schema: maySchema, parse: parseMay },
};

export const KINDS: Readonly<Record<QuestionSpec["kind"], Entry>> = {
  choice: { schema: choiceSchema, parse: parseChoice },
  multiChoice: { schema: multiChoiceSchema, parse: parseMultiChoice },
  freeText: { schema: freeTextSchema, parse: parseFreeText },
  confirm: { schema: confirmSchema, parse: parseConfirm },
  fileSelect: { schema: fileSelectSchema, parse: parseFileSelect },
  parameterForm: { schema: parameterFormSchema, parse: parseParameterForm },
};
