import type * as v from "valibot";
import { breakpointSchemas } from "./breakpoints/schemas.ts";
import { KINDS, TIERS } from "./table.ts";

/** The schema of every spec, by its type, tier or kind. */
export const specSchemas: Readonly<Record<string, v.GenericSchema>> = {
  ...breakpointSchemas,
  ...Object.fromEntries(Object.entries({ ...TIERS, ...KINDS }).map(([name, { schema }]) => [name, schema])),
};
