import * as v from "valibot";
import { breakpointSchemas } from "./breakpoints/schemas.ts";
import { callSchema } from "./spec/call.ts";
import { holdSchema } from "./spec/hold.ts";
import { KINDS, TIERS } from "./table.ts";

const hold = v.optional(holdSchema);

function adding(table: typeof TIERS | typeof KINDS, entries: v.ObjectEntries): Record<string, v.GenericSchema> {
  return Object.fromEntries(
    Object.entries(table).map(([name, { schema }]) => [name, v.object({ ...schema.entries, ...entries })]),
  );
}

/** The schema of every spec, by its type, tier or kind. */
export const specSchemas: Readonly<Record<string, v.GenericSchema>> = {
  ...breakpointSchemas,
  ...adding(TIERS, { hold, call: v.optional(callSchema) }),
  ...adding(KINDS, { hold }),
};
